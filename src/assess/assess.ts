import type { Thresholds } from "../confidence/index.js";
import { CredenceError } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import type { Subject } from "../records/journal.js";
import type { Transcript } from "../transcript/events.js";
import type { Assessment } from "./types.js";

/** One of `file`, `text` and `transcript`. `text` is always prose: see `parseTranscript` for pasted content. */
export interface AssessInput {
  file?: string;
  text?: string;
  transcript?: Transcript;
  /** A unified diff of the work. */
  diff?: string;
  /** What was asked, where the transcript does not say. */
  task?: string;
}

export interface AssessOptions extends Subject {
  /** Where credence.yaml is looked for. Default: the current folder. */
  cwd?: string;
  /** In place of those in credence.yaml. */
  thresholds?: Thresholds;
  /** The journal: read for similar tasks, and written unless `record` is false. */
  db?: Queries;
  record?: boolean;
  /** The door, for the journal. */
  source?: string;
  /** Set by a caller whose own checks passed on this work. It does not change the score. */
  verified?: boolean;
  signal?: AbortSignal;
}

export async function assess(_input: AssessInput, _options: AssessOptions = {}): Promise<Assessment> {
  throw new CredenceError("internal", "not built yet");
}
