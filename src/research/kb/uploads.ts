import { hash } from "node:crypto";
import { basename, extname } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import type { Queries } from "../../platform/store/database.js";
import type { ResearchContext } from "../context.js";
import { isCatalogFile } from "../documents/catalog.js";
import { kbName } from "../input.js";
import { createKb, findKb } from "./store.js";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const MAX_NAME_BYTES = 255;

/** The last part of an upload's name, by which the knowledge base knows it. */
export function uploadName(name: string): string {
  const path = basename(name.replaceAll("\\", "/"))
    .replace(/\p{Cc}/gu, "")
    .trim();
  if (!/^\.*$/.test(path) && Buffer.byteLength(path) <= MAX_NAME_BYTES) return path;
  throw new CredenceError(
    "bad-input",
    `Each upload needs a file name of up to ${MAX_NAME_BYTES} bytes, such as notes.md.`,
  );
}

/** `path`, or `name (2).ext` and so on if other content has it. A file of which nothing could be read holds no name. */
async function freeName(tx: Queries, kb: string, path: string, digest: string): Promise<string> {
  const ending = /\.\w+\.gz$/i.exec(path)?.[0] ?? extname(path);
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? path : `${path.slice(0, path.length - ending.length)} (${copy})${ending}`;
    const holder = await tx.get<{ hash: string | null }>(
      `SELECT hash FROM kb_uploads WHERE kb = ? AND path = ? AND waiting >= ? UNION ALL
       SELECT f.hash FROM kb_documents d LEFT JOIN kb_files f ON f.kb = d.kb AND f.path = d.file
       WHERE d.kb = ? AND d.file = ? LIMIT 1`,
      [kb, name, isCatalogFile(name) ? 0 : 1, kb, name],
    );
    if (!holder || holder.hash === digest) return uploadName(name);
  }
}

/** The store keeps an upload while it waits to be read, if it may be tried again, or if it is a bibliography. */
export async function keepUpload(
  db: Queries,
  kb: string,
  { name, bytes }: Upload,
  waiting: boolean,
): Promise<void> {
  await db.run(
    `INSERT INTO kb_uploads (kb, path, hash, waiting, bytes) VALUES (?, ?, ?, ?, ?) ON CONFLICT (kb, path)
     DO UPDATE SET hash = excluded.hash, waiting = excluded.waiting, bytes = excluded.bytes`,
    [kb, name, hash("sha256", bytes, "base64"), Number(waiting), bytes],
  );
}

export async function dropUpload(db: Queries, kb: string, path: string): Promise<boolean> {
  return (await db.run("DELETE FROM kb_uploads WHERE kb = ? AND path = ?", [kb, path])) > 0;
}

export async function keptBytes(db: Queries, kb: string, path: string): Promise<Uint8Array | undefined> {
  const sql = "SELECT bytes FROM kb_uploads WHERE kb = ? AND path = ?";
  return (await db.get<Pick<Upload, "bytes">>(sql, [kb, path]))?.bytes;
}

/** A numbered copy comes after the file whose name it shares. */
export async function keptUploads(db: Queries, name: string, waiting: boolean): Promise<string[]> {
  const rows = await db.all<{ path: string }>(
    "SELECT path FROM kb_uploads WHERE kb = ? AND waiting = ? ORDER BY LENGTH(path), path",
    [(await findKb(db, name))?.id ?? "", Number(waiting)],
  );
  return rows.map(({ path }) => path);
}

/** Queues a file for `readUploads`, safe from a closed page or a restart. Resolves to its name, which no other file has. */
export async function queueUpload(
  { db }: ResearchContext,
  options: Upload & { kb?: string },
): Promise<string> {
  const { bytes } = options;
  const given = uploadName(options.name);
  const { id: kb } = await createKb(db, kbName(options.kb));
  return db.transaction(async (tx) => {
    const name = await freeName(tx, kb, given, hash("sha256", bytes, "base64"));
    await keepUpload(tx, kb, { name, bytes }, true);
    return name;
  }, "upload");
}
