import { DEFAULT_THRESHOLDS, type Thresholds } from "../../confidence/index.js";
import { loadConfig } from "../../platform/config/config.js";
import { CredenceError } from "../../platform/errors.js";
import type { LanguageModel } from "../../platform/models/language-model.js";
import { traced } from "../../platform/tracing.js";
import type { TaskCheck } from "../types.js";
import { NO_PROJECT, type ProjectFacts, readProjectFacts } from "./project-facts.js";
import { findConcerns, summarise } from "./rules.js";
import { readTask } from "./task.js";

const MAX_TASK = 100_000;

export interface CheckOptions {
  /** The project to read. Default: the current folder. Null reads nothing from the disk. */
  cwd?: string | null;
  /** In place of those in credence.yaml. */
  thresholds?: Thresholds;
  /** In place of the model in credence.yaml. Null uses none. */
  model?: LanguageModel | null;
  /** Earlier prompts or the like, which may settle what the task leaves open. It is not itself judged. */
  context?: string;
  signal?: AbortSignal;
}

/** What checking needs from the disk. A batch or a plan reads it once. */
export interface Checker {
  thresholds: Thresholds;
  model: LanguageModel | null;
  project: ProjectFacts;
  signal?: AbortSignal;
}

export async function openChecker({
  cwd = process.cwd(),
  thresholds,
  model,
  signal,
}: CheckOptions): Promise<Checker> {
  const config = cwd !== null && (!thresholds || model === undefined) ? await loadConfig(cwd) : undefined;
  const configured =
    model === undefined && config?.model && cwd !== null
      ? (await import("../../agents/configured-model.js")).configuredModel(config, cwd)
      : undefined;
  return {
    thresholds: thresholds ?? config?.thresholds ?? DEFAULT_THRESHOLDS,
    model: model ?? configured ?? null,
    project: cwd === null ? NO_PROJECT : await readProjectFacts(cwd),
    signal,
  };
}

async function judge(
  { thresholds, model, project, signal }: Checker,
  text: string,
  context: string,
): Promise<TaskCheck> {
  if (text.trim() === "")
    throw new CredenceError("empty-input", "The task is empty. Say what is to be done.");
  const findings = findConcerns(readTask(text.slice(0, MAX_TASK), context.slice(-MAX_TASK), project));
  const added =
    model && (await (await import("./model-concerns.js")).askModel(model, text, findings, signal));
  const warnings = text.length > MAX_TASK ? ["Only the first 100,000 characters were read."] : [];
  return {
    ...summarise([...findings, ...(added?.findings ?? [])], thresholds),
    warnings: [...warnings, ...(added?.warnings ?? [])],
  };
}

export function checkWith(checker: Checker, task: string, context = ""): Promise<TaskCheck> {
  const result = ({ score, action, recommendation }: TaskCheck) => ({
    score,
    label: action,
    explanation: recommendation,
    task,
  });
  return traced({ kind: "assessment", name: "check", result }, () => judge(checker, task, context));
}

/** Looks for what would stop a capable person from starting a task without a question. */
export async function checkTask(task: string, options: CheckOptions = {}): Promise<TaskCheck> {
  return checkWith(await openChecker(options), task, options.context);
}
