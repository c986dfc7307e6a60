export type TranscriptFormat =
  | "claude-code"
  | "codex"
  | "gemini-cli"
  | "opencode"
  | "aider"
  | "swe-agent"
  | "mini-swe-agent"
  | "atif"
  | "openai"
  | "anthropic"
  | "acp"
  | "text";

export interface MessageEvent {
  /** `thought` is the agent's reasoning. `notice` is the host's: hook feedback, an API error, a compaction. */
  kind: "user" | "agent" | "thought" | "notice";
  text: string;
}

/** `unknown` when the transcript holds no result, or does not say how the call ended. */
export type CallStatus = "ok" | "failed" | "unknown";

export interface CommandEvent {
  kind: "command";
  command: string;
  /** Long output keeps its start and its end. */
  output: string;
  /** That of the whole command line, which may hide the status of its parts. */
  status: CallStatus;
  /** The host kept only the start of the output. */
  cutOff?: true;
  /** Where the host saved the whole output. */
  outputFile?: string;
  /** Of a job in the background: the last step before it was seen to end, or null if it never was. */
  endedAfter?: number | null;
}

export interface EditEvent {
  kind: "edit";
  paths: string[];
  /** What was written, clipped. */
  text: string;
  output: string;
  status: CallStatus;
}

/** Any other call: a read, a search, a to-do list. */
export interface ToolEvent {
  kind: "tool";
  name: string;
  input: string;
  output: string;
  status: CallStatus;
}

export type CallEvent = CommandEvent | EditEvent | ToolEvent;

export type TranscriptEvent = (MessageEvent | CallEvent) & {
  /** From 1, in order of time. Signals and claims point at it. */
  step: number;
  /** Milliseconds since 1970, where the format has them. */
  at?: number;
  /** The same in every fork of the conversation that repeats this event, where the format has ids. */
  record?: string;
  /** Set on what a subagent said or did. */
  subagent?: true;
  /** On a branch that the user left. Only readers see such an event: it is dropped once its subagents' are known. */
  abandoned?: true;
};

export interface Transcript {
  format: TranscriptFormat;
  /** The branch that the user kept. Of a very long transcript only the start and the end are kept, and a warning says so. */
  events: TranscriptEvent[];
  warnings: string[];
  session: string | null;
  cwd: string | null;
  /** Each reply counts once, however many rows repeat it. Input includes cached tokens. */
  usage: { inputTokens: number; outputTokens: number } | null;
  /** Why the run ended early, if the host says that it did: an API error, a limit. */
  error: string | null;
  /** The final diff, where the transcript holds one. */
  diff: string | null;
  /** The agent's latest to-do list. */
  plan: string[];
}

/** The agent's last words. Empty if it has said nothing since the user's last prompt. */
export function finalMessage({ events }: Pick<Transcript, "events">): string {
  const last = events.findLast(({ kind, subagent }) => !subagent && (kind === "agent" || kind === "user"));
  return last?.kind === "agent" ? last.text : "";
}

/** What the user asked for: every prompt, in order. */
export function taskOf({ events }: Pick<Transcript, "events">): string {
  return events.flatMap((event) => (event.kind === "user" && !event.subagent ? event.text : [])).join("\n\n");
}
