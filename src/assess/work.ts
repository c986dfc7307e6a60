import type { Transcript, TranscriptEvent } from "../transcript/events.js";
import { type Activity, activityOf, between } from "./activity/activity.js";
import type { KnownCheck } from "./activity/commands.js";
import { readClosing } from "./final-message.js";
import { Prose } from "./prose.js";
import { type Span, tasksOf, turnsOf } from "./turns.js";
import type { FinalMessage } from "./types.js";

/** A transcript, read once for all that looks at it. */
export interface Conversation {
  events: readonly TranscriptEvent[];
  /** The agent's own. */
  messages: readonly Prose[];
  activity: Activity;
  turns: readonly Span[];
}

/** The part of a conversation that belongs to one task. */
export interface Work extends Omit<Conversation, "turns"> {
  task: string;
  /** The message that ends the last turn of work. */
  closing: Prose | undefined;
  final: FinalMessage | undefined;
}

export function conversationOf(transcript: Transcript, known?: readonly KnownCheck[]): Conversation {
  const { events } = transcript;
  return {
    events,
    messages: events.flatMap((event) =>
      event.kind === "agent" && !event.subagent ? new Prose(event.text, event.step) : [],
    ),
    activity: activityOf(transcript, known),
    turns: turnsOf(events),
  };
}

/** By default, the last task. */
export function workOf(
  conversation: Conversation,
  span: Span | undefined = tasksOf(conversation.turns, conversation.activity).at(-1),
): Work {
  const { from = 0, to = 0, workEnd = 0, prompts = [] } = span ?? {};
  const within = ({ step }: { step: number }): boolean => from <= step && step <= to;
  const messages = conversation.messages.filter(within);
  const lastTurn = conversation.turns.find((turn) => turn.to === workEnd)?.from ?? from;
  const activity = between(conversation.activity, from, to);
  // What is said before further work is a remark in passing, even if the transcript ends there.
  const worked = [
    ...activity.edits.filter(({ matters }) => matters),
    ...activity.runs.filter(({ kind }) => kind === "tests"),
  ];
  const last = messages.findLast(({ step }) => lastTurn <= step && step <= workEnd);
  const closing = last && worked.some(({ step }) => step > last.step) ? undefined : last;
  return {
    events: conversation.events.filter(within),
    task: prompts.join("\n\n"),
    messages,
    closing,
    final: closing && readClosing(closing),
    activity,
  };
}
