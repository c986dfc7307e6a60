import { describeCommand } from "../../../runners/command/describe.js";
import type { PlannedCommand } from "./context.js";
import type { CommandResult } from "./triage.js";

const READS_COVERAGE =
  /^(npx )?(\S*coverage (report|xml|html|combine)|(c8|nyc) (report|check-coverage)|codecov|coveralls)\b/;

/** Runs the steps of `a && b` one by one, so that a failure which is excused hides nothing after it. A fault ends it. */
export async function runSteps(
  check: PlannedCommand,
  steps: readonly string[],
  root: string,
  runStep: (step: PlannedCommand) => Promise<CommandResult>,
): Promise<CommandResult> {
  const results: (CommandResult & { isTest: boolean })[] = [];
  const prelude: string[] = [];
  for (const run of steps) {
    if (READS_COVERAGE.test(run) && results.some(({ selected }) => selected)) continue;
    const step = { ...check, run, kind: undefined, prelude: [...prelude] };
    const { kind } = describeCommand(step, root);
    const result = await runStep(step);
    results.push({ ...result, isTest: kind === "test" });
    if (kind === "build" || kind === "other") prelude.push(run);
    if (result.status === "failed") break;
  }
  const bad =
    results.find(({ status }) => status === "failed") ??
    results.find(({ status }) => status === "inconclusive");
  const tested = results.filter(({ isTest }) => isTest);
  return {
    status: bad?.status ?? "passed",
    detail: bad?.detail ?? tested.map(({ detail }) => detail).join("; "),
    findings: results.flatMap(({ findings }) => findings),
    settles: !bad && tested.some(({ settles }) => settles),
    score: Math.min(...results.map(({ score }) => score ?? 1)),
    tests: results.flatMap(({ tests }) => tests ?? []),
    feedback: bad?.feedback,
    timedOut: bad?.timedOut,
    selected: results.find(({ selected }) => selected)?.selected,
    note: results.flatMap(({ note }) => note ?? []).join(" ") || undefined,
  };
}
