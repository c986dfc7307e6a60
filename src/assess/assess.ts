import type { Thresholds } from "../confidence/index.js";
import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import type { Queries } from "../platform/store/database.js";
import { traced } from "../platform/tracing.js";
import { appendEntry, type Subject } from "../records/journal.js";
import { finalMessage, type Transcript, taskOf } from "../transcript/events.js";
import { clip } from "../transcript/fields.js";
import { proseTranscript, readTranscript } from "../transcript/read.js";
import { excerptOf } from "./excerpt.js";
import { historyOf } from "./history.js";
import { observe, scoreObservations } from "./score.js";
import { getThresholds } from "./thresholds.js";
import type { Assessment, AssessmentRecord } from "./types.js";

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

async function transcriptOf(
  { file, text, transcript }: AssessInput,
  signal?: AbortSignal,
): Promise<Transcript> {
  if ([file, text, transcript].filter((given) => given !== undefined).length !== 1) {
    throw new CredenceError("bad-input", "Give one thing to assess: either a file or some text.");
  }
  if (text?.trim() === "")
    throw new CredenceError("empty-input", "The text is empty. Give what the agent said.");
  return transcript ?? (file === undefined ? proseTranscript(text ?? "") : readTranscript(file, { signal }));
}

async function run(input: AssessInput, options: AssessOptions): Promise<Assessment> {
  const { db, project, agent, lookup, source = "assess" } = options;
  const thresholds = options.thresholds ?? (await getThresholds(options.cwd ?? process.cwd()));
  const transcript = await transcriptOf(input, options.signal);
  const { format, events } = transcript;
  const task = input.task ?? taskOf(transcript);
  const history = db ? await historyOf(db, task || finalMessage(transcript)) : { similar: 0, succeeded: 0 };
  const scored = scoreObservations(observe(transcript, { task, diff: input.diff }), { thresholds, history });
  const assessment = { id: newId("asm"), format, verified: options.verified === true, ...scored };
  if (db && options.record !== false) {
    const body: AssessmentRecord = {
      assessment,
      source,
      task: clip(task, 4000) || null,
      file: input.file ?? null,
      excerpt: excerptOf(events, assessment),
      steps: events.at(-1)?.step ?? 0,
    };
    const subject = { project, agent, lookup, run: options.run ?? transcript.session };
    await appendEntry(db, { id: assessment.id, kind: "assessment", ...subject, body });
  }
  return assessment;
}

/** Scores an agent's work by its words and actions. The score says where to look; it verifies nothing. */
export function assess(input: AssessInput, options: AssessOptions = {}): Promise<Assessment> {
  const result = ({ score, action, checkpoint }: Assessment) => ({
    score,
    label: action,
    explanation: checkpoint,
    task: input.task,
  });
  return traced({ kind: "assessment", name: "assess", run: options.run, agent: options.agent, result }, () =>
    run(input, options),
  );
}
