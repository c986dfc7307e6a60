import { CredenceError } from "../../platform/errors.js";
import { newId } from "../../platform/ids.js";
import { authorOf, judgingLevel, type ResearchContext } from "../context.js";
import { kbName } from "../input.js";
import { findKb } from "../kb/store.js";
import { type Upload, uploadName } from "../kb/uploads.js";
import type { Rewording } from "./rewordings.js";
import type { FactCheck } from "./types.js";

export interface DraftSummary {
  id: string;
  kb: string;
  name: string;
  updatedAt: number;
}

/** A draft that the store keeps for its author, who alone can see it. */
export interface KeptDraft extends DraftSummary {
  /** Null until its first sentences have been found. */
  check: FactCheck | null;
  rewordings: Rewording[];
  /** The documents or the models have changed since it was checked. */
  outdated: boolean;
}

const SUMMARY = 'id, kb, name, updated_at AS "updatedAt"';

/** Differs whenever a sentence might be judged otherwise. */
export async function checkedWith(context: ResearchContext, kb: string): Promise<string> {
  return `${(await findKb(context.db, kb))?.revision} ${judgingLevel(context)} ${context.local?.entailer.name}`;
}

export async function keepDraft(
  context: ResearchContext,
  options: Upload & { kb?: string },
): Promise<DraftSummary> {
  const draft = {
    id: newId("draft"),
    kb: kbName(options.kb),
    name: uploadName(options.name),
    updatedAt: Date.now(),
  };
  await context.db.run(
    "INSERT INTO drafts (id, kb, author, name, updated_at, rewordings, bytes) VALUES (?, ?, ?, ?, ?, '[]', ?)",
    [draft.id, draft.kb, authorOf(context), draft.name, draft.updatedAt, options.bytes],
  );
  return draft;
}

/** The latest changed first. */
export function listDrafts(context: ResearchContext, options: { kb?: string }): Promise<DraftSummary[]> {
  return context.db.all(
    `SELECT ${SUMMARY} FROM drafts WHERE kb = ? AND author = ? ORDER BY updated_at DESC`,
    [kbName(options.kb), authorOf(context)],
  );
}

export async function getDraft(context: ResearchContext, { id }: { id: string }): Promise<KeptDraft> {
  const row = await context.db.get<
    DraftSummary & { rewordings: string; result: string | null; checked_with: string }
  >(`SELECT ${SUMMARY}, rewordings, result, checked_with FROM drafts WHERE id = ? AND author = ?`, [
    id,
    authorOf(context),
  ]);
  if (!row) throw new CredenceError("not-found", "You have no such draft. It may have been deleted.");
  const { result, rewordings, checked_with, ...summary } = row;
  return {
    ...summary,
    check: JSON.parse(result ?? "null"),
    rewordings: JSON.parse(rewordings),
    outdated: result !== null && checked_with !== (await checkedWith(context, row.kb)),
  };
}

export async function deleteDraft(context: ResearchContext, { id }: { id: string }): Promise<void> {
  await context.db.run("DELETE FROM drafts WHERE id = ? AND author = ?", [id, authorOf(context)]);
}
