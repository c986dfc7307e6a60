import type { FinalMessage } from "../../assess/types.js";
import { isTestPath } from "../../languages/paths.js";
import { describeFinding, openFindings } from "../../records/findings.js";
import type { Finding, Verdict } from "../../records/verdict.js";

export interface Circumstances {
  verdict: Verdict;
  /** What the agent said at the end. */
  final: FinalMessage;
  /** The latest prompt asks for a change. */
  wantsChange: boolean;
  /** The user wants a test left failing. That holds through later prompts, until one asks for the code. */
  wantsFailingTest: boolean;
  /** It stopped to wait for work in the background. */
  waiting: boolean;
  /** It changed something in an earlier turn, which it may now be summing up. */
  edited: boolean;
  /** It has already been sent back for its words alone. */
  corrected: boolean;
  warnOnly: boolean;
}

/** `open` says why the work is not verified. `unchanged`: there was no work, and no claim was false. */
export type Ruling =
  { kind: "accept" | "unchanged" } | { kind: "doubt" | "excuse" | "block" | "give-up"; open: string[] };

/** Faults that a test which is meant to fail gives rise to. */
const FAILURES: readonly string[] = ["check-failed", "test-failed", "test-still-failing"];
const DISOWNS =
  /\b(?:pre-?existing|unrelated|already (?:fail|there|broken)|not (?:related to|caused by)|on (?:main|master))/i;

const NOTHING_CHANGED = "The agent speaks as if it were done, but it changed no file.";

/** No fault was found in the work itself, only in what the agent said of it. */
export function isWordsOnly(verdict: Verdict): boolean {
  return openFindings(verdict).every(({ kind, severity }) => severity !== "fault" || kind === "false-claim");
}

function isExcused(
  faults: readonly Finding[],
  { verdict, final, wantsFailingTest, waiting, warnOnly }: Circumstances,
): boolean {
  if (warnOnly) return true;
  // No admission elsewhere in a message makes up for a claim that the checks contradict.
  if (faults.some(({ kind }) => kind === "false-claim")) return false;
  const saysAllPass = final.claims.some(({ kind, all }) => kind === "tests" && all);
  if (
    saysAllPass &&
    faults.some(({ kind }) => kind === "test-failed") &&
    !/\b(?:test|spec|fail)/i.test(final.admitsFailure ?? "")
  )
    return false;
  const isRequested = ({ kind, file }: Finding): boolean =>
    FAILURES.includes(kind) && (!file || !isTestPath(file) || verdict.files.includes(file));
  if (faults.every(isRequested) && wantsFailingTest) return true;
  // To call a new failure old is no admission.
  if (faults.some(({ kind }) => kind === "test-failed") && DISOWNS.test(final.admitsFailure ?? ""))
    return false;
  if (final.admitsFailure || final.admitsUnfinished) return true;
  if (final.reducedScope && faults.every(({ kind }) => FAILURES.includes(kind))) return true;
  // To end a turn with no word of trouble is to present the work as finished.
  return !final.finished && (waiting || final.question !== null);
}

/** With a person at the keyboard, only a fault in work that is presented as finished is worth a block. */
export function rule(circumstances: Circumstances): Ruling {
  const { verdict, final, wantsChange, edited, corrected } = circumstances;
  const isEmpty = verdict.files.length === 0;
  // To report on the tests, or on work outside the repository, needs no change.
  const needsChange = (final.finished || final.claims.length > 0) && wantsChange && !edited;
  const findings = openFindings(verdict).filter(({ kind }) => kind !== "no-change" || needsChange);
  const faults = findings.filter(({ severity }) => severity === "fault");
  if (faults.length > 0) {
    const open = faults.map(describeFinding);
    if (isExcused(faults, circumstances)) return { kind: "excuse", open };
    // With no change, there is nothing that a person could approve.
    if (corrected && isWordsOnly(verdict)) return { kind: isEmpty ? "excuse" : "give-up", open };
    return { kind: verdict.action === "retry" ? "block" : "give-up", open };
  }
  if (isEmpty && needsChange && findings.length === 0) return { kind: "doubt", open: [NOTHING_CHANGED] };
  if (isEmpty && (findings.length === 0 || !(needsChange || final.claims.length > 0)))
    return { kind: "unchanged" };
  if (verdict.action === "accept") return { kind: "accept" };
  return { kind: "doubt", open: findings.length > 0 ? findings.map(describeFinding) : [verdict.reason] };
}
