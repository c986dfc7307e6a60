import { assess } from "../assess/assess.js";
import { readFinalMessage } from "../assess/final-message.js";
import type { Assessment } from "../assess/types.js";
import { CredenceError } from "../platform/errors.js";
import { findRepository } from "../platform/git.js";
import { snapshotTree } from "../platform/git-snapshot.js";
import { maskedJson } from "../platform/secrets.js";
import type { Queries } from "../platform/store/database.js";
import { AUDIT_SOURCE } from "../records/audit-sample.js";
import { composeHandoff, type Handoff } from "../records/handoff.js";
import { listItems } from "../records/inbox.js";
import { type DecisionRecord, listEntries } from "../records/journal.js";
import type { Verdict } from "../records/verdict.js";
import { finalMessage, type Transcript, taskOf } from "../transcript/events.js";
import { proseTranscript, readTranscript } from "../transcript/read.js";
import { type Conversation, listConversations } from "./turn/conversation.js";
import { taskOfConversation } from "./turn/turn.js";

export interface HandoffOptions {
  db: Queries;
  cwd: string;
  /** A conversation or run. Default: the latest work in this repository. */
  run?: string;
  task?: string;
  /** Default: the conversation's own, where the hook has seen one. */
  transcript?: string;
}

const SUPPOSING = ["assumption", "uncertainty", "knowledge-gap"];

async function transcriptOf(conversation: Conversation | undefined): Promise<Transcript | undefined> {
  const read = conversation?.transcript
    ? await readTranscript(conversation.transcript).catch(() => undefined)
    : undefined;
  return read ?? (conversation?.message ? proseTranscript(conversation.message) : undefined);
}

function suppositions({ signals, claims }: Assessment, wereChecked: boolean): string[] {
  const unproven = claims.filter(({ status }) => !wereChecked && status !== "contradicted");
  return [
    ...signals.flatMap(({ kind, quote, resolved }) => (SUPPOSING.includes(kind) && !resolved ? quote : [])),
    ...unproven.slice(-5).map(({ text }) => `The agent said: ${text}`),
  ];
}

function looseEnds(transcript: Transcript, verdict: Verdict | undefined): string[] {
  const { admitsFailure, admitsUnfinished, reducedScope, question } = readFinalMessage(
    finalMessage(transcript),
  );
  return [admitsFailure, admitsUnfinished, reducedScope, question].flatMap((sentence) =>
    sentence && !verdict?.findings.some(({ message }) => message.includes(sentence)) ? sentence : [],
  );
}

/** What the next agent or person needs to know. It reads the journal, and runs no check. */
export async function handoff({ db, cwd, run, task, transcript: path }: HandoffOptions): Promise<Handoff> {
  const repository = await findRepository(cwd);
  const { project, root } = repository;
  const tree = await snapshotTree(repository);
  const decisions = await listEntries<DecisionRecord>(db, { kind: "decision", project, run, limit: 50 });
  const decision = decisions.find(({ body }) => body.verdict.tree === tree) ?? decisions[0];
  const session = run ?? decision?.run;
  const conversation = listConversations(project).find((one) =>
    session ? one.session === session : one.root === root,
  );
  if (run && !decision && !conversation)
    throw new CredenceError(
      "not-found",
      `This repository has no run or conversation "${run}". \`credence log\` lists the decisions.`,
    );

  const transcript = path ? await readTranscript(path) : await transcriptOf(conversation);
  const assessment = transcript && (await assess({ transcript }, { cwd: root, db, record: false }));
  const verdict = decision?.body.verdict;
  const waiting = (await listItems(db, { project, run })).filter(({ source }) => source !== AUDIT_SOURCE);
  const composed = composeHandoff({
    task:
      task ??
      decision?.body.task ??
      (conversation && taskOfConversation(conversation)) ??
      ((transcript && taskOf(transcript)) || null),
    verdict,
    tree,
    assessment: assessment ? { score: assessment.score, level: assessment.level } : null,
    assumed: assessment ? suppositions(assessment, verdict?.tree === tree && verdict.score !== null) : [],
    open: [
      ...(transcript ? looseEnds(transcript, verdict) : []),
      ...waiting.map(({ id, reason }) => `Waiting for a person (${id}): ${reason}`),
    ],
  });
  return JSON.parse(maskedJson(composed));
}
