import { resolve } from "node:path";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { environmentIn } from "../../../platform/scratch.js";
import { describeCommand } from "../../../runners/command/describe.js";
import type { Oracle, OracleResult } from "../oracle.js";
import { keepPass } from "./base-run.js";
import { withCopy } from "./copy.js";
import { linesThatMatter } from "./excerpt.js";
import { execute, type Run } from "./execute.js";
import { type Job, judgeFailedCommand, judgeFailedTests } from "./failures.js";
import { outcomeOf, testsWith } from "./outcome.js";
import { planTypecheck, readTypecheck, type TypecheckPlan } from "./typescript.js";
import { findVanished } from "./vanished.js";

async function judge(job: Job, run: Run): Promise<OracleResult> {
  const { status, detail } = outcomeOf(run);
  if (status === "inconclusive") {
    const excerpt = linesThatMatter(run.output, 8);
    return {
      status,
      detail,
      findings: [],
      settles: false,
      feedback: excerpt && `${job.check.name}\n${excerpt}`,
    };
  }
  const namesFailures = testsWith(run, "failed").length > 0 && run.results?.unnamed.failed === 0;
  if (status === "failed") return namesFailures ? judgeFailedTests(job, run) : judgeFailedCommand(job, run);
  return testsWith(run, "flaky").length > 0
    ? judgeFailedTests(job, run)
    : { status, detail, findings: [], settles: true };
}

async function typecheck(plain: Job, plan: TypecheckPlan): Promise<OracleResult> {
  const job = { ...plain, changes: { rewrite: () => plan.line } };
  const { check, place, session, changes } = job;
  const run = await (plan.writes
    ? withCopy(session, "work", (copy) => execute(check, copy, session, changes))
    : execute(check, place, session, changes));
  const { output, unread, read } = readTypecheck(run.output, session.change.files, check.cwd);
  const result = await judge(job, { ...run, output });
  if (result.status !== "passed" || unread.length === 0) return result;
  const findings = unread.slice(0, 10).map((file) => ({
    kind: "not-typechecked",
    severity: "info" as const,
    file,
    line: 1,
    message: `\`${check.name}\` does not read this file.`,
  }));
  return read > 0
    ? { ...result, findings }
    : { ...result, findings, settles: false, detail: "passed, but read none of the changed files" };
}

/** Runs a command on the work and, where that leaves a question, on the base. */
export const commandOracle: Oracle<CommandCheck> = {
  tier: "oracle",
  async run({ name }, context) {
    const session = context.commandContext;
    const check = session?.commands.find((each) => each.name === name);
    if (!session || !check) throw new Error("a command check runs only as part of a verification");
    const { root, project } = session.change;
    const failedBuild = session.commands.find(
      (other) =>
        other.kind === "build" &&
        other.cwd === check.cwd &&
        context.checks.some((done) => done.name === other.name && done.status === "failed"),
    );
    if (failedBuild) return { status: "skipped", detail: "the build failed", findings: [], settles: false };

    session.progress(`Running ${check.name}`);
    const job: Job = { check, session, context, place: { root, env: environmentIn(root, [project]) } };
    const plan = planTypecheck(describeCommand(check, root), resolve(root, check.cwd ?? ""));
    const run = plan ? undefined : await execute(check, job.place, session);
    const result = run ? await judge(job, run) : await typecheck(job, plan as TypecheckPlan);
    const vanished = run && result.status === "passed" ? await findVanished(job, run) : [];
    if (run?.results && outcomeOf(run).status === "passed")
      await keepPass(check, session, "work", session.change.tree, run);
    return {
      ...result,
      findings: [...result.findings, ...vanished],
      tests: run?.results?.tests,
      timedOut: run?.kind === "timed-out" && !run.outOfBudget,
      score: Math.min(result.score ?? 1, check.passConfidence ?? 1),
      settles: result.settles && (check.kind ?? "test") === "test",
    };
  },
};
