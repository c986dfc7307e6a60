import { type ReactNode, useMemo } from "react";
import type { Verdict } from "../../src/library/verdict.js";
import type { Decision } from "../../src/server/schemas/records.js";
import { keyed, Section } from "../ui/parts.js";
import { Diff, inPlainSight } from "./diff.js";
import { splitDiff } from "./diff-lines.js";
import { Evidence } from "./verdict.js";

interface Props {
  verdict?: Verdict;
  diff?: string | null;
  excerpts?: Decision["excerpts"];
}

/** A piece of work as it was judged: the evidence, the failing tests, the diff, and what a failing command printed. */
export function JudgedWork({ verdict, diff, excerpts = [] }: Props): ReactNode {
  const files = useMemo(() => splitDiff(diff ?? ""), [diff]);
  const commandFailed = verdict?.checks.some(({ type, status }) => type === "command" && status === "failed");
  return (
    <>
      {verdict && <Evidence verdict={verdict} brief={inPlainSight(verdict.findings, files)} />}
      {keyed(excerpts).map(([key, { file, line, text }]) => (
        <Section key={key} title={`${file}, from line ${line}`} aside="not changed">
          <pre className="card">{text}</pre>
        </Section>
      ))}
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
