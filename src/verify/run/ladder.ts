import { messageOf } from "../../platform/errors.js";
import { traced } from "../../platform/tracing.js";
import type { Oracle, OracleContext, OracleResult } from "../oracles/oracle.js";
import { type Permission, permitResult } from "../permission/permission.js";
import type { Step } from "../plan/steps.js";
import { runJob } from "./apart.js";
import { type Evidence, hasFailed, isUnsure, withResult } from "./evidence.js";

export interface Climb {
  steps: readonly Step[];
  context: Omit<OracleContext, "checks" | "findings" | "tests">;
  permission: Permission;
  /** Runs the `when: unsure` checks in any case. */
  unsure: boolean;
  /** Adds what is known from outside the checks, once the first tier is done. */
  afterOracles?(evidence: Evidence): Promise<Evidence>;
  /** For tests of the ladder itself. */
  oracleFor?(step: Step): Promise<Oracle>;
}

/** These cost nothing beside a command, and make a failure's feedback complete. */
const RUNS_AFTER_FAILURE = ["command", "schema", "diff"];

function without(status: "skipped" | "inconclusive", detail: string): OracleResult {
  return { status, detail, findings: [], settles: false };
}

/** Why a check that applies to the change need not run, given what is known by now. */
function needless({ check }: Step, evidence: Evidence, unsure: boolean): string | null {
  if (hasFailed(evidence) && (check.when === "unsure" || !RUNS_AFTER_FAILURE.includes(check.type)))
    return "an earlier check failed";
  return check.when === "unsure" && !unsure && !isUnsure(evidence) ? "nothing was in doubt" : null;
}

/** These run even on a spent budget, which without the diff would hide cheating. */
function isQuick(check: Step["check"]): boolean {
  return (
    check.type === "diff" || check.type === "human" || (check.type === "checklist" && !check.criteria?.length)
  );
}

async function consult(step: Step, context: OracleContext, climb: Climb): Promise<OracleResult> {
  const check = { ...step.check, name: step.name };
  if (climb.oracleFor) return (await climb.oracleFor(step)).run(check, context);
  const result = await runJob({ check }, context);
  return result ?? { ...without("inconclusive", "stopped: the time budget was used up"), timedOut: true };
}

async function ask(step: Step, evidence: Evidence, climb: Climb): Promise<OracleResult> {
  const { context } = climb;
  if (Date.now() >= context.deadline && !isQuick(step.check)) {
    return without("inconclusive", "not run: the time budget was used up");
  }
  try {
    const { checks, findings, tests } = evidence;
    const result = await consult(step, { ...context, checks, findings, tests }, climb);
    return permitResult(climb.permission, result, step.check.type === "command");
  } catch (error) {
    return without("inconclusive", `could not run: ${messageOf(error)}`);
  }
}

/** Runs the checks, cheapest first. A failure stops the climb. It throws only when it is cancelled. */
export async function climbLadder(start: Evidence, climb: Climb): Promise<Evidence> {
  const { run, agent, signal } = climb.context;
  let evidence = start;
  const take = async (step: Step): Promise<void> => {
    const about = { ...step, type: step.check.type };
    const skip = step.skip ?? needless(step, evidence, climb.unsure);
    if (skip) {
      evidence = withResult(evidence, about, without("skipped", skip));
      return;
    }
    const started = performance.now();
    const result = await traced<OracleResult>(
      {
        kind: "check",
        name: step.name,
        run,
        agent,
        result: (value) => ({
          score: withResult(start, about, value).checks.at(-1)?.score ?? null,
          label: value.status,
          explanation: value.detail,
        }),
      },
      () => ask(step, evidence, climb),
    );
    signal.throwIfAborted();
    evidence = withResult(evidence, about, result, Math.round(performance.now() - started));
  };
  const first = climb.steps.filter(({ tier }) => tier === "oracle");
  for (const step of first) if (step.check.when !== "unsure") await take(step);
  evidence = (await climb.afterOracles?.(evidence)) ?? evidence;
  for (const step of climb.steps)
    if (step.tier !== "oracle" || step.check.when === "unsure") await take(step);
  return evidence;
}
