import type { Check } from "../../platform/config/check.js";
import type { Assignment } from "./job.js";

const MAX_QUOTED_CHARS = 4000;

/** The shell commands among the checks, which an agent must be able to run. */
export function commandsOf(checks: readonly Check[]): string[] {
  return checks.flatMap((check) => (check.type === "command" && check.enabled !== false ? check.run : []));
}

function quoted(text: string): string {
  return text.slice(-MAX_QUOTED_CHARS).replace(/^/gm, "> ");
}

function handoff({ holder, tried, text, judgement }: Assignment): string[] {
  const from = tried.findLast((attempt) => attempt.who !== holder.name);
  if (!from) return [];
  const attempts = tried.map(({ who, attempt, summary }) => `- ${who}, attempt ${attempt}: ${summary}`);
  const isNew = tried.at(-1) === from;
  return [
    `This task was escalated to you from ${from.who}. The work so far is in this folder. What was tried:\n${attempts.join("\n")}`,
    isNew ? (judgement?.handoff ?? "") : "",
    isNew && text ? `Their last words, which nobody has verified:\n${quoted(text)}` : "",
  ];
}

/** Each prompt stands alone, because the turn may fall to an agent that remembers nothing. */
export function promptFor(assignment: Assignment, checks: readonly Check[]): string {
  const { holder, job, judgement, guidance } = assignment;
  const commands = commandsOf(checks).map((command) => `- ${command}`);
  const parts = [
    holder.brief,
    job.task,
    ...handoff(assignment),
    judgement ? `The work in this folder was not accepted.\n${judgement.feedback || judgement.reason}` : "",
    ...guidance.map((text) => `A person has looked at it, and says:\n${text}`),
    commands.length > 0 ? `Any change that you make here is then checked with:\n${commands.join("\n")}` : "",
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** The first line of a text, short enough for a commit's subject or a row of a table. */
export function titleOf(text: string, width = 72): string {
  const [line = ""] = text.trim().split("\n", 1);
  return line.length > width ? `${line.slice(0, width - 1).trimEnd()}…` : line.trim();
}
