import { CredenceError } from "../platform/errors.js";
import { guard } from "./guard.js";
import type { GuardCheck, Guarded, GuardPolicy } from "./types.js";

// The little of the AI SDK's language model interface (version 3) that the middleware relies on.
interface Part {
  type: string;
}
interface Params {
  prompt: unknown[];
  abortSignal?: AbortSignal;
}
interface Ending {
  usage?: unknown;
  providerMetadata?: object;
}
type Generated = Ending & { content: Part[] };
type Streamed = { stream: ReadableStream<Part> };
type GenerateCall<P, R> = { params: P; model: { doGenerate(params: P): PromiseLike<R> } };
type StreamCall<P, R> = { params: P; model: { doStream(params: P): PromiseLike<R> } };

export interface GuardMiddleware {
  readonly specificationVersion: "v3";
  wrapGenerate<P extends Params, R extends Generated>(call: GenerateCall<P, R>): Promise<R>;
  wrapStream<P extends Params, R extends Streamed>(call: StreamCall<P, R>): Promise<R>;
}

export interface MiddlewarePolicy extends Omit<GuardPolicy<never, string>, "revise" | "signal"> {
  /** What becomes of an answer that was not accepted. Default `throw`, with the code `escalated`. */
  onEscalate?: "throw" | "return";
}

interface Reply<R> {
  result: R;
  parts: Part[];
  ending: Ending;
}

/** Leaves the guard from inside: a step that calls tools, or that broke off, is passed on unjudged. */
class NoAnswer<R> {
  constructor(readonly reply: Reply<R>) {}
}

function textOf(parts: readonly Part[]): string {
  return parts
    .map((part) =>
      part.type === "text" && "text" in part
        ? part.text
        : part.type === "text-delta" && "delta" in part
          ? part.delta
          : "",
    )
    .join("");
}

/** Adds up token counts, however they are nested. */
function addUsage(a: unknown, b: unknown): unknown {
  if (typeof a === "number" && typeof b === "number") return a + b;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return b ?? a;
  const [first, second] = [a, b] as Record<string, unknown>[];
  return Object.fromEntries(
    Object.keys({ ...a, ...b }).map((key) => [
      key,
      key === "raw" ? second?.raw : addUsage(first?.[key], second?.[key]),
    ]),
  );
}

async function converse<P extends Params, R>(
  params: P,
  ask: (params: P) => Promise<Reply<R>>,
  checks: readonly GuardCheck<string>[],
  policy: MiddlewarePolicy,
): Promise<Reply<R>> {
  const replies: Reply<R>[] = [];
  const withSpend = (reply: Reply<R>, judged?: Guarded<string>): Reply<R> => {
    const credence = judged && {
      action: judged.action,
      score: judged.confidence,
      reason: judged.reason,
      feedback: judged.feedback,
      attempts: judged.attempts,
    };
    const providerMetadata = credence
      ? { ...reply.ending.providerMetadata, credence }
      : reply.ending.providerMetadata;
    return {
      ...reply,
      ending: { usage: replies.map(({ ending }) => ending.usage).reduce(addUsage), providerMetadata },
    };
  };
  const answer = async (asked: P): Promise<string> => {
    const reply = await ask(asked);
    replies.push(reply);
    if (
      reply.parts.some(
        (part) =>
          part.type === "error" ||
          (part.type === "tool-call" && !("providerExecuted" in part && part.providerExecuted)),
      )
    )
      throw new NoAnswer(reply);
    return textOf(reply.parts);
  };
  const revise = ([asked]: [P], feedback: string, text: string): [P] => {
    const say = (role: string, words: string): unknown => ({
      role,
      content: [{ type: "text", text: words }],
    });
    const retry = say(
      "user",
      `That answer did not pass these checks:\n${feedback}\nAnswer again, with that put right.`,
    );
    return [{ ...asked, prompt: [...asked.prompt, say("assistant", text || "(no answer)"), retry] }];
  };
  try {
    const judged = await guard(answer, checks, { ...policy, revise, signal: params.abortSignal })(params);
    if (judged.action === "accept" || policy.onEscalate === "return")
      return withSpend(replies.at(-1) as Reply<R>, judged);
    throw new CredenceError(
      "escalated",
      `The model's answer was not accepted: ${judged.reason}.\n${judged.feedback}`.trim(),
      { cause: judged },
    );
  } catch (thrown) {
    if (thrown instanceof NoAnswer) return withSpend(thrown.reply);
    throw thrown;
  }
}

/**
 * `guard` as middleware for the Vercel AI SDK's `wrapLanguageModel`. The checks get the answer's text, and
 * the model gets their feedback. A stream is held back until its text has been judged.
 */
export function guardMiddleware(
  checks: readonly GuardCheck<string>[],
  policy: MiddlewarePolicy = {},
): GuardMiddleware {
  return {
    specificationVersion: "v3",
    async wrapGenerate<P extends Params, R extends Generated>({
      params,
      model,
    }: GenerateCall<P, R>): Promise<R> {
      const ask = async (asked: P): Promise<Reply<R>> => {
        const result = await model.doGenerate(asked);
        return { result, parts: result.content, ending: result };
      };
      const { result, ending } = await converse(params, ask, checks, policy);
      return { ...result, ...ending };
    },
    async wrapStream<P extends Params, R extends Streamed>({ params, model }: StreamCall<P, R>): Promise<R> {
      const ask = async (asked: P): Promise<Reply<R>> => {
        const result = await model.doStream(asked);
        const parts: Part[] = [];
        for await (const part of result.stream) parts.push(part);
        return { result, parts, ending: (parts.find(({ type }) => type === "finish") ?? {}) as Ending };
      };
      const { result, parts, ending } = await converse(params, ask, checks, policy);
      const stream = new ReadableStream<Part>({
        start(controller) {
          for (const part of parts)
            controller.enqueue(part.type === "finish" ? { ...part, ...ending } : part);
          controller.close();
        },
      });
      return { ...result, stream };
    },
  };
}
