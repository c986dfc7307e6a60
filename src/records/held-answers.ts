// An answer that can be taken back. It waits in the store, on an item that is still open, so nothing acts on it.
import { CredenceError } from "../platform/errors.js";
import type { Database, Queries } from "../platform/store/database.js";
import { alreadyAnswered, answerOf, type GivenAnswer, getItem, recordAnswer } from "./inbox.js";
import type { Answer, InboxItem } from "./inbox-item.js";

/** Replaces the held answer only if it is still `from`, so that of an undo and the deadline exactly one wins. */
async function swap(db: Queries, id: string, from: Answer | null, to: Answer | null): Promise<boolean> {
  const sql =
    "UPDATE inbox SET answer = ?, updated_at = ? WHERE id = ? AND status = 'open' AND COALESCE(answer, '') = ?";
  return (
    (await db.run(sql, [to && JSON.stringify(to), Date.now(), id, from ? JSON.stringify(from) : ""])) === 1
  );
}

export async function holdAnswer(
  db: Queries,
  id: string,
  given: GivenAnswer,
  ms: number,
): Promise<InboxItem> {
  const won = await swap(db, id, null, answerOf(id, given, Date.now() + ms));
  const item = await getItem(db, id);
  if (won) return item;
  if (item.answer) throw alreadyAnswered(item);
  throw new CredenceError("already-answered", `${item.held?.by ?? "Somebody"} has just answered ${id}.`);
}

/** Only whoever gave an answer can take it back. With none held, it changes nothing. */
export async function takeBackAnswer(db: Queries, id: string, by: string): Promise<InboxItem> {
  const { held } = await getItem(db, id);
  if (held && held.by !== by)
    throw new CredenceError("forbidden", `That answer is ${held.by}'s, and only they can take it back.`);
  if (held) await swap(db, id, held, null);
  const item = await getItem(db, id);
  if (item.answer) throw alreadyAnswered(item);
  return item;
}

/** Makes a held answer final. Undefined if it was taken back or overtaken meanwhile. */
export function releaseAnswer(db: Database, id: string, held: Answer): Promise<InboxItem | undefined> {
  return db.transaction(async (tx) =>
    (await swap(tx, id, held, null)) ? recordAnswer(tx, id, { ...held, at: Date.now() }) : undefined,
  );
}
