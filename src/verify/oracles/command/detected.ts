// What is particular to a command that nobody configured: it may be a wrong guess, or one of CI's extras.
import { languageOf } from "../../../languages/index.js";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import type { Command } from "../../../runners/projects/project.js";
import type { DetectedCheck, Origin } from "../../plan/detect/detected.js";
import type { Oracle, OracleContext, OracleResult } from "../oracle.js";
import { runOnBase } from "./base-run.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { commandOracle } from "./oracle.js";
import { countWith, outcomeOf } from "./outcome.js";
import { recall, remember } from "./remembered.js";

interface Job {
  check: PlannedCommand;
  origin: Origin;
  session: CommandContext;
  context: OracleContext;
}

function leftOut(why: string): OracleResult {
  return { status: "skipped", detail: `left out: ${why}`, findings: [], settles: false };
}

/** The base must show the same, or the work could pick a weaker judge by breaking the first. */
async function couldNotRun(result: OracleResult, { check, session }: Job): Promise<boolean> {
  const hasRun = result.timedOut || result.tests?.some(({ didNotLoad }) => !didNotLoad);
  if (result.status !== "inconclusive" || hasRun || Date.now() >= session.deadline) return false;
  const { run, isUnable = false } = await runOnBase({ check, session });
  return run ? outcomeOf(run).status === "failed" && countWith(run, "passed") === 0 : isUnable;
}

/** CI is green at the base, so a step that fails there needs something that this machine lacks. */
async function runExtra({ check, origin, session, context }: Job): Promise<OracleResult> {
  const result = await commandOracle.run(check, context);
  // Trials in scratch copies need only the main command.
  check.applies = false;
  if (result.status === "inconclusive") return leftOut(result.detail);
  // That a lint or a type check fails from before is kept, since the agent may say that it is clean.
  const kept = result.findings.filter(
    ({ kind, severity }) => !result.tests && kind === "old-failure" && severity === "info",
  );
  if (result.status !== "failed") return { ...result, findings: kept, tests: undefined };
  if (result.tests?.some(({ status, didNotLoad }) => status === "failed" && !didNotLoad)) return result;
  const { run } = await runOnBase({ check, session });
  if (!run || outcomeOf(run).status !== "passed") return leftOut("it does not pass at the base either");
  if (!session.change.files.some(({ oldPath }) => oldPath === origin.source)) return result;
  // The work may have retired the step, with the feature that it was for. A person can tell.
  const findings = result.findings.map((finding) => ({
    ...finding,
    severity: "doubt" as const,
    message: `${finding.message} It is a step of ${origin.source} at the base, and the work edits that file.`,
  }));
  return { ...result, status: "inconclusive", findings };
}

/** The change has no code in the check's language, and has some that other tests are for. */
function isBeside({ origin, session }: Job): boolean {
  const families = session.change.files.map(({ path }) => languageOf(path)?.family);
  const others = session.commands.filter(
    ({ applies, kind }) => applies && kind === "test",
  ) as DetectedCheck[];
  return !families.includes(origin.family) && others.some((other) => other.origin?.family !== origin.family);
}

async function runFirstThatCan(job: Job): Promise<OracleResult> {
  const { check, origin, session, context } = job;
  const first = { run: check.run, source: origin.source };
  const all: Omit<Command, "kind">[] = [first, ...origin.fallbacks];
  const key = [session.change.project, check.cwd, all, session.stamp];
  const known = all.length > 1 && !session.fresh ? recall<string>("results", key) : undefined;
  const refusals: OracleResult[] = [];
  for (const { run, source } of all.toSorted((a, b) => Number(b.run === known) - Number(a.run === known))) {
    // Whoever runs the tests after this, in a scratch copy, takes the same command.
    check.run = run;
    const result = await commandOracle.run(check, context);
    if (await couldNotRun(result, job)) {
      refusals.push(result);
      continue;
    }
    if (refusals.length > 0) await remember("results", key, run);
    const from = source && `from ${source}`;
    const how =
      run === first.run
        ? from
        : [`ran \`${run}\``, from, "since this one cannot run here"].filter(Boolean).join(", ");
    return how ? { ...result, detail: `${result.detail} (${how})` } : result;
  }
  check.run = first.run;
  const [refusal = leftOut("")] = refusals;
  if (isBeside(job)) {
    check.applies = false;
    return leftOut("it cannot run here, and the change has no code in its language");
  }
  const tried = all.slice(1).map(({ run }) => `\`${run}\``);
  const mend = origin.setUp
    ? `Run \`${origin.setUp}\`${check.cwd ? ` in ${check.cwd}` : ""}, or name`
    : "If it is the wrong command, name";
  const detail = [
    `${refusal.detail.replace(/\.$/, "")}.`,
    `It cannot run at the base either${tried.length > 0 ? `, nor can ${tried.join(" or ")}` : ""}.`,
    `${mend} the right one in credence.yaml: \`verify: [{ type: command, run: COMMAND }]\`.`,
  ];
  return { ...refusal, detail: detail.join(" ") };
}

/** Runs a command check. One that was detected says where it came from, and gives way to the next if it cannot run. */
export const detectedCommandOracle: Oracle<CommandCheck> = {
  tier: "oracle",
  run(asked, context) {
    const session = context.commandContext;
    const check = session?.commands.find(({ name }) => name === asked.name);
    const origin = (check as DetectedCheck | undefined)?.origin;
    if (!session || !check || !origin) return commandOracle.run(asked, context);
    const job = { check, origin, session, context };
    return origin.isExtra ? runExtra(job) : runFirstThatCan(job);
  },
};
