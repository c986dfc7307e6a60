import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModel as SdkModel } from "ai";
import type { ModelSpec } from "../config/settings/agents.js";
import { messageOf } from "../errors.js";
import { maskSecrets } from "../secrets.js";
import { withoutThinking } from "./json-reply.js";
import type { Completion, CompletionRequest, LanguageModel } from "./language-model.js";
import { classifyProviderFailure } from "./provider-failure.js";

const THINKING_TOKENS = 8192;
const MAX_WAITS = 3;

/** A server of the user's choosing gets a key only when the configuration names one. */
function keyVariable(spec: ModelSpec): string | undefined {
  return spec.apiKeyEnv ?? (spec.provider === "anthropic" ? "ANTHROPIC_API_KEY" : undefined);
}

/** Why the model cannot be called, or undefined. Sends nothing. */
export function modelObstacle(spec: ModelSpec): string | undefined {
  const variable = keyVariable(spec);
  return variable && !process.env[variable] ? `${spec.name} needs a key. Set ${variable}.` : undefined;
}

/** What a model has shown of its ways, so that later requests do not find out again. */
interface Habits {
  /** It spends tokens on thinking before it answers. */
  thinks: boolean;
  /** It refuses `max_tokens`, as OpenAI's reasoning models do. */
  wantsCompletionTokens: boolean;
}

async function sdkModel(spec: ModelSpec, habits: Habits): Promise<SdkModel> {
  const apiKey = process.env[keyVariable(spec) ?? ""];
  if (spec.provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ apiKey, baseURL: spec.baseUrl })(spec.name);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    name: "local",
    apiKey,
    baseURL: spec.baseUrl ?? "",
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [habits.wantsCompletionTokens ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
  })(spec.name);
}

/** How long a refusal asks us to wait. `Retry-After` holds seconds or a date. */
function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const value = headers["retry-after"];
  const ms = Number(headers["retry-after-ms"]) || Number(value) * 1000;
  const wait = Number.isNaN(ms) ? Date.parse(value ?? "") - Date.now() : ms;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** One request. A refusal costs nothing, so one that says how to do better is followed. */
async function send(
  spec: ModelSpec,
  habits: Habits,
  request: CompletionRequest,
  deadline: number,
): Promise<Completion> {
  const { generateText, APICallError } = await import("ai");
  // The SDK's warnings would land in the middle of our JSON output.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const timeout = AbortSignal.timeout(Math.max(0, Math.ceil(deadline - Date.now())));
  const abortSignal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
  for (let refusals = 0; ; refusals++) {
    try {
      const { system, prompt, maxOutputTokens } = request;
      const model = await sdkModel(spec, habits);
      const result = await generateText({
        model,
        system,
        prompt,
        maxOutputTokens,
        maxRetries: 0,
        abortSignal,
      });
      const { text, usage, reasoningText } = result;
      const { inputTokens, outputTokens = 0 } = usage;
      const cutShort = result.finishReason === "length";
      const thought =
        reasoningText || usage.outputTokenDetails.reasoningTokens || withoutThinking(text) !== text;
      if (thought || (cutShort && !text.trim())) habits.thinks = true;
      return { status: "done", text, usage: inputTokens ? { inputTokens, outputTokens } : null, cutShort };
    } catch (cause) {
      if (request.signal?.aborted) return { status: "cancelled", error: "Stopped." };
      if (timeout.aborted) return { status: "timed-out", error: `${spec.name} did not answer in time.` };
      const { statusCode, responseBody = "", responseHeaders } = APICallError.isInstance(cause) ? cause : {};
      if (
        statusCode === 400 &&
        !habits.wantsCompletionTokens &&
        responseBody.includes("max_completion_tokens")
      ) {
        habits.wantsCompletionTokens = true;
        continue;
      }
      const status = classifyProviderFailure(`${messageOf(cause)} ${responseBody}`, statusCode);
      const wait = status === "provider-error" ? retryAfterMs(responseHeaders) : undefined;
      if (wait === undefined || refusals >= MAX_WAITS || Date.now() + wait >= deadline) {
        const advice =
          statusCode === 404 ? " Check the model's name and baseUrl: old models are retired." : "";
        return { status, error: maskSecrets(`${spec.name}: ${messageOf(cause)}${advice}`) };
      }
      await sleep(wait, undefined, { signal: abortSignal }).catch(() => {});
    }
  }
}

async function complete(spec: ModelSpec, habits: Habits, request: CompletionRequest): Promise<Completion> {
  const obstacle = modelObstacle(spec);
  if (obstacle) return { status: "quota", error: obstacle };
  const deadline = Date.now() + (request.timeoutMs ?? 120_000);
  const ask = (spare: number): Promise<Completion> => {
    const maxOutputTokens =
      request.maxOutputTokens + Math.floor(Math.min(THINKING_TOKENS, Math.max(0, spare)));
    return send(spec, habits, { ...request, maxOutputTokens }, deadline);
  };
  const { spareTokens = Number.POSITIVE_INFINITY } = request;
  if (habits.thinks) return ask(spareTokens);
  // A server with a small context refuses a large cap, so room to think is given only once it is needed.
  const first = await ask(0);
  if (first.status !== "done" || !first.cutShort || !habits.thinks || !first.usage) return first;
  const { inputTokens, outputTokens } = first.usage;
  if (spareTokens <= inputTokens + outputTokens) return first;
  const second = await ask(spareTokens - inputTokens - outputTokens);
  if (second.status !== "done") return second;
  const usage = {
    inputTokens: inputTokens + (second.usage?.inputTokens ?? inputTokens),
    outputTokens: outputTokens + (second.usage?.outputTokens ?? 0),
  };
  return { ...second, usage };
}

/** A model behind the AI SDK, which is loaded at the first call. */
export function createLanguageModel(spec: ModelSpec): LanguageModel {
  const habits = { thinks: false, wantsCompletionTokens: false };
  return { name: spec.name, complete: (request) => complete(spec, habits, request) };
}
