import { resolvePolicy } from "../confidence/index.js";
import { findRepository } from "../platform/git.js";
import { newId } from "../platform/ids.js";
import { maskedJson } from "../platform/secrets.js";
import { traced } from "../platform/tracing.js";
import { sampleForAudit } from "../records/audit-sample.js";
import { appendEntry } from "../records/journal.js";
import type { Verdict } from "../records/verdict.js";
import type { Change } from "./change/change.js";
import { editedSince } from "./change/drift.js";
import { readChange } from "./change/read-change.js";
import { conclude } from "./decide/conclude.js";
import type { VerifyOptions } from "./options.js";
import type { OracleResult } from "./oracles/oracle.js";
import { chooseJudges, type Judges } from "./plan/choose-checks.js";
import { hasFailed, withResult } from "./run/evidence.js";
import { type Gathered, gatherEvidence } from "./run/gather.js";
import { isConclusive, type StoredDecision } from "./run/reuse.js";
import { withAnswer } from "./weigh/answer.js";

export type { VerifyOptions };

/**
 * Evidence belongs to a tree. If sources change while the checks run, they run once more on what is
 * there now. A file that changes every time is taken to be generated.
 */
async function examine(options: VerifyOptions): Promise<Gathered & { change: Change; judges: Judges }> {
  const deadline = Date.now() + (options.budgetMs ?? Infinity);
  const repository = await findRepository(options.cwd);
  let regenerated: string[] | undefined;
  for (;;) {
    const since = Date.now();
    const change = await readChange(repository, options.base, options.signal);
    const judges = await chooseJudges(change, options);
    const gathered = await gatherEvidence(repository, change, judges, { ...options, deadline });
    const { evidence, cached } = gathered;
    const isMoot =
      cached ||
      hasFailed(evidence) ||
      evidence.checks.every(({ type, status }) => type === "diff" || status === "skipped");
    const edited = isMoot ? [] : await editedSince(repository, change, since);
    const file = edited.find((path) => !regenerated?.includes(path));
    if (file && !regenerated) {
      regenerated = edited;
      continue;
    }
    const message = `${file} was edited while the checks ran, so their result does not hold for it. Verify again.`;
    const result: OracleResult = { status: "inconclusive", detail: message, findings: [], settles: false };
    const checked = file
      ? withResult(evidence, { name: "tree", type: "tree", tier: "oracle" }, result)
      : evidence;
    return { ...gathered, evidence: checked, change, judges };
  }
}

async function judge(options: VerifyOptions): Promise<Verdict> {
  const { db, attempt = 1, previous, run = null, agent = null } = options;
  const { change, judges, evidence, lookup, cached, task } = await examine(options);
  const answered = await withAnswer(db, change, evidence);

  const isStuck = previous?.tree === change.tree && previous.action !== "accept";
  const policy = resolvePolicy(options.policy, judges.config.confidence);
  const futile = isStuck ? "nothing changed since the last try" : options.futile;
  const verdict: Verdict = JSON.parse(
    maskedJson({
      id: options.id ?? newId("dec"),
      ...conclude(answered, policy, { retries: attempt - 1, futile }),
      tree: change.tree,
      base: change.base,
      files: change.files.map(({ path }) => path),
      cached,
      spend: evidence.spend,
    }),
  );

  const { project } = change;
  const { tests: _tests, spend: _spend, ...kept } = evidence;
  const body = { verdict, source: options.source ?? "verify", task, attempt, role: options.role };
  await appendEntry<StoredDecision>(db, {
    id: verdict.id,
    kind: "decision",
    project,
    run,
    agent,
    lookup,
    body: isConclusive(evidence) ? { ...body, evidence: kept } : body,
  });
  const details = async (): Promise<{ task?: string; diff: string }> => ({
    task: task ?? undefined,
    diff: await change.patch(),
  });
  await sampleForAudit(db, judges.config.auditRate, { verdict, project, agent, details });
  return verdict;
}

/**
 * Judges the working tree against a base, records the decision in the journal and gives it.
 * It opens no inbox item for an escalation: that is the caller's choice. It throws a `CredenceError`
 * where the work cannot go on (no repository, an unknown base, bad configuration), and on cancellation.
 */
export function verify(options: VerifyOptions): Promise<Verdict> {
  return traced<Verdict>(
    {
      kind: "decision",
      name: "verify",
      run: options.run,
      agent: options.agent,
      result: ({ score, action, reason }) => ({
        score,
        label: action,
        explanation: reason,
        task: options.task,
      }),
    },
    () => judge(options),
  );
}
