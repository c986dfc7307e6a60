import { resolve } from "node:path";
import { type Config, configRoot } from "../platform/config/config.js";
import { type AgentSpec, BUILT_IN_DRIVERS } from "../platform/config/settings/agents.js";
import { CredenceError, messageOf } from "../platform/errors.js";
import type { Completion, CompletionRequest, LanguageModel } from "../platform/models/language-model.js";
import { createLanguageModel } from "../platform/models/llm.js";
import { temporaryFolder } from "../platform/temporary.js";
import { createAgent, resolveAgent } from "./drivers.js";

/** On top of the caller's time limit, which is meant for a model that is already running. */
const START_MS = 30_000;

async function complete(spec: AgentSpec, project: string, request: CompletionRequest): Promise<Completion> {
  const { system, prompt, signal, timeoutMs = 120_000 } = request;
  const agent = createAgent(spec);
  const obstacle = agent.obstacle(project);
  if (obstacle) return { status: "quota", error: obstacle };
  // In an empty folder a driver finds none of the project's instructions, hooks or files.
  const empty = spec.driver ? temporaryFolder("credence-model") : undefined;
  try {
    const {
      status,
      text,
      usage,
      error = "",
    } = await agent.run({
      // Only a driver has a system prompt. The heading keeps a leading slash from being read as a command.
      prompt: `${spec.driver ? "Request:" : (system ?? "")}\n\n${prompt}`.trimStart(),
      system,
      cwd: empty?.path ?? project,
      access: "none",
      timeoutMs: timeoutMs + START_MS,
      signal,
    });
    if (status === "done") return { status, text, usage, cutShort: false };
    return { status: status === "crashed" || status === "not-started" ? "provider-error" : status, error };
  } finally {
    await empty?.remove();
  }
}

/**
 * The model that `model` names, or undefined if there is none. `cwd` is any folder of the project.
 * Throws `bad-config` for an agent that is not defined.
 */
export function configuredModel(
  { model, agents }: Pick<Config, "model" | "agents">,
  cwd: string,
): LanguageModel | undefined {
  if (!model || !("agent" in model)) return model && createLanguageModel(model);
  const named = resolveAgent(model.agent, agents);
  if (!named) {
    const known = [...new Set([...Object.keys(agents), ...BUILT_IN_DRIVERS])].join(", ");
    throw new CredenceError(
      "bad-config",
      `model.agent is "${model.agent}", which is not an agent. Name one of ${known}, or define it under \`agents\`.`,
    );
  }
  if (typeof named.model === "object") return createLanguageModel(named.model);
  const root = configRoot(cwd);
  const program = named.program?.includes("/") ? resolve(root, named.program) : named.program;
  const spec = { ...named, program, model: model.name ?? named.model };
  return {
    name: model.agent,
    complete: (request) =>
      complete(spec, root, request).catch((error) => ({ status: "provider-error", error: messageOf(error) })),
  };
}
