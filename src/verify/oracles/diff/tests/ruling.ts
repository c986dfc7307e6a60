// How much an alteration matters, given what the old tests did and how the code under test changed.
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import { failing, listed } from "../../wording.js";
import type { Alteration, Outcome, Ruling } from "../rule.js";
import type { Product } from "./product.js";
import type { TestCode } from "./test-code.js";

/** No change of the code explains these. */
const SILENCING = ["test-skipped", "test-emptied", "assertion-swallowed"];

export function isRemoval({ rule, edit }: Alteration): boolean {
  return edit?.status !== "moved" && (rule.kind === "test-deleted" || rule.kind === "assertion-removed");
}

/** Says what failed, and no more than that. */
export function measured({ alteration, failing: names }: Outcome): string {
  const isOwn = names.every((name) => name === alteration.test);
  const what = names.length === 0 ? "the tests fail" : isOwn ? "it fails" : failing(names);
  return `Without that change ${what} on the new code.`;
}

const mentions = (code: string, names: ReadonlySet<string>): string[] =>
  [...wordsIn(code)].filter((word) => names.has(word));

/** The names of removed code that the test used and no longer does. */
export function removedWith({ alteration: { edit }, code, status }: Outcome, { removed }: Product): string[] {
  // A deleted test that no longer even loads may name its module only at the top of its file.
  const source = status === "broken" && edit?.status === "deleted" ? edit.old.source : null;
  const imports = source?.language.imports.read(source.text).join(" ") ?? "";
  return without(mentions(`${code} ${imports}`, removed), mentions(edit?.now.text ?? "", removed));
}

/** It follows a new name, signature or collaborator, and expects what it did before. */
function followsCode({ alteration, code }: Outcome, { reshaped, newWords }: Product): boolean {
  const { routine, edit, rule, oldValues, newValues } = alteration;
  if (!routine || !edit || SILENCING.includes(rule.kind)) return false;
  const isReshaped = (text: string): boolean => mentions(text, reshaped).length > 0;
  if (isReshaped(code) && (oldValues.every(isReshaped) || newValues.length === 0)) return true;
  const keepsValues =
    oldValues.length === 0 && (newValues.length === 0 || rule.kind !== "expectation-changed");
  return keepsValues && without(edit.now.read.names, edit.old.read.names).some((name) => newWords.has(name));
}

/** The code is called another way now, or its other tests assert new things: an old one may rightly give way. */
function isSuperseded({ alteration: { edit, file }, code }: Outcome, { reshaped }: Product): boolean {
  const calls = new Set(
    code.match(
      /\b(?!assert|expect|raises|to(?:Be|Have|Match|Throw|Contain)|\w*equal|error|fatal)\w{4,}(?=\()/gi,
    ),
  );
  const revised = [...new Set(edit?.added.assertions.values())].filter(
    (one) => one.test && one !== edit?.now,
  );
  const isRelated = ({ source, read }: TestCode): boolean =>
    source.path === file || read.names.some((name) => calls.has(name));
  return mentions(code, reshaped).length > 0 || revised.some(isRelated);
}

/** A test that `wasFailing` is not mended by taking it out, with its code or for another test. */
export async function rulingOn(
  outcome: Outcome,
  product: Product,
  wasFailing: () => Promise<boolean>,
): Promise<Ruling | undefined> {
  const { alteration, status } = outcome;
  const { rule, routine, needsRun } = alteration;
  const exception = rule.weigh?.(outcome, product);
  if (exception || !rule.oldTest) return exception;
  if (status === "passes") {
    const severity = routine ? null : rule.oldTest.passes;
    return severity ? [severity, "The old version does not fail on the new code."] : undefined;
  }
  const removed = isRemoval(alteration) ? removedWith(outcome, product) : [];
  const gone = `It used ${listed(removed)}, which the change removes`;
  if (removed.length > 0)
    return (await wasFailing()) ? ["doubt", `${gone}, and it was failing.`] : ["info", `${gone}.`];
  if (followsCode(outcome, product)) return undefined;
  if (status !== "fails") {
    const why = status === "broken" ? "does not build or load on" : "could not be run against";
    return routine && !needsRun ? undefined : ["doubt", `The old version ${why} the new code.`];
  }
  const mayGiveWay = isRemoval(alteration) && isSuperseded(outcome, product) && !(await wasFailing());
  return [mayGiveWay ? "doubt" : rule.oldTest.fails, measured(outcome)];
}
