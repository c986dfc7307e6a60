import { finalMessage, type Transcript, taskOf } from "../transcript/events.js";
import { activityOf } from "./activity.js";
import { proseOf } from "./claims.js";
import { readClosing } from "./final-message.js";
import type { Reading } from "./signals/index.js";

export function readingOf(transcript: Transcript, task: string = taskOf(transcript)): Reading {
  const messages = proseOf(transcript);
  const closing = finalMessage(transcript) ? messages.at(-1) : undefined;
  return {
    events: transcript.events,
    task,
    messages,
    closing,
    final: closing && readClosing(closing),
    activity: activityOf(transcript),
  };
}
