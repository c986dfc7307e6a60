import { count, type Fields, fields, isFields, records, string, textOf, tryJson } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";

function readAgentStep(log: Log, step: Fields): void {
  const message = textOf(step.message);
  const calls = records(step.tool_calls);
  // Terminus answers in JSON, which holds both its words and its commands.
  const reply = message.startsWith("{") ? tryJson(message) : undefined;
  log.say("thought", string(step.reasoning_content));
  if (isFields(reply) && Array.isArray(reply.commands)) {
    log.say("agent", `${string(reply.analysis)}\n${string(reply.plan)}`);
    const command = records(reply.commands)
      .map(({ keystrokes }) => string(keystrokes))
      .join("");
    if (command && calls.length === 0) log.call("", "shell", { command });
  } else log.say("agent", message);
  for (const call of calls)
    log.call(call.tool_call_id ?? call.id, call.function_name ?? call.name, call.arguments);
  const { prompt_tokens, completion_tokens } = fields(step.metrics);
  if (step.metrics) log.spend("", count(prompt_tokens), completion_tokens);
}

function readSteps(log: Log, steps: Fields[]): void {
  // Some writers put a result in a step of its own, before the step that holds its call.
  const early = new Map<string, Fields>();
  for (const step of steps) {
    const observation = fields(step.observation);
    const resultOf = step.source === "system" && /^Tool result for (\S+)$/.exec(string(step.message))?.[1];
    log.time(step.timestamp);
    if (resultOf) early.set(resultOf, observation);
    else if (step.source === "agent") readAgentStep(log, step);
    else log.say(step.source === "user" ? "user" : "notice", textOf(step.message));
    if (step.source !== "agent") continue;
    for (const result of records(observation.results))
      log.result(result.source_call_id, textOf(result.content));
  }
  for (const [id, { content, result }] of early) {
    log.result(id, textOf(content), fields(result).success === false ? "failed" : "unknown");
  }
}

/** Harbor's Agent Trajectory Interchange Format. */
export const atif: RecordFormat = {
  name: "atif",
  recognises: (document) =>
    Array.isArray(document.steps) &&
    (string(document.schema_version).startsWith("ATIF") ||
      records(document.steps).some((step) => step.source === "agent")),
  open: (log) => (document) => {
    log.place(document.session_id);
    readSteps(log, records(document.steps));
    log.subagent = true;
    for (const child of records(document.subagent_trajectories)) readSteps(log, records(child.steps));
    log.subagent = false;
  },
};
