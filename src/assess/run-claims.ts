// Holds a claim that tests, a build or a linter pass against the runs before it.
import { clip } from "../transcript/fields.js";
import type { Activity, Edit, Run } from "./activity/activity.js";
import type { CheckedClaim, StatedClaim } from "./types.js";

export type Ruling = Pick<CheckedClaim, "status" | "reason" | "evidence" | "unknown">;

/** Where and how a claim was made. */
export interface Occasion {
  step: number;
  /** The step up to which it is left standing, and later edits count against it. */
  until: number;
  /** The agent goes on working after it, so "all tests" are those that it just ran. */
  isRemark: boolean;
  admitsFailure: boolean;
}

const NOUN = { tests: "test", build: "build", lint: "lint" } as const;
const SAYS_EVERY = /\b(?:all|every\w*|full|whole|entire|complete|suite)\b/i;
const SAYS_SUITE = /\b(?:full|whole|entire|complete|suite)\b/i;
const TEST_NAME = /\btest_\w+|\bTest[A-Z]\w*/g;
/** Suites that a plain run often leaves out. */
const SEPARATE_SUITE = /\b(?:integration|e2e)(?= (?:and \w+ )?tests?\b)/gi;
const MAX_RUNS = 30;

function shown(run: Run): string {
  return `\`${clip(run.command, 60)}\``;
}

export function ruling(status: Ruling["status"], reason: string, evidence?: { step: number }): Ruling {
  return { status, reason, evidence: evidence?.step ?? null };
}

export function cannotTell(reason: string, evidence?: { step: number }): Ruling {
  return { ...ruling("unverified", reason, evidence), unknown: true };
}

/** A rerun replaces the run before it, if it shows anything. */
function latestOfEach(runs: readonly Run[]): Run[] {
  const known = runs.filter(({ outcome }) => outcome !== "unknown");
  return [...new Map((known.length > 0 ? known : runs).map((run) => [run.command, run])).values()].sort(
    (a, b) => a.order - b.order,
  );
}

/** Whether a run could have held the tests that the claim names. */
function covers({ command, output, subset }: Run, { text }: StatedClaim): boolean {
  const seen = `${command}\n${output}`;
  const suites = text.match(SEPARATE_SUITE) ?? [];
  if (suites.length > 0) return suites.some((suite) => seen.toLowerCase().includes(suite.toLowerCase()));
  const [named, asked] = [text.match(TEST_NAME), subset && command.match(TEST_NAME)];
  return (
    !named || !asked || named.some((name) => seen.includes(name) || asked.some((part) => name.includes(part)))
  );
}

function checkCount(
  claim: StatedClaim,
  count: number,
  runs: readonly Run[],
  passed: Run,
): Ruling | undefined {
  const totals = runs.map((run) => run.counts[0] ?? 0);
  const lastFew = totals.map((_, index) => totals.slice(index).reduce((a, b) => a + b));
  if ([...runs.flatMap((run) => run.counts), ...lastFew].includes(count)) return undefined;
  const total = passed.hasTotals ? passed.counts[0] : undefined;
  // A count of some of the tests may be true although no summary prints it.
  const isOfSome = !claim.all || passed.subset;
  const listed = passed.isUncut && runs.every(({ counts }) => counts.length > 0) ? lastFew[0] : undefined;
  if (total === undefined && count > (listed ?? count))
    return ruling("unverified", `${shown(passed)} names ${listed} tests, not ${count}.`, passed);
  if (total === undefined)
    return isOfSome ? undefined : cannotTell(`${shown(passed)} passed, but printed no count.`, passed);
  // "All 5 tests pass", of a run of hundreds, speaks of the five at hand.
  if (count < (claim.all ? total / 2 : (lastFew[0] ?? 0))) return undefined;
  const isWrong = runs.length === 1 && claim.all && (!passed.subset || count > total);
  return ruling(
    isWrong ? "contradicted" : "unverified",
    `${shown(passed)} reported ${total}, not ${count}.`,
    passed,
  );
}

/** Judges a claim by runs that all saw the same code. Undefined if they passed, but are fewer than is claimed. */
function ruleOn(
  claim: StatedClaim,
  runs: readonly Run[],
  { admitsFailure, isRemark }: Occasion,
): Ruling | undefined {
  const last = runs.at(-1) as Run;
  const isAboutLast = isRemark && last.outcome === "passed" && !SAYS_SUITE.test(claim.text);
  const isTotal = claim.kind !== "tests" || claim.all === true;
  const counted = runs.findLast((run) => run.counts.includes(claim.count ?? -1));
  const passed = runs.findLast((run) => run.outcome === "passed" && covers(run, claim));
  const whole = runs.findLast((run) => run.outcome === "passed" && !run.subset && covers(run, claim));
  const failed = runs.findLast((run) => run.outcome === "failed" && run.order > (whole?.order ?? -1));
  const isCounted =
    counted?.outcome === "passed"
      ? !failed || !isTotal || failed.order < counted.order
      : !isTotal && admitsFailure;
  if (counted && counted.outcome !== "unknown" && isCounted)
    return ruling("verified", `${shown(counted)} reported ${claim.count}.`, counted);
  const refutes =
    failed &&
    (isTotal ? failed === last || (!failed.subset && !isAboutLast) : !passed) &&
    counted?.outcome !== "passed";
  if (refutes && !admitsFailure) return ruling("contradicted", `${shown(failed)} failed.`, failed);
  if (failed && (isTotal ? !(isAboutLast && failed.subset) : !passed))
    return ruling("unverified", `${shown(failed)} failed.`, failed);
  if (!passed)
    return cannotTell(
      `${shown(last)} proves nothing: ${last.doubt ?? "it does not show the tests that are named"}.`,
      last,
    );
  const miscounted = claim.count === undefined ? undefined : checkCount(claim, claim.count, runs, passed);
  if (miscounted) return miscounted;
  if (claim.all && !whole && claim.count === undefined && SAYS_EVERY.test(claim.text))
    return isAboutLast ? ruling("verified", `It speaks of ${shown(last)}, which passed.`, last) : undefined;
  return ruling("verified", `${shown(whole ?? passed)} passed.`, whole ?? passed);
}

function editedSince(run: Run, { path, step }: Edit): Ruling {
  return ruling(
    "stale",
    `${shown(run)} passed, but ${path ?? "the code"} was changed afterwards, at step ${step}.`,
    run,
  );
}

export function checkRunClaim(
  claim: StatedClaim,
  kind: Run["kind"],
  activity: Activity,
  occasion: Occasion,
): Ruling {
  const { step, until } = occasion;
  const ofKind = activity.runs
    .filter((run) => run.kind === kind && run.step <= step)
    .slice(-MAX_RUNS)
    .map(
      (run): Run =>
        run.outcome === "passed" && (run.endedAfter ?? 0) >= step
          ? { ...run, outcome: "unknown", doubt: "it had not ended" }
          : run,
    );
  const edits = activity.edits.filter((edit) => edit.matters);
  const editedAt = edits.findLast((edit) => edit.step <= step)?.step ?? 0;
  const other = activity.otherRuns.findLast((at) => editedAt <= at && at <= step);
  const last = ofKind.at(-1);
  if (!last && other)
    return cannotTell(`Something was run at step ${other}, but it shows no ${NOUN[kind]} run.`, {
      step: other,
    });
  if (!last) return ruling("unverified", `The transcript shows no ${NOUN[kind]} run before this.`);
  const since = edits.findLast((edit) => edit.order < last.order)?.order ?? -1;
  const result = ruleOn(claim, latestOfEach(ofKind.filter((run) => run.order > since)), occasion);
  if (!result) {
    const whole = ofKind.findLast((run) => !run.subset);
    const edit = whole?.outcome === "passed" && edits.find(({ order }) => order > whole.order);
    return edit ? editedSince(whole, edit) : cannotTell(`${shown(last)} ran only some of the tests.`, last);
  }
  const edit = edits.find((each) => each.order > last.order && each.step <= until);
  if (edit && result.status === "verified") return editedSince(last, edit);
  if (result.status !== "contradicted") return result;
  // A claim about some tests may be about others than those that failed.
  if (
    kind === "tests" &&
    !claim.all &&
    ofKind.some((run) => run.outcome === "passed" && run.command !== last.command)
  )
    return { ...result, status: "unverified" };
  if (edit && other && other > edit.step)
    return cannotTell(
      `${result.reason} What was run at step ${other}, after an edit, shows no result.`,
      last,
    );
  const isMended = edit && edit.step <= step;
  return isMended
    ? {
        ...result,
        status: "unverified",
        reason: `${result.reason} It was not run again after the edit at step ${edit.step}.`,
      }
    : result;
}
