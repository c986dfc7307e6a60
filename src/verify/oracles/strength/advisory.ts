// `strength` as `--deep` adds it: nobody asked for every line to be tested, so it holds up only weak tests.
import { isTestPath } from "../../../languages/paths.js";
import type { OracleContext, OracleResult } from "../oracle.js";
import { commandMs, deadlineIn } from "../probe.js";

/** For a change that brings tests, it is as long as the project's commands took if that is longer. */
const ADVISORY_MS = { withTests: 60_000, without: 15_000 } as const;
/** The lowest score that is accepted by default. */
const NOTED = 0.85;

function bringsTests({ change }: Pick<OracleContext, "change">): boolean {
  return change.files.some(({ path, after }) => after !== null && isTestPath(path));
}

export function advisoryDeadline(context: OracleContext): number {
  const timeoutMs = bringsTests(context)
    ? Math.max(ADVISORY_MS.withTests, commandMs(context))
    : ADVISORY_MS.without;
  return deadlineIn(context, timeoutMs);
}

/** A proven gap in tests that came with the change still counts. Any other is a note, and so is running out of time. */
export function asAdvice(result: OracleResult, context: Pick<OracleContext, "change">): OracleResult {
  if (result.status === "skipped" || (result.status !== "inconclusive" && bringsTests(context)))
    return result;
  const findings = result.findings.map((finding) => ({ ...finding, severity: "info" as const }));
  const advice = { ...result, findings, feedback: undefined };
  if (result.status === "passed") return { ...advice, score: Math.max(NOTED, result.score ?? 1) };
  if (result.status === "inconclusive") return { ...advice, status: "skipped" };
  return { ...advice, status: "passed", score: NOTED, note: `${result.detail}.` };
}
