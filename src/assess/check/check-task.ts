import type { Thresholds } from "../../confidence/index.js";
import { CredenceError } from "../../platform/errors.js";
import type { LanguageModel } from "../../platform/models/language-model.js";
import type { TaskCheck } from "../types.js";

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

export async function checkTask(_task: string, _options: CheckOptions = {}): Promise<TaskCheck> {
  throw new CredenceError("internal", "not built yet");
}
