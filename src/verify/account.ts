import { assess } from "../assess/assess.js";
import { checkClaims } from "../assess/claims.js";
import { readFinalMessage } from "../assess/final-message.js";
import type { Config } from "../platform/config/config.js";
import { finalMessage, taskOf } from "../transcript/events.js";
import { readTranscript } from "../transcript/read.js";
import type { Account } from "./claims.js";
import { assessedAsLow } from "./guard-signal.js";

/** Reads what the agent says of its work, from its transcript or its last words. */
export async function readAccount(
  path: string | null,
  said: string | null,
  config: Config,
): Promise<Account> {
  const transcript = path ? await readTranscript(path) : undefined;
  const message = said ?? (transcript && finalMessage(transcript)) ?? "";
  const input = transcript ? { transcript } : { text: message };
  const isWanted = message.trim() !== "" && (transcript !== undefined || config.introspection === "lower");
  const assessment = isWanted
    ? await assess(input, { thresholds: config.thresholds, record: false })
    : undefined;
  return {
    task: (transcript && taskOf(transcript)) || null,
    message,
    closing: readFinalMessage(message),
    contradicted: transcript ? checkClaims(transcript).filter(({ status }) => status === "contradicted") : [],
    assessment: assessment && {
      score: assessment.score,
      level: assessment.level,
      quote: assessment.signals.find(({ resolved }) => !resolved)?.quote,
    },
    isLow: message.trim() !== "" && (await assessedAsLow(input, config)),
  };
}
