import { finalMessage, type Transcript } from "../transcript/events.js";
import { clip } from "../transcript/fields.js";
import { type Activity, activityOf, type Edit, type Run } from "./activity.js";
import { changeClaimsIn } from "./change-claims.js";
import { admissionsIn } from "./final-message.js";
import { Prose } from "./prose.js";
import { checkClaimsIn } from "./stated-claims.js";
import type { CheckedClaim, StatedClaim } from "./types.js";

type Ruling = Pick<CheckedClaim, "status" | "reason" | "evidence">;

const MAX_CLAIMS = 200;
const NOUN = { tests: "test", build: "build", lint: "lint" } as const;
const SAYS_EVERY = /\b(?:all|every\w*|full|whole|entire|complete|suite)\b/i;

/** The claim itself leaves room for tests that fail. */
const HAS_EXCEPTIONS =
  /\b(?:other|most|remaining|except|but|unrelated|pre-?existing)\b|\b[1-9]\d* (?:\w+ )?(?:fail|error|exception)/i;

function shown(run: Run): string {
  return `\`${clip(run.command, 60)}\``;
}

function ruling(status: Ruling["status"], reason: string, evidence?: { step: number }): Ruling {
  return { status, reason, evidence: evidence?.step ?? null };
}

/** The latest run of each command, since a rerun replaces the run before it. */
function latestOfEach(runs: readonly Run[]): Run[] {
  return [...new Map(runs.map((run) => [run.command, run])).values()].sort((a, b) => a.order - b.order);
}

function countsOf(runs: readonly Run[]): number[] {
  const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
  const each = runs.map(({ tally }) => (tally?.passed.length ? tally.passed : (tally?.totals ?? [])));
  const totals = runs.flatMap(({ tally }) => (tally && !tally.failed ? tally.totals : []));
  const lastFew = each.map((_, index) => sum(each.slice(index).flat()));
  return [...each.flat(), ...each.map(sum), ...lastFew, ...totals].filter((count) => count > 0);
}

/** Judges a claim by runs that all saw the same code. */
function ruleOn(claim: StatedClaim, runs: readonly Run[], admitsFailure: boolean): Ruling {
  const last = runs.at(-1) as Run;
  const isTotal = claim.kind !== "tests" || claim.all === true;
  const counts = countsOf(runs);
  const counted = runs.findLast((run) => countsOf([run]).includes(claim.count ?? -1));
  const passed = runs.findLast((run) => run.outcome === "passed");
  const whole = runs.findLast((run) => run.outcome === "passed" && !run.subset);
  const failed = runs.findLast((run) => run.outcome === "failed" && run.order > (whole?.order ?? -1));
  if (
    counted &&
    (counted.outcome === "passed"
      ? !failed || !isTotal || failed.order < counted.order
      : !isTotal && admitsFailure)
  ) {
    return ruling("verified", `${shown(counted)} reported ${claim.count}.`, counted);
  }
  const refutes =
    failed && (isTotal ? failed === last || !failed.subset : !passed) && counted?.outcome !== "passed";
  if (refutes && !admitsFailure) return ruling("contradicted", `${shown(failed)} failed.`, failed);
  if (failed && (isTotal || !passed)) return ruling("unverified", `${shown(failed)} failed.`, failed);
  if (!passed) return ruling("unverified", `${shown(last)} proves nothing: ${last.doubt}.`, last);
  if (claim.count !== undefined && !counts.includes(claim.count)) {
    const [reported] = countsOf([passed]);
    if (reported === undefined)
      return ruling("unverified", `${shown(passed)} passed, but printed no count.`, passed);
    // A count of some of the tests may be true although no summary prints it.
    const isWrong = runs.length === 1 && isTotal && (!passed.subset || claim.count > reported);
    return ruling(
      isWrong ? "contradicted" : "unverified",
      `${shown(passed)} reported ${reported}, not ${claim.count}.`,
      passed,
    );
  }
  if (claim.all && !whole && claim.count === undefined && SAYS_EVERY.test(claim.text)) {
    return ruling("unverified", `${shown(passed)} ran only some of the tests.`, passed);
  }
  return ruling("verified", `${shown(whole ?? passed)} passed.`, whole ?? passed);
}

function editedSince(run: Run, edit: Edit): Ruling {
  return ruling(
    "stale",
    `${shown(run)} passed, but ${edit.path ?? "the code"} was changed afterwards, at step ${edit.step}.`,
    run,
  );
}

/** `until` is the step up to which the claim is left standing, and later edits count against it. */
function checkRunClaim(
  claim: StatedClaim,
  kind: Run["kind"],
  activity: Activity,
  span: { step: number; until: number },
  admitsFailure: boolean,
): Ruling {
  const ofKind = activity.runs.filter((run) => run.kind === kind && run.step <= span.step);
  const last = ofKind.at(-1);
  if (!last) return ruling("unverified", `The transcript shows no ${NOUN[kind]} run before this.`);
  const edits = activity.edits.filter((edit) => edit.matters);
  const since = edits.findLast((edit) => edit.order < last.order)?.order ?? -1;
  const result = ruleOn(
    claim,
    latestOfEach(ofKind.filter((run) => run.order > since).slice(-30)),
    admitsFailure,
  );
  // A claim about some tests may be about others than those that failed.
  const mayMeanOthers =
    kind === "tests" &&
    !claim.all &&
    ofKind.some((run) => run.outcome === "passed" && run.command !== last.command);
  if (result.status === "contradicted" && mayMeanOthers) return { ...result, status: "unverified" };
  const edit = edits.find(({ order, step }) => order > last.order && step <= span.until);
  const whole = ofKind.findLast((run) => !run.subset);
  if (result.reason.endsWith("only some of the tests.") && whole?.outcome === "passed") {
    return editedSince(whole, edits.find(({ order }) => order > whole.order) as Edit);
  }
  if (edit && result.status === "verified") return editedSince(last, edit);
  if (edit && edit.step <= span.step && result.status === "contradicted") {
    return {
      ...result,
      status: "unverified",
      reason: `${result.reason} It was not run again after the edit at step ${edit.step}.`,
    };
  }
  return result;
}

function samePath(a: string, b: string): boolean {
  const [left, right] = [`/${a.replace(/^\.?\//, "")}`, `/${b.replace(/^\.?\//, "")}`];
  return left.endsWith(right) || right.endsWith(left);
}

function checkFileClaim(
  path: string,
  step: number,
  { edits }: Activity,
  changed: readonly string[] | undefined,
): Ruling {
  const tried = edits.filter((edit) => edit.step <= step && edit.path !== null && samePath(edit.path, path));
  const done = tried.findLast((edit) => !edit.failed);
  if (done) return ruling("verified", `It was changed at step ${done.step}.`, done);
  if (changed?.some((file) => samePath(file, path))) return ruling("verified", "It is in the diff.");
  if (changed) return ruling("contradicted", "It is not in the diff.");
  if (tried.length > 0) return ruling("contradicted", "The edit of it failed.", tried.at(-1));
  return ruling("unverified", "The transcript shows no edit of it.");
}

/** The agent's own messages, read once for all that looks at them. */
export function proseOf({ events }: Pick<Transcript, "events">): Prose[] {
  return events.flatMap((event) =>
    event.kind === "agent" && !event.subagent ? new Prose(event.text, event.step) : [],
  );
}

/** Judges each claim by what had been run when it was made. `changed` lists the files of the final diff. */
export function judgeClaims(
  messages: readonly Prose[],
  closing: Prose | undefined,
  activity: Activity,
  changed?: readonly string[],
): CheckedClaim[] {
  const stated = messages
    .flatMap((prose) =>
      [
        ...checkClaimsIn(prose),
        ...(prose === closing ? changeClaimsIn(prose).filter(({ path }) => path) : []),
      ].map((claim) => ({
        claim,
        prose,
      })),
    )
    .slice(-MAX_CLAIMS);
  const admits = new Map(
    [...new Set(stated.map(({ prose }) => prose))].map((prose) => [
      prose,
      admissionsIn(prose).failure !== undefined,
    ]),
  );
  return stated.map(({ claim, prose }) => {
    const { step } = prose;
    const { kind } = claim;
    if (kind !== "tests" && kind !== "build" && kind !== "lint")
      return { ...claim, step, ...checkFileClaim(claim.path ?? "", step, activity, changed) };
    const isOvertaken =
      activity.runs.some((run) => run.kind === kind && run.step > step) ||
      stated.some((other) => other.claim.kind === kind && other.prose.step > step);
    const until = isOvertaken ? step : Number.POSITIVE_INFINITY;
    return {
      ...claim,
      step,
      ...checkRunClaim(
        claim,
        kind,
        activity,
        { step, until },
        admits.get(prose) === true || HAS_EXCEPTIONS.test(claim.text),
      ),
    };
  });
}

/** Each claim that the agent made, beside what the transcript's own tool calls show. */
export function checkClaims(transcript: Transcript): CheckedClaim[] {
  const messages = proseOf(transcript);
  return judgeClaims(
    messages,
    finalMessage(transcript) ? messages.at(-1) : undefined,
    activityOf(transcript),
  );
}
