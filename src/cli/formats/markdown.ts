import { shellQuote } from "../../platform/process.js";
import { allowArguments, describeFinding } from "../../records/findings.js";
import { shownAndNote } from "../../records/shown.js";
import type { Finding, Verdict } from "../../records/verdict.js";
import { markdownBlock, markdownText } from "../../text/markdown.js";

export const HEADLINES: Readonly<Record<Verdict["action"], string>> = {
  accept: "Accepted",
  retry: "Not done",
  escalate: "Needs a person",
};

// These keep a report within the size of a pull request comment.
const MAX_ROWS = 40;
const MAX_CELL = 300;
const MAX_FEEDBACK = 12_000;

function cell(text: string): string {
  return markdownText(text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text);
}

function capped(rows: readonly string[]): string {
  const rest = rows.length - MAX_ROWS;
  return rows.slice(0, MAX_ROWS).join("\n") + (rest > 0 ? `\n\n…and ${rest} more.` : "");
}

function findingRow(finding: Finding): string {
  const cleared = finding.clearedBy ? ` (cleared by ${cell(finding.clearedBy)})` : "";
  return `- **${finding.severity}** ${cell(describeFinding(finding))}${cleared}`;
}

export function toMarkdown(verdict: Verdict): string {
  const checks = verdict.checks.map(
    ({ name, status, detail }) => `| ${cell(name)} | ${status} | ${cell(detail)} |`,
  );
  const findings = ["fault", "doubt", "info"].flatMap((level) =>
    verdict.findings.filter(({ severity }) => severity === level),
  );
  const allows = allowArguments(verdict);
  const parts = [
    `## Credence: ${HEADLINES[verdict.action]}`,
    markdownText(verdict.reason),
    ...shownAndNote(verdict).map(markdownText),
    checks.length > 0 && `| Check | Status | Detail |\n| --- | --- | --- |\n${capped(checks)}`,
    findings.length > 0 && `### Findings\n\n${capped(findings.map(findingRow))}`,
    allows.length > 0 &&
      `### If that was meant\n\nGive \`verify\` these, or list them under \`allow\` in credence.yaml on the base branch.\n\n${markdownBlock(allows.map((grant) => `--allow ${shellQuote(grant)}`).join("\n"))}`,
    verdict.feedback &&
      `### Feedback for the agent\n\n${markdownBlock(verdict.feedback.slice(0, MAX_FEEDBACK))}`,
    `Action: ${verdict.action}. Score: ${verdict.score ?? "unsettled"}. Tree ${verdict.tree.slice(0, 12)} against ${verdict.base.slice(0, 12)}.`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
