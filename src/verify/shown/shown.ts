// "Nothing broke" is not "the task is done". This step says which it is, once the oracles have passed the work.
import { isTestPath } from "../../languages/paths.js";
import { strongest } from "../../records/shown.js";
import { isProseOnly } from "../change/prose-only.js";
import type { OracleContext } from "../oracles/oracle.js";
import { type Permission, permit } from "../permission/permission.js";
import { runJob } from "../run/apart.js";
import { type Evidence, hasFailed } from "../run/evidence.js";

/** `isWanted` lifts the limits on what it may cost, and also tries a command that names no tests. */
export async function withShown(
  evidence: Evidence,
  surroundings: Omit<OracleContext, "checks" | "findings" | "tests">,
  permission: Permission,
  isWanted: boolean,
): Promise<Evidence> {
  const { checks, findings, tests } = evidence;
  const context = { ...surroundings, checks, findings, tests };
  const { change } = context;
  if (hasFailed(evidence) || change.files.length === 0 || isProseOnly(change.files)) return evidence;
  const commands = checks.filter(({ type, status }) => type === "command" && status !== "skipped");
  if (commands.length === 0) {
    if ((await change.list("work")).some(isTestPath)) return evidence;
    const code = await (await import("./changed-code.js")).changedCode(change.files);
    return code.length > 0 ? { ...evidence, shown: evidence.shown ?? "nothing" } : evidence;
  }
  const hasPassed = commands.some(({ status }) => status === "passed");
  if (!hasPassed || (tests.length === 0 && !isWanted)) return evidence;
  const found = await runJob({ shown: { isWanted } }, context);
  if (!found) return evidence;
  // Tests that did not finish might have reached it.
  const isPartial = found.shown === "nothing" && commands.some(({ status }) => status === "inconclusive");
  return {
    ...evidence,
    shown: strongest(evidence.shown, isPartial ? undefined : found.shown),
    unreached: found.unreached,
    findings: [...findings, ...found.findings.map((finding) => permit(permission, finding))],
  };
}
