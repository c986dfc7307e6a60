import { type ReactNode, useMemo } from "react";
import type { Verdict } from "../../src/library/verdict.js";
import { Diff, inPlainSight } from "./diff.js";
import { splitDiff } from "./diff-lines.js";
import { Evidence } from "./verdict.js";

/** A piece of work as it was judged: the evidence, what a failing command printed, and the diff. */
export function JudgedWork({ verdict, diff }: { verdict?: Verdict; diff?: string | null }): ReactNode {
  const files = useMemo(() => splitDiff(diff ?? ""), [diff]);
  const commandFailed = verdict?.checks.some(({ type, status }) => type === "command" && status === "failed");
  return (
    <>
      {verdict && <Evidence verdict={verdict} brief={inPlainSight(verdict.findings, files)} />}
      {files.length > 0 && <Diff files={files} findings={verdict?.findings ?? []} />}
      {verdict?.feedback && (
        <details open={commandFailed}>
          <summary>What the checks told the agent</summary>
          <pre className="card">{verdict.feedback}</pre>
        </details>
      )}
    </>
  );
}
