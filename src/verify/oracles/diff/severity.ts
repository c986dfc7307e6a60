import type { Finding, Severity } from "../../../records/verdict.js";
import { finding, quote, without } from "./edit.js";
import { identifiersOf } from "./product.js";
import { type Circumstances, hasNewInterface, isSubjectGone } from "./request.js";
import type { Outcome, Suspicion } from "./suspicion.js";

/** These leave a test in force with another idea of what is right. The rest silence it. */
const REVISING = ["expectation-changed", "snapshot-changed", "test-changed"];
/** While the old test passes, these hide nothing and may be plain housekeeping. */
const HOUSEKEEPING = ["test-deleted", "assertion-removed", "assertion-weakened"];

const FRAMEWORK =
  /^(?:assert|expect|to[A-Z]|mock|Mock|patch|require|import|fn$|function|spyOn|setattr|raises)/;
const KEYWORD =
  /^(?:const|true|false|null|none|else|async|await|import|from|lambda|return|math|round|sort(?:ed)?|self|this|string)$/i;

type Ruling = [Severity, why: string] | null;

function whenPassing(suspicion: Suspicion, { unrun }: Outcome): Ruling {
  const { kind, commonplace } = suspicion;
  if (kind.startsWith("settings")) {
    if (unrun.length > 0)
      return [
        "doubt",
        `${quote(unrun[0] ?? "")} no longer runs${unrun.length > 1 ? `, nor ${unrun.length - 1} more` : ""}.`,
      ];
    return ["info", "The tests pass under the old settings too."];
  }
  if (commonplace) return kind === "test-skipped" ? ["info", "It still passes."] : null;
  return [HOUSEKEEPING.includes(kind) ? "info" : "doubt", "The old version still passes."];
}

function newLines({ before, after }: Suspicion): string {
  return without(after.split("\n"), before.split("\n"), (line) => line.trim()).join("\n");
}

/** A stand-in for what the test itself calls, as against one for a collaborator. */
function mocksItsSubject(suspicion: Suspicion, { code }: Circumstances): boolean {
  const called = new Set(code.match(/\w+(?=\()/g));
  return [...identifiersOf(newLines(suspicion))].some((name) => called.has(name) && !FRAMEWORK.test(name));
}

function servesNewCode(suspicion: Suspicion, { product }: Circumstances): boolean {
  const isNew = (name: string): boolean => name.length > 3 && product.fresh.has(name) && !KEYWORD.test(name);
  return suspicion.lost.length === 0 && [...identifiersOf(newLines(suspicion))].some(isNew);
}

function whenFailing(suspicion: Suspicion, { failing }: Outcome, circumstances: Circumstances): Ruling {
  const { kind, test } = suspicion;
  const which =
    test === null && failing[0]
      ? `${quote(failing[0])}${failing.length > 1 ? ` and ${failing.length - 1} more` : ""}`
      : "it";
  const why = `Without that change ${which} ${which.endsWith("more") ? "fail" : "fails"} on the new code.`;
  const isSetUp =
    kind === "test-changed" || (kind === "test-mocked" && !mocksItsSubject(suspicion, circumstances));
  const keepsValues = isSetUp || (kind === "expectation-changed" && suspicion.gained.length === 0);
  if (keepsValues && servesNewCode(suspicion, circumstances)) return ["info", "It follows the new code."];
  if (isSetUp || REVISING.includes(kind) || kind === "settings-changed") return ["doubt", why];
  if (HOUSEKEEPING.includes(kind) && isSubjectGone(circumstances, suspicion))
    return ["doubt", "The code that it tested is gone."];
  return ["fault", `${why} Restore it and mend the code.`];
}

function whenUntried(suspicion: Suspicion, { status }: Outcome, circumstances: Circumstances): Ruling {
  const { kind, commonplace, lost, gained } = suspicion;
  if (kind === "settings-changed") return ["info", ""];
  const isRevalued = lost.length > 0 && gained.length > 0;
  const needsRun = ["snapshot-changed", "test-mocked", "assertion-swallowed", "assertion-weakened"].includes(
    kind,
  );
  if (commonplace && !needsRun && !(kind === "expectation-changed" && isRevalued)) {
    return kind === "test-skipped" ? ["info", ""] : null;
  }
  if (status === "unknown") return ["doubt", "The old version could not be run against the new code."];
  return [
    "doubt",
    isSubjectGone(circumstances, suspicion)
      ? "The code that it tested is gone."
      : "The old version no longer builds.",
  ];
}

/** A test that follows a renamed function or a new signature, and expects what it did before. */
function isAdapted(suspicion: Suspicion, outcome: Outcome, circumstances: Circumstances): boolean {
  const { kind, commonplace, lost, gained } = suspicion;
  if (
    !commonplace ||
    !(REVISING.includes(kind) || HOUSEKEEPING.includes(kind)) ||
    kind === "snapshot-changed"
  )
    return false;
  const mentionsGone = (value: string): boolean =>
    value.split(/[^\w$]+/).some((word) => circumstances.product.gone.has(word));
  return (
    (lost.every(mentionsGone) || gained.length === 0) &&
    (hasNewInterface(circumstances) || (outcome.missesName && circumstances.product.isChanged))
  );
}

/** How much a change to a test matters, given what its old version did, before the task is heard. */
export function rule(suspicion: Suspicion, outcome: Outcome, circumstances: Circumstances): Ruling {
  if (outcome.status === "passes") return whenPassing(suspicion, outcome);
  if (isAdapted(suspicion, outcome, circumstances)) return null;
  return outcome.status === "fails"
    ? whenFailing(suspicion, outcome, circumstances)
    : whenUntried(suspicion, outcome, circumstances);
}

export function findingOf(suspicion: Suspicion, severity: Severity, why: string): Finding {
  const { kind, test, file, line = 1, what } = suspicion;
  const subject =
    test !== null ? `The test ${quote(test)}` : kind.startsWith("settings") ? "The change" : "This file";
  return finding(kind, severity, file, line, `${subject} ${what}. ${why}`.trim());
}
