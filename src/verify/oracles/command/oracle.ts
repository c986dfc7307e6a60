import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { environmentIn } from "../../../platform/scratch.js";
import { describeCommand } from "../../../runners/command/describe.js";
import { testFileMatcher } from "../../../runners/command/narrow.js";
import type { Oracle, OracleContext } from "../oracle.js";
import { keepAsBase } from "./base-run.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { type Copy, openCopy } from "./copy.js";
import { type Job, runOnWork } from "./job.js";
import { judgeRun } from "./judge.js";
import { findNotLoaded } from "./not-loaded.js";
import { outcomeOf } from "./outcome.js";
import { recall, remember, type SuiteHistory } from "./remembered.js";
import { runSteps } from "./steps.js";
import type { CommandResult } from "./triage.js";
import { planTypecheck, runTypecheck } from "./typescript.js";
import { findVanished } from "./vanished.js";

type Setting = Pick<Job, "session" | "context" | "place" | "baseCopy">;

function maySelect({ detected, select, report }: PlannedCommand, { all }: CommandContext): boolean {
  return !all && !report && (select ?? detected);
}

async function runTests(job: Job): Promise<CommandResult> {
  const selected = maySelect(job.check, job.session)
    ? await (await import("./nearest-first.js")).runNearestFirst(job)
    : null;
  const run = selected?.run ?? (await runOnWork(job));
  if (!selected) job.history.whole = { ms: run.durationMs, at: Date.now() };
  const result = selected?.result ?? (await judgeRun(job, run));
  const passed = result.status === "passed";
  const gaps = passed
    ? [...(await findVanished(job, run, selected?.files)), ...(await findNotLoaded(job, run))]
    : [];
  const plan = job.session.commands.find(({ name }) => name === job.check.name);
  if (plan && result.selected) plan.ranFiles = selected?.files?.map(({ path }) => path);
  if (!selected?.result && run.results && outcomeOf(run).status === "passed") await keepAsBase(job, run);
  const timedOut = run.kind === "timed-out" && !run.outOfBudget;
  return { ...result, findings: [...result.findings, ...gaps], tests: run.results?.tests, timedOut };
}

async function runLine(check: PlannedCommand, setting: Setting): Promise<CommandResult> {
  const { root, project } = setting.session.change;
  const shape = describeCommand(check, root);
  const key = [project, check.run, check.cwd];
  const history = recall<SuiteHistory>("suites", key) ?? { fileMs: {}, flaky: [], brokenBy: {} };
  const job = { ...setting, check, shape, history };
  const plan = planTypecheck(shape);
  const result = await (plan ? runTypecheck(job, plan) : runTests(job));
  if (result.tests) await remember("suites", key, history);
  const compileAll = shape.runners[0]?.compileAll;
  const uncompiled = result.findings.filter(({ kind }) => kind === "not-loaded").map(({ file }) => file);
  if (!compileAll || result.status !== "passed" || (!result.selected && uncompiled.length === 0))
    return result;
  // Code that these tests did not build may not compile at all.
  setting.session.progress(`Running ${compileAll}`);
  const compiled = await runLine(
    { ...check, name: compileAll, run: compileAll, kind: "typecheck", detected: true },
    setting,
  );
  if (compiled.status === "failed") return { ...compiled, tests: result.tests };
  const note = [result.note, uncompiled.length > 0 && `The tests did not compile ${uncompiled.join(", ")}.`];
  return { ...result, note: note.filter(Boolean).join(" ") };
}

/** Runs a command on the work and, where that leaves a question, on the base. */
async function runCommandCheck(
  check: PlannedCommand,
  context: OracleContext,
  session: CommandContext,
): Promise<CommandResult> {
  const { root, project } = session.change;
  let copy: Promise<Copy> | undefined;
  const baseCopy = (): Promise<Copy> => (copy ??= openCopy(session, "base"));
  const setting = { session, context, baseCopy, place: { root, env: environmentIn(root, [project]) } };
  const { steps } = describeCommand(check, root);
  const byStep = (): Promise<CommandResult> => runSteps(check, steps, root, (step) => runLine(step, setting));
  const canSplit = steps.length > 1 && !check.report;
  session.progress(`Running ${check.name}`);
  try {
    if (
      canSplit &&
      maySelect(check, session) &&
      steps.some((run) => testFileMatcher(describeCommand({ ...check, run }, root)))
    )
      return await byStep();
    const result = await runLine(check, setting);
    return canSplit && result.stoppedEarly ? await byStep() : result;
  } finally {
    await copy?.then(({ remove }) => remove()).catch(() => {});
  }
}

export const commandOracle: Oracle<CommandCheck> = {
  tier: "oracle",
  async run({ name }, context) {
    const session = context.commandContext;
    const check = session?.commands.find((each) => each.name === name);
    if (!session || !check) throw new Error("a command check runs only as part of a verification");
    const failedBuild = session.commands.find(
      (other) =>
        other.kind === "build" &&
        other.cwd === check.cwd &&
        context.checks.some((done) => done.name === other.name && done.status === "failed"),
    );
    if (failedBuild) return { status: "skipped", detail: "the build failed", findings: [], settles: false };
    const result = await runCommandCheck(check, context, session);
    return {
      ...result,
      score: Math.min(result.score ?? 1, check.passConfidence ?? 1),
      settles: result.settles && (check.kind ?? "test") === "test",
    };
  },
};
