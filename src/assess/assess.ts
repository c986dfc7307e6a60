import { existsSync } from "node:fs";
import type { Thresholds } from "../confidence/index.js";
import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import type { Dialect, Queries } from "../platform/store/database.js";
import { inThread, lend } from "../platform/thread.js";
import { traced } from "../platform/tracing.js";
import { appendEntry, type Subject } from "../records/journal.js";
import { finalMessage, type Transcript } from "../transcript/events.js";
import { clip } from "../transcript/fields.js";
import { proseTranscript, readTranscript } from "../transcript/read.js";
import type { KnownCheck } from "./activity/commands.js";
import { checkRunClaims } from "./claims.js";
import { excerptOf } from "./excerpt.js";
import { historyOf } from "./history.js";
import { observe } from "./observe.js";
import { findVerdict } from "./own-verdict.js";
import { scoreObservations } from "./score.js";
import { getThresholds } from "./thresholds.js";
import { tasksOf } from "./turns.js";
import type { Assessment, AssessmentRecord } from "./types.js";
import { conversationOf, workOf } from "./work.js";

/** Assessing this much text takes about half a second. A tool call takes as long as some text does. */
const LARGE_CHARS = 1_000_000;
const CALL_CHARS = 300;
const MAX_EARLIER = 50;
const NO_HISTORY = { similar: 0, succeeded: 0 };

/** One of `file`, `text` and `transcript`. `text` is always prose: see `parseTranscript` for pasted content. */
export interface AssessInput {
  file?: string;
  text?: string;
  transcript?: Transcript;
  /** A unified diff of the work. */
  diff?: string;
  /** What was asked, where the transcript does not say. */
  task?: string;
  /** Assess the conversation as it stood at the end of this turn, counting prompts from 1. Default: the last. */
  turn?: number;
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
  /** The commands that `verify` would run in a folder, which count as checks whatever they are called. */
  findChecks?(folder: string): Promise<KnownCheck[]>;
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

/** What assess-thread.ts is started with. */
export interface Assignment {
  transcript: Transcript;
  input: Pick<AssessInput, "file" | "diff" | "task" | "turn">;
  options: Omit<AssessOptions, "db" | "signal" | "findChecks">;
  dialect: Dialect | undefined;
}

function sizeOf({ events }: Transcript): number {
  return events.reduce((sum, event) => sum + ("text" in event ? event.text.length : CALL_CHARS), 0);
}

async function readAndAssess(
  { text, transcript: given, ...input }: AssessInput,
  options: AssessOptions,
): Promise<Assessment> {
  const transcript = await transcriptOf({ ...input, text, transcript: given }, options.signal);
  if (sizeOf(transcript) + (input.diff?.length ?? 0) <= LARGE_CHARS)
    return assessRead(transcript, input, options);
  const { db, signal, findChecks, cwd, thresholds, record, source, verified, project, run, agent, lookup } =
    options;
  const plain = { cwd, thresholds, record, source, verified, project, run, agent, lookup };
  const assignment: Assignment = { transcript, input, options: plain, dialect: db?.dialect };
  return inThread("assess", assignment, { ...lend(db), findChecks }, signal);
}

export async function assessRead(
  transcript: Transcript,
  input: Assignment["input"],
  options: AssessOptions,
): Promise<Assessment> {
  const { db, project, agent, lookup, source = "assess" } = options;
  const thresholds = options.thresholds ?? (await getThresholds(options.cwd ?? process.cwd()));
  const { format, events, cwd } = transcript;
  // Content that was sent from elsewhere does not choose a folder of this machine.
  const folder = input.file && cwd && existsSync(cwd) ? cwd : options.cwd;
  const hasCommands = events.some(({ kind }) => kind === "command");
  const conversation = conversationOf(
    transcript,
    folder && hasCommands ? await options.findChecks?.(folder) : [],
  );
  const { turns, activity } = conversation;
  if (input.turn !== undefined && !turns[input.turn - 1])
    throw new CredenceError(
      "bad-input",
      `There is no turn ${input.turn}: the conversation has ${turns.length}.`,
    );
  const spans = tasksOf(turns.slice(0, input.turn), activity);
  const work = workOf(conversation, spans.at(-1));
  const task = input.task ?? work.task;
  const claims = checkRunClaims(conversation);
  const history = db ? await historyOf(db, task || finalMessage(transcript)) : NO_HISTORY;
  const isLatest = (input.turn ?? turns.length) === turns.length;
  const verdict = db && folder && isLatest ? await findVerdict(db, work, folder, options.signal) : undefined;
  const observed = observe(transcript, { ...work, task }, claims, { diff: input.diff, verdict });
  const earlier = spans.slice(-MAX_EARLIER - 1, -1).map((span) => {
    const past = observe(transcript, workOf(conversation, span), claims);
    const { score, action } = scoreObservations(past, { thresholds, history: NO_HISTORY });
    return { turn: span.turn, step: span.from, prompt: clip(span.prompts[0] ?? "", 200), score, action };
  });
  const verified = options.verified === true || observed.ending.kind === "accepted";
  const assessment = {
    id: newId("asm"),
    format,
    verified,
    ...scoreObservations(observed, { thresholds, history }),
    earlier,
  };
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
    readAndAssess(input, options),
  );
}
