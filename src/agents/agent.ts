export interface Usage {
  /** Includes cached tokens. */
  inputTokens: number;
  outputTokens: number;
}

export interface AgentRequest {
  prompt: string;
  cwd: string;
  /** `read` is for reviewers and judges. With `none` a driver has no tools, and `cwd` must be a throwaway folder. */
  access: "none" | "read" | "edit";
  /** With no access, takes the place of a driver's own system prompt. */
  system?: string;
  /** Commands that the agent must be able to run: the project's checks. */
  commands?: readonly string[];
  /** From an earlier reply, to go on with that conversation. Opaque and storable. */
  session?: string;
  /** Extra variables for the agent's process. */
  env?: Readonly<Record<string, string>>;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** One line on what the agent is doing. */
  onActivity?: (line: string) => void;
}

export interface AgentReply {
  /**
   * - `done`: the turn ended. That says nothing about the work.
   * - `provider-error`: the model's service failed. Back off and ask again; it is not bad work.
   * - `quota`: the account is used up or refused, and asking again soon cannot help.
   * - `crashed`: the agent itself ended with an error.
   */
  status: "done" | "provider-error" | "quota" | "crashed" | "timed-out" | "cancelled" | "not-started";
  /** The agent's final message. */
  text: string;
  /** Why, unless `done`. */
  error?: string;
  /** Absent when the agent cannot resume: the next prompt must then stand alone. */
  session?: string;
  /** For this turn only. Null when the agent did not say, which is not the same as zero. */
  usage: Usage | null;
}

export interface Agent {
  /** Why the agent cannot start on this machine, or undefined if it can. Runs no turn. */
  obstacle(cwd: string): string | undefined;
  /** Runs one turn. Never throws. */
  run(request: AgentRequest): Promise<AgentReply>;
}
