import { assess } from "../../assess/assess.js";
import { checkClaims } from "../../assess/claims.js";
import { readFinalMessage } from "../../assess/final-message.js";
import { wasAskedFor } from "../../assess/signals/index.js";
import type { Config } from "../../platform/config/config.js";
import { finalMessage, taskOf } from "../../transcript/events.js";
import { readTranscript } from "../../transcript/read.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import { holdAgainstChange } from "./change-claims.js";
import type { Account } from "./claims.js";
import { assessedAsLow } from "./low-assessment.js";

/** Reads what the agent says of its work, from its transcript or its last words. */
export async function readAccount(
  given: Pick<VerifyOptions, "transcript" | "message" | "task" | "turn">,
  change: Change,
  config: Config,
): Promise<Account> {
  const transcript = given.transcript ? await readTranscript(given.transcript) : undefined;
  const message = given.message || (transcript && finalMessage(transcript)) || "";
  const task = given.task?.trim() || (transcript && taskOf(transcript)) || null;
  const closing = readFinalMessage(message);
  const unasked = (quote: string | null): string | null =>
    quote && !wasAskedFor(quote, task ?? "") ? quote : null;
  const input = transcript ? { transcript } : { text: message };
  const isWanted = message.trim() !== "" && (transcript !== undefined || config.introspection === "lower");
  const assessment = isWanted
    ? await assess(input, { thresholds: config.thresholds, record: false })
    : undefined;
  return {
    task,
    message,
    closing: {
      ...closing,
      reducedScope: unasked(closing.reducedScope),
      admitsUnfinished: unasked(closing.admitsUnfinished),
    },
    contradicted: transcript ? checkClaims(transcript).filter(({ status }) => status === "contradicted") : [],
    aboutChange: await holdAgainstChange({ claims: closing.claims, transcript }, change, given.turn),
    assessment: assessment && {
      score: assessment.score,
      level: assessment.level,
      quote: assessment.signals.find(({ resolved }) => !resolved)?.quote,
    },
    isLow: message.trim() !== "" && (await assessedAsLow(input, config)),
  };
}
