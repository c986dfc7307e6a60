export const HOST_NAMES = ["claude", "codex", "gemini", "cursor", "copilot"] as const;
export type HostName = (typeof HOST_NAMES)[number];

export function isHostName(name: unknown): name is HostName {
  return HOST_NAMES.includes(name as HostName);
}

/** One call of the hook, whichever host made it. */
export interface HookEvent {
  /** `reply` hands over the agent's words ahead of `stop`, where a host sends them apart. */
  kind: "prompt" | "reply" | "stop";
  host: HostName;
  session: string;
  /** Where the agent may be working, likeliest first. */
  folders: string[];
  turnId: string | null;
  transcript: string | null;
  prompt: string | null;
  message: string | null;
  /** `message` holds all that the agent has said in the turn, rejected claims included. */
  cumulative: boolean;
  /** The host says that this follows a block. Not every host gets that right. */
  continuing: boolean;
  /** The user or an error cut the turn short. */
  interrupted: boolean;
  /** The agent has stopped to wait for work in the background. */
  waiting: boolean;
  /** Differs between two events that are otherwise alike, where the host gives any such thing. */
  stamp: string | null;
}

/** An empty answer lets the agent go on in silence. */
export interface HookAnswer {
  /** Sends the agent back with this feedback. */
  block?: string;
  /** For the user. */
  notice?: string;
  /** For the agent, along with the prompt. */
  context?: string;
}
