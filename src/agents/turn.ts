import type { AgentSpec } from "../platform/config/settings/agents.js";
import type { ProcessResult } from "../platform/process.js";
import { maskSecrets } from "../platform/secrets.js";
import type { AgentReply, AgentRequest, Usage } from "./agent.js";

const DEFAULT_TURN_MS = 30 * 60_000;

/** What has been learnt of a turn from the agent's output so far. */
export interface Turn {
  text: string;
  session?: string;
  usage: Usage | null;
  /** Set by the event that closes the turn. An exit without one is a crash, whatever its code. */
  ending?: Pick<AgentReply, "status" | "error">;
}

export function turnTimeout(spec: AgentSpec, request: AgentRequest): number {
  return Math.min(spec.timeoutMs ?? DEFAULT_TURN_MS, request.timeoutMs ?? Number.POSITIVE_INFINITY);
}

export function turnEnvironment(spec: AgentSpec, request: AgentRequest): NodeJS.ProcessEnv {
  // CREDENCE_DRIVEN tells our own hook to stand aside: whoever drives the agent verifies its work.
  return { ...process.env, ...spec.env, ...request.env, PWD: request.cwd, CREDENCE_DRIVEN: "1" };
}

/** The commands that an agent may run: the checks, what the user allowed, and git's read-only views. */
export function allowedCommands(spec: AgentSpec, request: AgentRequest): string[] {
  if (request.access !== "edit") return [];
  const parts = [...(request.commands ?? []), ...(spec.allow ?? [])].flatMap((line) =>
    line.split(/&&|\|\||[;\n]/),
  );
  return [
    ...new Set([...parts.map((part) => part.trim()), "git status", "git diff", "git log", "git show"]),
  ].filter(Boolean);
}

/** Bypassing is the user's choice, and never applies to a reviewer. */
export function bypasses(spec: AgentSpec, request: AgentRequest): boolean {
  return spec.permissions === "bypass" && request.access === "edit";
}

function lastWords(text: string): string {
  return maskSecrets(text.trim().slice(-2000)).slice(-600);
}

/** Joins what the agent said with how its process ended. The clock and Ctrl-C overrule the agent. */
export function replyOf(
  turn: Turn,
  result: Pick<ProcessResult, "kind" | "exitCode" | "signal" | "stderr">,
): AgentReply {
  const { ending, ...said } = turn;
  if (result.kind === "timed-out") return { ...said, status: "timed-out", error: "It ran out of time." };
  if (result.kind === "cancelled") return { ...said, status: "cancelled", error: "Stopped." };
  if (result.kind === "not-started") return { ...said, status: "not-started", error: result.stderr };
  if (ending && ending.status !== "done")
    return { ...said, status: ending.status, error: lastWords(ending.error ?? "") };
  if (ending && result.exitCode === 0) return { ...said, status: "done" };
  const how = result.signal ? `was ended by ${result.signal}` : `exited with ${result.exitCode}`;
  return {
    ...said,
    status: "crashed",
    error: `It ${how}${ending ? "" : " before finishing"}. ${lastWords(result.stderr)}`.trim(),
  };
}
