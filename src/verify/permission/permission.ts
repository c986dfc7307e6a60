// The one place that decides whether a finding was asked for. A person's answer in the inbox comes later, and outranks it.
import type { Excuse, Finding } from "../../records/verdict.js";
import type { Task } from "../../text/task.js";
import type { OracleResult, RaisedFinding } from "../oracles/oracle.js";
import { hidesTheTask, wordsAskingFor } from "./asked-for.js";
import { type Grant, grantFor, isTestFailure, reaches } from "./grants.js";

export interface Permission {
  task: Task;
  grants: readonly Grant[];
  /** Findings from before the latest prompt, as `--allow` names them. A value excuses one only beside its subject. */
  carried?: readonly string[];
}

function excuseFor({ task, grants, carried }: Permission, finding: RaisedFinding): Excuse | undefined {
  const { kind, file } = finding;
  // An allowed test failure has come back from its check as a known one. One that has not still stands.
  const isGranted = (grant: Grant): boolean =>
    isTestFailure(grant.kind) ? kind === "known-failure" : grant.kind === kind;
  const grant = grants.find((each) => isGranted(each) && reaches(each, file));
  if (grant) return { source: grant.source, words: grant.words };
  const words = wordsAskingFor(task, finding, carried?.includes(grantFor(finding) ?? ""));
  return words === undefined ? undefined : { source: "task", words };
}

/** An excused finding becomes `info` and says what excused it. One that stands says how to allow it. */
export function permit(permission: Permission, raised: RaisedFinding): Finding {
  const { subject: _subject, ...finding } = raised;
  const isRaised = finding.severity === "info" && hidesTheTask(permission.task, raised);
  if (finding.severity === "info" && !isRaised && finding.kind !== "known-failure") return finding;
  const excusedBy = excuseFor(permission, raised);
  if (excusedBy) return { ...finding, severity: "info", excusedBy };
  if (finding.kind === "known-failure") return finding;
  const allow = grantFor(finding);
  const raise = isRaised && {
    severity: "doubt" as const,
    message: `${finding.message} The task is to mend such complaints.`,
  };
  return { ...finding, ...raise, ...(allow && { allow }) };
}

const isOpen = ({ severity }: Finding): boolean => severity !== "info";

/** A check's result once permission is heard. A command that failed never becomes a pass: it only stops counting. */
export function permitResult(permission: Permission, result: OracleResult, isCommand: boolean): OracleResult {
  const findings = result.findings.map((finding) => permit(permission, finding));
  const excused = findings.filter(
    (finding, at) => !isOpen(finding) && result.findings[at]?.severity !== "info",
  ).length;
  if (excused === 0) return { ...result, findings };
  const detail = `${result.detail}; ${excused} allowed`;
  if (findings.some(({ severity }) => severity === "fault")) return { ...result, findings, detail };
  if (findings.some(isOpen))
    return {
      ...result,
      findings,
      detail,
      status: result.status === "failed" ? "inconclusive" : result.status,
    };
  const status = isCommand && result.status !== "passed" ? "skipped" : "passed";
  return { ...result, findings, detail, status, feedback: undefined };
}
