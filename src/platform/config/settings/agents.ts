import * as z from "zod";
import { nonEmptyText, positiveInteger, shellCommand, textList } from "../fields.js";

export const BUILT_IN_DRIVERS = ["claude", "codex", "gemini", "opencode"] as const;

const webAddress = z.url({ protocol: /^https?$/, error: "must be an http or https address." });

/** A model behind the AI SDK. The key itself is never in a file: `apiKeyEnv` names its variable. */
export const modelSchema = z
  .strictObject({
    provider: z.enum(["anthropic", "openai-compatible"]),
    name: nonEmptyText,
    baseUrl: webAddress.optional(),
    apiKeyEnv: nonEmptyText.optional(),
  })
  .refine((model) => model.provider === "anthropic" || model.baseUrl, {
    message: "needs a baseUrl, such as http://localhost:11434/v1 for Ollama.",
  });

export type ModelSpec = z.infer<typeof modelSchema>;

/** The user's own agent as a model. `agent` is a built-in driver or an entry of `agents`. */
const agentModelSchema = z.strictObject({
  agent: nonEmptyText,
  /** The model that the agent should use. Default: its own choice. */
  name: nonEmptyText.optional(),
});

export const configuredModelSchema = z.union([modelSchema, agentModelSchema]);

export const agentSchema = z
  .strictObject({
    /** An agent CLI that Credence knows how to drive. */
    driver: z.enum(BUILT_IN_DRIVERS).optional(),
    /** Any shell command: prompt on stdin, reply on stdout. */
    command: shellCommand.optional(),
    /** A shell command that starts an Agent Client Protocol agent. */
    acp: nonEmptyText.optional(),
    /** With `driver`, the name of the model that it should use. Alone, a plain model. */
    model: z.union([nonEmptyText, modelSchema]).optional(),
    /** With `driver`, the program to run in place of the one on PATH. */
    program: nonEmptyText.optional(),
    args: z.array(z.coerce.string()).optional(),
    env: z.record(z.string(), z.coerce.string()).optional(),
    /** Commands that the agent may run besides the project's checks. */
    allow: textList.optional(),
    permissions: z.enum(["least", "bypass"]).optional(),
    timeoutMs: positiveInteger.optional(),
  })
  .refine(
    (agent) =>
      [agent.driver, agent.command, agent.acp, typeof agent.model === "object"].filter(Boolean).length === 1,
    {
      message: "needs exactly one of: driver, command, acp, or a model with its provider.",
    },
  );

export type AgentSpec = z.infer<typeof agentSchema>;

export const agentsSchema = z.record(z.string(), agentSchema);

/** How a new inbox item is announced. Each gets the item as JSON. */
export const notifySchema = z.strictObject({
  command: shellCommand.optional(),
  webhook: webAddress.optional(),
});

export type NotifySpec = z.infer<typeof notifySchema>;
