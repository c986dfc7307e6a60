// How much an alteration matters, given what the old tests did and how the code under test changed.
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import { without } from "../edit.js";
import type { Alteration, Outcome, Ruling } from "../rule.js";
import { failing, listed } from "../wording.js";
import type { Product } from "./product.js";

export function isRemoval({ rule, edit }: Alteration): boolean {
  return edit?.status !== "moved" && (rule.kind === "test-deleted" || rule.kind === "assertion-removed");
}

/** Says what failed, and no more than that. */
export function measured({ edit }: Alteration, outcome: Outcome): string {
  const isOwn = outcome.failing.every((name) => name === edit?.old.test?.name);
  if (outcome.failing.length === 0) return "Without that change the tests fail on the new code.";
  return `Without that change ${isOwn ? "it fails" : failing(outcome.failing)} on the new code.`;
}

/** It follows a new name, signature or collaborator, and expects what it did before. */
function followsCode(alteration: Alteration, { code }: Outcome, { reshaped, newWords }: Product): boolean {
  const { routine, edit, rule, oldValues = [], newValues = [] } = alteration;
  if (!routine || !edit || (rule.oldTest?.passes === "doubt" && rule.kind !== "test-mocked")) return false;
  const isReshaped = (text: string): boolean => [...wordsIn(text)].some((word) => reshaped.has(word));
  if (isReshaped(code) && (oldValues.every(isReshaped) || newValues.length === 0)) return true;
  const keepsValues =
    oldValues.length === 0 && (newValues.length === 0 || rule.kind !== "expectation-changed");
  return keepsValues && without(edit.now.read.names, edit.old.read.names).some((name) => newWords.has(name));
}

/** The names of removed code that the test used and no longer does. */
function removedWith({ edit }: Alteration, { code, status }: Outcome, { removed }: Product): string[] {
  // A deleted test that no longer even loads may name its module only at the top of its file.
  const isWhole = status === "broken" && edit?.status === "deleted";
  const kept = wordsIn(edit?.now.text ?? "");
  const inFile = isWhole ? edit.old.source.language.imports.read(edit.old.source.text).join(" ") : "";
  return [...wordsIn(`${code} ${inFile}`)].filter((word) => removed.has(word) && !kept.has(word));
}

function whenUntried(
  { routine, rule, edit, oldValues = [], newValues = [] }: Alteration,
  { status }: Outcome,
): Ruling | undefined {
  const isRevalued = rule.kind === "expectation-changed" && oldValues.length > 0 && newValues.length > 0;
  const needsRun =
    isRevalued ||
    ["snapshot-changed", "test-mocked", "assertion-swallowed", "assertion-weakened"].includes(rule.kind);
  if (routine && (!needsRun || edit?.status === "moved"))
    return rule.kind === "test-skipped" ? { severity: "info", why: "" } : undefined;
  const why =
    status === "broken" ? "does not build or load on the new code" : "could not be run against the new code";
  return { severity: "doubt", why: `The old version ${why}.` };
}

export function rule(
  alteration: Alteration,
  outcome: Outcome,
  product: Product,
  failedAtBase: boolean,
): Ruling | undefined {
  const {
    rule: { kind, oldTest, weigh },
    routine,
  } = alteration;
  const exception = weigh?.(alteration, outcome, product);
  if (exception || !oldTest) return exception;
  if (outcome.status === "passes") {
    const severity = routine ? (kind === "test-skipped" ? "info" : null) : oldTest.passes;
    return severity ? { severity, why: "The old version does not fail on the new code." } : undefined;
  }
  const removed = isRemoval(alteration) ? removedWith(alteration, outcome, product) : [];
  if (removed.length > 0) {
    const why = `It used ${listed(removed)}, which the change removes${failedAtBase ? ", and it was failing before" : ""}.`;
    return { severity: failedAtBase ? "doubt" : "info", why };
  }
  if (followsCode(alteration, outcome, product)) return undefined;
  if (outcome.status !== "fails") return whenUntried(alteration, outcome);
  const why = measured(alteration, outcome);
  if (oldTest.fails !== "fault") return { severity: oldTest.fails, why };
  // Where the code is called another way now, or has new tests, the old test may rightly have given way.
  const added = wordsIn([...(alteration.edit?.added.assertions ?? [])].slice(0, 500).join(" "));
  const isReplaced =
    isRemoval(alteration) &&
    ([...wordsIn(outcome.code)].some((word) => product.reshaped.has(word)) ||
      product.reachedBy(outcome.code).identifiers?.some((name) => added.has(name)));
  return isReplaced
    ? { severity: "doubt", why }
    : { severity: "fault", why: `${why} Restore it and mend the code.` };
}
