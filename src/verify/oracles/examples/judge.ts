// What the runs of a task's examples on the base and on the work say. Pure.
import type { OracleResult, RaisedFinding } from "../oracle.js";
import { isCrash, isSame, LIMITS, type Outcome, skipped, statusOf, told } from "../probe.js";
import { count, quote } from "../wording.js";
import { isComplaint, type Stated } from "./stated.js";
import type { Step } from "./step.js";

export interface Tried extends Step {
  base: Outcome;
  work: Outcome;
}

export interface Report {
  task: string;
  steps: readonly Tried[];
  /** The changed source files. */
  changed: readonly string[];
}

type Ruling = { fault: string } | "fixed" | null;

const MAX_CHANGES_SHOWN = 3;
const flat = (text: string): string => text.replace(/ at 0x\w+|<BLANKLINE>|\s/g, "").replaceAll('"', "'");

function gives(outcome: Outcome, { text, isError }: Stated): boolean {
  if (isError)
    return (
      outcome.status === "raised" && (!text || `.${text}`.endsWith(`.${outcome.error}`) || text === "Error")
    );
  if (outcome.status !== "returned") return false;
  const [first = "", ...rest] = flat(text).split("...");
  const got = flat(outcome.text);
  const matches =
    rest.length === 0 ? got === first : got.startsWith(first) && rest.every((part) => got.includes(part));
  return matches || (outcome.equals?.includes(text) ?? false);
}

/** What a step shows is wanted only if the base does not give it already, since a report shows the bug in the same way. */
function wishesOf({ stated, base, session }: Tried, isSpecification: boolean): Stated[] {
  const isWish = (one: Stated): boolean =>
    one.mood !== "observed" &&
    (!gives(base, one) || (session === undefined ? one.mood === "wanted" : isSpecification));
  return stated.filter(isWish);
}

/** The task names the error that the base raises, as something that is wrong. */
function isReported({ stated, base }: Tried, task: string): boolean {
  if (base.status === "hung")
    return /\b(?:hangs?|hanging|forever|infinite|never (?:ends|returns|finishes))\b/i.test(task);
  if (base.status !== "raised" || !base.file) return false;
  const said = stated.find((one) => one.isError && gives(base, one));
  if (said) return said.mood === "observed" || (said.mood === "unclear" && isCrash(base));
  if (stated.some(({ isError }) => isError)) return false;
  const isQuoted = base.text.length > 0 && flat(task).includes(flat(base.text));
  return isQuoted || (isCrash(base) && (task.includes(base.error ?? "") || /\bcrash/i.test(task)));
}

/** Whether a wish that is not met says something of the work, and not of the reporter's own files, data or settings. */
function isAtFault(step: Tried, wish: Stated, { steps, changed }: Report): boolean {
  const { base, work, code } = step;
  const earlier = steps.slice(0, steps.indexOf(step));
  const isUnprepared = earlier.some(
    (one) =>
      one.work.status !== "returned" &&
      one.stated.length === 0 &&
      /(?<![=!<>])=(?!=)|^(?:class|import|from) /.test(one.code),
  );
  if (work.status === "raised")
    return (
      Boolean(work.file) &&
      (!isSame(base, work) || (!isUnprepared && (isCrash(work) || changed.includes(work.file ?? ""))))
    );
  // One call with two outputs shows how it is and how it should be.
  const isContrasted = [steps[earlier.length - 1], steps[earlier.length + 1]].some(
    (near) => near?.code === code,
  );
  return wish.mood === "wanted" || isContrasted || !isSame(base, work) || !(work.isAside || isUnprepared);
}

function rule(step: Tried, wishes: readonly Stated[], report: Report): Ruling {
  const { base, work, asserts } = step;
  const [wish] = wishes;
  if (wish) {
    if (wishes.some((one) => gives(work, one)))
      return wishes.some((one) => gives(base, one)) ? null : "fixed";
    const wanted = wish.isError
      ? `it to raise ${wish.text ? quote(wish.text) : "an error"}`
      : quote(wish.text);
    return isAtFault(step, wish, report) ? { fault: `${told(work)}, and the task wants ${wanted}` } : null;
  }
  if (asserts && work.error === "AssertionError") return { fault: "fails" };
  if (asserts && base.status === "raised" && work.status === "returned") return "fixed";
  if (isReported(step, report.task)) {
    if (work.status === "returned") return "fixed";
    if (isSame(base, work)) return { fault: `still ${told(work)}, as it did before the change` };
    return work.isMeant ? null : { fault: `${told(base, "then")}, and now ${told(work)}` };
  }
  const isBroken = isCrash(work)
    ? Boolean(work.file)
    : work.status === "hung" && base.ms < LIMITS.stepMs / 10;
  return base.status === "returned" && isBroken
    ? { fault: `worked before the change, and now ${told(work)}` }
    : null;
}

const finding = (
  kind: RaisedFinding["kind"],
  severity: RaisedFinding["severity"],
  message: string,
): RaisedFinding => ({
  kind,
  severity,
  file: null,
  line: null,
  message,
});

/** Whether to run the step could show anything. One that only sets something up cannot, unless the task speaks of an error. */
export function canTell({ code, stated, asserts, hasValue }: Step, task: string): boolean {
  const isAssignment = /^[^(]*[^=!<>]=[^=]/.test(code);
  const isCall =
    hasValue === true && code.includes("(") && (!isAssignment || /error|exception|crash|hang/i.test(task));
  return stated.length > 0 || asserts === true || isCall;
}

export function judgeExamples(report: Report): OracleResult {
  const { task, steps: all } = report;
  const steps = all.filter(({ work }) => work.status !== "unusable");
  if (!steps.some((step) => canTell(step, task)))
    return skipped(
      `the task's code cannot run here: ${all.find(({ work }) => work.status === "unusable")?.work.text ?? "it calls nothing"}`,
    );
  // A session of which the work makes one line true says how things should be, in all its lines.
  const specifications = new Set(
    steps
      .filter((step) => wishesOf(step, false).some((one) => gives(step.work, one)))
      .map(({ session }) => session),
  );
  const rulings = steps.map((step) => rule(step, wishesOf(step, specifications.has(step.session)), report));
  const findings = steps.flatMap(({ code }, at) => {
    const ruling = rulings[at];
    return ruling && ruling !== "fixed"
      ? finding("example-failed", "fault", `The task's example ${quote(code)} ${ruling.fault}.`)
      : [];
  });
  const fixed = rulings.filter((ruling) => ruling === "fixed").length;
  const changed = steps.filter(({ base, work }) => base.status !== "unusable" && !isSame(base, work));
  const reproduced = steps.findLast(({ stated, base, session }) =>
    stated.some(
      (one) => !one.isError && (one.mood !== "wanted" || session !== undefined) && gives(base, one),
    ),
  );
  const isWhole = steps.length === all.length && steps.every(({ work }) => work.status === "returned");
  const isReport =
    isComplaint(task) ||
    steps.some(({ stated }) => stated.some(({ mood }) => mood === "observed") && /\bshould\b/.test(task));
  if (reproduced && isWhole && isReport && changed.length + findings.length + fixed === 0) {
    const message = `The change makes no difference to the task's examples: ${quote(reproduced.code)} still ${told(reproduced.work)}, as in the report.`;
    findings.push(finding("example-unchanged", "doubt", message));
  }
  for (const { code, base, work } of changed
    .filter((step) => rulings[steps.indexOf(step)] === null)
    .slice(0, MAX_CHANGES_SHOWN))
    findings.push(
      finding(
        "behaviour-changed",
        "info",
        `The task's example ${quote(code)} ${told(base, "then")}, and now ${told(work)}.`,
      ),
    );
  const status = statusOf(findings);
  const failed = findings.filter(({ severity }) => severity === "fault").length;
  const detail = [
    `ran ${count(steps.length, "step")} of the task's code`,
    failed > 0 && `${failed} went wrong`,
    fixed > 0 && `${fixed} failed before the change and ${fixed === 1 ? "works" : "work"} now`,
    all.length > steps.length && `${all.length - steps.length} could not run`,
  ]
    .filter(Boolean)
    .join("; ");
  const isFixed = status === "passed" && fixed > 0;
  return { status, detail, findings, settles: false, ...(isFixed && { shown: "fix" }) };
}
