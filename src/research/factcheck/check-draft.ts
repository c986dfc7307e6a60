import { CredenceError } from "../../platform/errors.js";
import type { ResearchContext } from "../context.js";
import { decodeSource } from "../documents/source-text.js";
import { cleanText } from "../input.js";
import { checkedWith, getDraft, type KeptDraft } from "./drafts.js";
import { factcheckContent } from "./factcheck.js";
import { toPage } from "./page.js";
import { type Rewording, rewordSource } from "./rewordings.js";
import type { FactCheck } from "./types.js";

/** A long check is saved this often, or less if saving is slow. It is what a kill can lose. */
const SAVE_MS = 400;

async function bytesOf({ db }: ResearchContext, id: string): Promise<Uint8Array> {
  return (
    (await db.get<{ bytes: Uint8Array }>("SELECT bytes FROM drafts WHERE id = ?", [id]))?.bytes ?? Buffer.of()
  );
}

function changedMeanwhile(): CredenceError {
  return new CredenceError(
    "conflict",
    "The draft has changed meanwhile. Look at it again, and then try once more.",
  );
}

/** Checks a kept draft, or its new `text`. What is checked already, against the same documents, is not checked again. */
export async function checkDraft(
  context: ResearchContext,
  options: { id: string; text?: string },
): Promise<null> {
  const { id, text } = options;
  const draft = await getDraft(context, options);
  const bytes = text === undefined ? await bytesOf(context, id) : Buffer.from(text);
  const rewordings = text === undefined ? draft.rewordings : [];
  const state = await checkedWith(context, draft.kb);
  let [unsaved, savedAt, saveAt] = [text === undefined ? null : bytes, draft.updatedAt, 0];
  async function save(check: FactCheck): Promise<void> {
    const started = Math.max(Date.now(), savedAt + 1);
    const saved = await context.db.run(
      "UPDATE drafts SET result = ?, checked_with = ?, rewordings = ?, updated_at = ?, bytes = COALESCE(?, bytes) WHERE id = ? AND updated_at = ?",
      [JSON.stringify(check), state, JSON.stringify(rewordings), started, unsaved, id, savedAt],
    );
    if (saved === 0) throw changedMeanwhile();
    [unsaved, savedAt, saveAt] = [null, started, Date.now() + Math.max(SAVE_MS, 10 * (Date.now() - started))];
  }
  const onCheckpoint = async (sofar: () => unknown): Promise<void> => {
    if (Date.now() >= saveAt) await save(sofar() as FactCheck);
  };
  const earlier = { claims: draft.outdated ? [] : (draft.check?.claims ?? []) };
  await save(await factcheckContent({ ...context, onCheckpoint }, { ...draft, bytes, rewordings, earlier }));
  return null;
}

async function recheck(
  context: ResearchContext,
  draft: KeptDraft,
  rewordings: Rewording[],
  only: number,
): Promise<KeptDraft> {
  const earlier = { claims: draft.check?.claims ?? [], only };
  const bytes = await bytesOf(context, draft.id);
  const check = await factcheckContent(
    { ...context, onCheckpoint: undefined },
    { ...draft, bytes, rewordings, earlier },
  );
  const saved = await context.db.run(
    "UPDATE drafts SET result = ?, rewordings = ?, updated_at = ? WHERE id = ? AND updated_at = ?",
    [JSON.stringify(check), JSON.stringify(rewordings), Date.now(), draft.id, draft.updatedAt],
  );
  if (saved === 0) throw changedMeanwhile();
  return getDraft(context, draft);
}

/** Puts `to` in the place of a checked sentence, and checks it there, with the draft's citations and references. */
export async function rewordSentence(
  context: ResearchContext,
  options: { id: string } & Omit<Rewording, "line">,
): Promise<KeptDraft> {
  const { paragraph, start, from } = options;
  const to = cleanText(options.to, "sentence");
  const draft = await getDraft(context, options);
  const claim = draft.check?.claims.find(
    ({ place, text }) => place.paragraph === paragraph && place.start === start && text === from,
  );
  if (!claim) throw changedMeanwhile();
  if (to === from) return draft;
  return recheck(
    context,
    draft,
    [...draft.rewordings, { paragraph, start, line: claim.line, from, to }],
    paragraph,
  );
}

export async function undoRewording(context: ResearchContext, options: { id: string }): Promise<KeptDraft> {
  const draft = await getDraft(context, options);
  const last = draft.rewordings.at(-1);
  return last ? recheck(context, draft, draft.rewordings.slice(0, -1), last.paragraph) : draft;
}

/** The draft's own file with its rewordings made, which is null for a Word file, and the annotated page. */
export async function exportDraft(
  context: ResearchContext,
  options: { id: string },
): Promise<{ text: string | null; left: Rewording[]; page: string | null }> {
  const { id, name, rewordings, check } = await getDraft(context, options);
  const page = check && toPage(check);
  if (/\.docx$/i.test(name)) return { text: null, left: rewordings, page };
  return { ...rewordSource(decodeSource(await bytesOf(context, id)), rewordings), page };
}
