/** `reply` hands over the agent's words ahead of `stop`, where a host sends them apart. */
export type EventKind = "prompt" | "edit" | "reply" | "stop";

/** One call of the hook, whichever host made it. */
export interface HookEvent {
  kind: EventKind;
  session: string | null;
  /** Where the agent may be working, likeliest first. */
  folders: string[];
  turnId: string | null;
  transcript: string | null;
  prompt: string | null;
  /** The host wrote this prompt, and not the user. */
  automatic: boolean;
  /** Each text that the agent gave to the tool which has just run: paths, commands and new content. */
  toolInput: string[];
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
  /** For the agent, along with the prompt or the tool's result. */
  context?: string;
}

export function mergeAnswers(answers: readonly HookAnswer[]): HookAnswer {
  const joined = (part: keyof HookAnswer): string | undefined =>
    answers.flatMap((answer) => answer[part] ?? []).join("\n\n") || undefined;
  return { block: joined("block"), notice: joined("notice"), context: joined("context") };
}
