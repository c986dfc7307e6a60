import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { StrengthCheck } from "../../../platform/config/checks/strength.js";
import { readTextFile } from "../../../platform/files.js";
import { environmentIn } from "../../../platform/scratch.js";
import { type DecisionRecord, listEntries } from "../../../records/journal.js";
import { execute } from "../command/execute.js";
import type { Oracle, OracleContext, OracleResult } from "../oracle.js";
import { advisoryDeadline, asAdvice } from "./advisory.js";
import { judgeStrength } from "./judge.js";
import { isDynamic, type Mutant, type MutantResult } from "./mutant.js";
import { type Plan, planProbes } from "./plan.js";
import { probeTests } from "./probe.js";
import { applyToolReport } from "./tool-report.js";

const DEFAULT_TIMEOUT_MS = 5 * 60_000;
const MAX_REPORT_BYTES = 256 * 1024 * 1024;

function without(status: "skipped" | "inconclusive", detail: string): OracleResult {
  return { status, detail, findings: [], settles: false };
}

/** The files for which an earlier try at this work was already sent back for want of a test. */
async function filesAskedAbout({ db, change, run, attempt }: OracleContext): Promise<Set<string | null>> {
  const entries = await listEntries<DecisionRecord>(db, {
    kind: "decision",
    project: change.project,
    run,
    limit: 50,
  });
  const verdicts = entries.map(({ body }) => body.verdict).filter(({ base }) => base === change.base);
  const accepted = verdicts.findIndex(({ action }) => action === "accept");
  return new Set(
    verdicts
      .slice(0, accepted === -1 ? undefined : accepted)
      .filter(({ tree }) => attempt > 1 || tree !== change.tree)
      .flatMap(({ findings }) => findings)
      .filter(({ kind, severity }) => kind.startsWith("untested-") && severity === "fault")
      .map(({ file }) => file),
  );
}

function askTool(
  context: OracleContext,
  plan: Plan,
  { run, report }: NonNullable<StrengthCheck["tool"]>,
): Promise<Map<Mutant, MutantResult>> {
  return context.withScratch("work", async ({ root, write }) => {
    context.progress(`Running ${run}`);
    // Only a report from this run counts.
    await write(report, null);
    const env = environmentIn(root, [context.change.root, context.change.project]);
    const { kind, output } = await execute({ type: "command", run }, { root, env }, context, {
      timeoutMs: context.deadline - Date.now(),
    });
    if (kind === "timed-out") throw new Error(`\`${run}\` ran out of time`);
    if (!existsSync(join(root, report)))
      throw new Error(`\`${run}\` did not write ${report}: ${output.trim().slice(-300)}`);
    const results = applyToolReport(plan, await readTextFile(join(root, report), MAX_REPORT_BYTES));
    if (!results)
      throw new Error(`${report} is not LCOV, a Go cover profile or a mutation report in Stryker's JSON`);
    return results;
  });
}

async function probe(check: StrengthCheck, context: OracleContext): Promise<OracleResult> {
  const plan = await planProbes(context.change.files, check.ignore);
  if (plan.files.length + plan.unread.length === 0)
    return without("skipped", "no new logic in a language that Credence reads");
  const known = check.tool ? await askTool(context, plan, check.tool) : new Map<Mutant, MutantResult>();
  // A compiler keeps the cores busy by itself, and each copy would build from nothing.
  const isInterpreted = plan.sources.every(({ source }) => isDynamic(source));
  const workers = check.workers ?? (isInterpreted ? Math.min(2, availableParallelism()) : 1);
  const probed = await probeTests(context, plan, { workers, known });
  if ("obstacle" in probed) return without("inconclusive", probed.obstacle);
  const asked = await filesAskedAbout(context);
  return judgeStrength(plan, probed, (path) => asked.has(path));
}

export const strengthOracle: Oracle<StrengthCheck> = {
  tier: "oracle",
  async run(check, context) {
    const deadline =
      check.advisory && !check.timeoutMs
        ? advisoryDeadline(context)
        : Math.min(context.deadline, Date.now() + (check.timeoutMs ?? DEFAULT_TIMEOUT_MS));
    const result = await probe(check, { ...context, deadline });
    return check.advisory ? asAdvice(result, context) : result;
  },
};
