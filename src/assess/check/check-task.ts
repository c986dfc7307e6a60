import { DEFAULT_THRESHOLDS, type Thresholds } from "../../confidence/index.js";
import { loadConfig } from "../../platform/config/config.js";
import { CredenceError } from "../../platform/errors.js";
import type { LanguageModel } from "../../platform/models/language-model.js";
import type { Queries } from "../../platform/store/database.js";
import { traced } from "../../platform/tracing.js";
import { MAX_TASK_CHARS } from "../../text/task.js";
import { describeHistory, ENOUGH_HISTORY, historyOf } from "../history.js";
import type { TaskCheck } from "../types.js";
import { conflicts } from "./conflicts.js";
import { lookUpNames } from "./lookups.js";
import { lookUpChoices } from "./open-choices.js";
import { NO_PROJECT, type Project, readProject } from "./project.js";
import { lookUpReach } from "./reach.js";
import { type Lookup, readRequest } from "./request.js";
import { riskyOperations } from "./risks.js";
import { scoreAfter, summarise } from "./summary.js";
import { measureWording, weighWording } from "./wording.js";

const MAX_CONTEXT = 100_000;

export interface CheckOptions {
  /** The project to read. Default: the current folder. Null reads nothing from the disk. */
  cwd?: string | null;
  /** In place of those in credence.yaml. */
  thresholds?: Thresholds;
  /** In place of the model in credence.yaml. Null uses none. */
  model?: LanguageModel | null;
  /** Earlier prompts or the like, which may settle what the task leaves open. It is not itself judged. */
  context?: string;
  /** The journal, for how similar tasks went. */
  db?: Queries;
  signal?: AbortSignal;
}

/** What checking needs from the disk. A batch or a plan reads it once. */
export interface Checker {
  thresholds: Thresholds;
  model: LanguageModel | null;
  project: Project;
  db?: Queries;
  signal?: AbortSignal;
}

export async function openChecker({
  cwd = process.cwd(),
  thresholds,
  model,
  db,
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
    project: cwd === null ? NO_PROJECT : await readProject(cwd, signal),
    db,
    signal,
  };
}

async function lookUpHistory(task: string, db?: Queries): Promise<Lookup[]> {
  const history = db && (await historyOf(db, task));
  if (!history || history.similar < ENOUGH_HISTORY) return [];
  const [text, rate] = [describeHistory(history), history.succeeded / history.similar];
  const question = "What went wrong before, and what should the agent do differently?";
  return [
    rate < 0.5
      ? { kind: "history", text, score: 0.55 + 0.4 * rate, question, topic: "what went wrong before" }
      : { fact: text },
  ];
}

async function judge(
  { thresholds, model, project, db, signal }: Checker,
  text: string,
  context: string,
): Promise<TaskCheck> {
  if (text.trim() === "")
    throw new CredenceError("empty-input", "The task is empty. Say what is to be done.");
  const request = readRequest(text, context.slice(-MAX_CONTEXT));
  const wording = weighWording(measureWording(request));
  const names = await lookUpNames(request, project);
  const lookups = [
    ...riskyOperations(request),
    ...conflicts(request),
    ...names.lookups,
    ...(await lookUpChoices(request, project)),
    ...(request.wantsChange ? await lookUpReach(names.targets, project) : []),
    ...(await lookUpHistory(text, db)),
  ];
  const facts = lookups.flatMap((lookup) => ("fact" in lookup ? lookup.fact : []));
  const found = lookups.filter((lookup) => "kind" in lookup);
  const asked =
    model &&
    (await (
      await import("./model-concerns.js")
    ).askModel(model, text, [...wording.findings, ...found], facts, signal));
  const findings = [...found, ...(asked?.findings ?? [])];
  const warnings = text.length > MAX_TASK_CHARS ? ["Only the start and the end of the task were read."] : [];
  return {
    ...summarise(scoreAfter(wording.clarity, findings), [...wording.findings, ...findings], thresholds),
    facts,
    warnings: [...warnings, ...(asked?.warnings ?? [])],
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
