import type { AgentSpec, ModelSpec } from "../platform/config/settings/agents.js";
import { createLanguageModel, modelObstacle } from "../platform/models/llm.js";
import type { Agent } from "./agent.js";
import { turnTimeout } from "./turn.js";

const MAX_OUTPUT_TOKENS = 4096;

/** A plain model as an agent. It has no tools, so it can review, judge and write text, but not edit files. */
export function modelAgent(model: ModelSpec, spec: AgentSpec): Agent {
  return {
    obstacle: () => modelObstacle(model),
    async run(request) {
      const completion = await createLanguageModel(model).complete({
        system: request.system,
        prompt: request.prompt,
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        timeoutMs: turnTimeout(spec, request),
        signal: request.signal,
      });
      if (completion.status !== "done") return { ...completion, text: "", usage: null };
      return { status: "done", text: completion.text, usage: completion.usage };
    },
  };
}
