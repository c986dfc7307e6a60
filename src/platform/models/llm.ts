import type { LanguageModel as SdkModel } from "ai";
import type { ModelSpec } from "../config/settings/agents.js";
import { messageOf } from "../errors.js";
import { maskSecrets } from "../secrets.js";
import type { Completion, CompletionRequest, LanguageModel } from "./language-model.js";
import { classifyProviderFailure } from "./provider-failure.js";

/** A server of the user's choosing gets a key only when the configuration names one. */
function keyVariable(spec: ModelSpec): string | undefined {
  return spec.apiKeyEnv ?? (spec.provider === "anthropic" ? "ANTHROPIC_API_KEY" : undefined);
}

/** Why the model cannot be called, or undefined. Sends nothing. */
export function modelObstacle(spec: ModelSpec): string | undefined {
  const variable = keyVariable(spec);
  return variable && !process.env[variable] ? `${spec.name} needs a key. Set ${variable}.` : undefined;
}

async function sdkModel(spec: ModelSpec): Promise<SdkModel> {
  const apiKey = process.env[keyVariable(spec) ?? ""];
  if (spec.provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ apiKey, baseURL: spec.baseUrl })(spec.name);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "local", apiKey, baseURL: spec.baseUrl ?? "" })(spec.name);
}

async function complete(spec: ModelSpec, request: CompletionRequest): Promise<Completion> {
  const obstacle = modelObstacle(spec);
  if (obstacle) return { status: "quota", error: obstacle };
  const { generateText, APICallError } = await import("ai");
  // The SDK's warnings would land in the middle of our JSON output.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const deadline = AbortSignal.timeout(request.timeoutMs ?? 120_000);
  try {
    const { text, usage, finishReason } = await generateText({
      model: await sdkModel(spec),
      system: request.system,
      prompt: request.prompt,
      maxOutputTokens: request.maxOutputTokens,
      maxRetries: 0,
      abortSignal: request.signal ? AbortSignal.any([request.signal, deadline]) : deadline,
    });
    const { inputTokens, outputTokens = 0 } = usage;
    return {
      status: "done",
      text,
      usage: inputTokens ? { inputTokens, outputTokens } : null,
      cutShort: finishReason === "length",
    };
  } catch (cause) {
    if (request.signal?.aborted) return { status: "cancelled", error: "Stopped." };
    if (deadline.aborted) return { status: "timed-out", error: `${spec.name} did not answer in time.` };
    const call = APICallError.isInstance(cause) ? cause : undefined;
    const status = classifyProviderFailure(
      `${messageOf(cause)} ${call?.responseBody ?? ""}`,
      call?.statusCode,
    );
    return { status, error: maskSecrets(`${spec.name}: ${messageOf(cause)}`) };
  }
}

/** A model behind the AI SDK, which is loaded at the first call. */
export function createLanguageModel(spec: ModelSpec): LanguageModel {
  return { name: spec.name, complete: (request) => complete(spec, request) };
}
