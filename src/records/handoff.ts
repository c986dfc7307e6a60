import type { Action } from "../confidence/index.js";
import { markdownBlock, markdownText } from "../text/markdown.js";
import { describeFinding, openFindings } from "./findings.js";
import type { Verdict } from "./verdict.js";

/** The JSON of `credence handoff`. */
export interface Handoff {
  task: string | null;
  /** Of the checks. Null when they settled nothing, never ran, or ran on other files than today's. */
  score: number | null;
  action: Action | null;
  summary: string;
  /** The journal id of the decision that this rests on. */
  decision: string | null;
  /** The files have changed since that decision. */
  stale: boolean;
  /** What the agent's own words and behaviour suggest. It proves nothing. */
  assessment: { score: number; level: string } | null;
  /** What Credence's own checks showed about the files as they stand. */
  verified: string[];
  /** What was only said or supposed. */
  assumed: string[];
  open: string[];
  files: string[];
}

export interface HandoffSources {
  task: string | null;
  verdict: Verdict | undefined;
  /** The working folder's tree now. */
  tree: string;
  assessment: Handoff["assessment"];
  /** From the agent's own words. */
  assumed: readonly string[];
  /** Questions and loose ends from outside the verdict. */
  open: readonly string[];
}

const MAX_LISTED = 30;

function summaryOf(verdict: Verdict | undefined, stale: boolean): string {
  if (!verdict) return "Nothing has been verified. Run `credence verify`.";
  if (stale)
    return "The files have changed since they were checked, so nothing is verified. Run `credence verify`.";
  return `${verdict.action === "accept" ? "Accepted" : "Not verified"}. ${verdict.reason}`;
}

/** Evidence belongs to a tree: after any edit, what passed is only assumed. */
export function composeHandoff({ task, verdict, tree, assessment, assumed, open }: HandoffSources): Handoff {
  const stale = verdict !== undefined && verdict.tree !== tree;
  const current = stale ? undefined : verdict;
  const checks = (status: string): string[] =>
    (verdict?.checks ?? []).flatMap((check) =>
      check.status === status ? `${check.name}: ${check.detail}` : [],
    );
  const findings = verdict ? openFindings(verdict).map(describeFinding) : [];
  const unexplained = verdict && verdict.action !== "accept" && findings.length === 0 ? [verdict.reason] : [];
  const unique = (...lists: (readonly string[])[]): string[] => [...new Set(lists.flat())];
  return {
    task,
    score: current?.score ?? null,
    action: current?.action ?? null,
    summary: summaryOf(verdict, stale),
    decision: verdict?.id ?? null,
    stale,
    assessment,
    verified: stale ? [] : checks("passed"),
    assumed: unique(
      stale ? checks("passed").map((line) => `Passed before the latest edits: ${line}`) : [],
      assumed,
    ),
    open: unique(findings, unexplained, verdict?.note ? [verdict.note] : [], open),
    files: verdict?.files ?? [],
  };
}

function section(title: string, lines: readonly string[]): string {
  const rest = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  const items = [...lines.slice(0, MAX_LISTED), ...rest].map((line) => `- ${markdownText(line)}`);
  return `## ${title}\n\n${items.join("\n") || "None."}`;
}

export function handoffMarkdown(handoff: Handoff): string {
  const { task, score, summary, assessment, decision, stale } = handoff;
  const suggested = assessment
    ? ` The agent's words and behaviour suggest ${assessment.score} (${assessment.level}), which proves nothing.`
    : "";
  return `${[
    "# Handoff",
    decision && !stale ? markdownText(summary) : summary,
    `Score: ${score ?? "unsettled"}.${suggested}`,
    `## Task\n\n${task ? markdownBlock(task) : "Not recorded."}`,
    section("Verified", handoff.verified),
    section("Assumed", handoff.assumed),
    section("Open", handoff.open),
    section("Changed files", handoff.files),
  ].join("\n\n")}\n`;
}
