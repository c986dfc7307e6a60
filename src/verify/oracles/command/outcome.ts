import type { TestStatus } from "../../../evidence/reports/report.js";
import type { RanTest } from "../../../runners/command/identify.js";
import { keepingGoing } from "../../../runners/command/narrow.js";
import { foundNoTests, WATCH_ADVICE, wasReplayed } from "../../../runners/printed.js";
import type { Run } from "./execute.js";

/** What one run shows by itself, before it is compared with any other. */
export interface Outcome {
  status: "passed" | "failed" | "inconclusive";
  detail: string;
  /** It could not start, or found no test to run. */
  ranNothing?: boolean;
}

const NOT_INSTALLED =
  /^\S*python[\d.]*: No module named \S+$|^Failed to spawn: .*|^npm error could not determine executable.*|^pyenv: \S+ command not found/m;
const DOES_NOTHING = /^(echo|printf|true|:|exit)( |$)/;

export function testsWith(run: Pick<Run, "results">, status: TestStatus): RanTest[] {
  return run.results?.tests.filter((test) => test.status === status) ?? [];
}

export function countWith(run: Pick<Run, "results">, status: Exclude<TestStatus, "flaky">): number {
  return testsWith(run, status).length + (run.results?.unnamed[status] ?? 0);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "2 failed, 40 passed, 1 skipped". */
export function tally(run: Run): string {
  const counts = (["failed", "passed", "skipped"] as const).map(
    (status) => [countWith(run, status), status] as const,
  );
  return counts
    .filter(([count]) => count > 0)
    .map(([count, status]) => `${count} ${status}`)
    .join(", ");
}

function whyCutShort(run: Run): string | null {
  const { kind, exitCode, output } = run;
  if (kind === "timed-out") {
    if (run.outOfBudget)
      return "not finished: the time budget was used up. Give it more with --budget, or use --all";
    return `timed out after ${run.timeoutMs / 1000} s. If it needs longer, raise \`timeoutMs\`; ${WATCH_ADVICE}.`;
  }
  if (kind !== "exited") return `could not start: ${output.trim() || kind}`;
  if (run.signal === "SIGKILL" || exitCode === 137) return "was killed, perhaps for lack of memory";
  if (exitCode === 0 || countWith(run, "failed") > 0) return null;
  const isMissing = exitCode === 127 || exitCode === 126 || /Error 127$|exit code 127/m.test(output);
  const complaint = isMissing
    ? /^.{0,200}(not found|No such file or directory|Permission denied)$/m
    : NOT_INSTALLED;
  const said = complaint.exec(output.slice(-4000))?.[0] ?? (isMissing ? `exit code ${exitCode}` : null);
  return said && `could not start (${said.trim()}). Install what it needs.`;
}

/** Not checked is not passed: the exit code and the report must agree, and a run of tests must test something. */
export function outcomeOf(run: Run): Outcome {
  const { shape, results, exitCode, output } = run;
  const unsure = (detail: string): Outcome => ({ status: "inconclusive", detail });
  const nothing = (detail: string): Outcome => ({ ...unsure(detail), ranNothing: true });
  const cutShort = whyCutShort(run);
  if (cutShort)
    return run.kind === "timed-out" || run.signal || run.exitCode === 137
      ? unsure(cutShort)
      : nothing(cutShort);
  const passed = countWith(run, "passed") + testsWith(run, "flaky").length;
  if (countWith(run, "failed") > 0)
    return {
      status: "failed",
      detail: `${tally(run)}${exitCode === 0 && !keepingGoing(shape) ? ", though it exited with 0" : ""}`,
    };
  const foundNothing = passed === 0 && (shape.kind === "test" || results !== null) && foundNoTests(output);
  if (foundNothing) return nothing("no tests ran");
  if (exitCode !== 0) {
    const ending = exitCode === null ? `ended by ${run.signal}` : `exited with ${exitCode}`;
    return {
      status: "failed",
      detail: passed > 0 ? `${ending} after ${plural(passed, "test")} passed` : ending,
    };
  }
  if (shape.kind !== "build" && wasReplayed(output))
    return unsure("its result was replayed from a cache, so nothing ran");
  if (results?.incomplete) return unsure(results.incomplete);
  if (results && passed === 0)
    return nothing(countWith(run, "skipped") > 0 ? `no tests ran (${tally(run)})` : "no tests ran");
  if (results) return { status: "passed", detail: tally(run) || "passed" };
  if (shape.runners.length > 0 && shape.kind === "test")
    return nothing("exited with 0 but reported no tests");
  const isHollow =
    shape.kind === "test" &&
    shape.reaches.some((words) => /^(npm|pnpm|yarn|bun|make) /.test(words)) &&
    shape.leaves.every((words) => DOES_NOTHING.test(words));
  return isHollow
    ? nothing("no tests ran: the script does nothing")
    : { status: "passed", detail: "exited with 0" };
}
