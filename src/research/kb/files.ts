import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import type { Queries } from "../../platform/store/database.js";
import { deleteDocuments } from "./store.js";

export interface Problem {
  reason: string;
  pages?: number[];
}

/** A file that was read to its end. */
export interface KnownFile {
  path: string;
  stamp: string;
  hash: string;
  problems: Problem[];
}

/** Raise it when the readers get more out of the same bytes. The next `kb add` then reads each file again. */
const READERS_VERSION = "v2";

/** How a file is read here. It opens the file's stamp. */
export function readingOf(ocr: boolean): string {
  return `${READERS_VERSION}${ocr ? "+ocr" : ""}`;
}

/** Whether reading the same bytes again would give nothing more. */
export function isReadInFull({ stamp, problems }: KnownFile, ocr: boolean): boolean {
  const [reading] = stamp.split(" ");
  return (
    reading === readingOf(true) ||
    (reading === readingOf(false) && !(ocr && problems.some(({ pages }) => pages)))
  );
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("base64");
}

export async function knownFiles(
  db: Queries,
  kb: string,
  only: "all" | "with-problems" = "all",
): Promise<KnownFile[]> {
  const rows = await db.all<Record<keyof KnownFile, string>>(
    `SELECT path, stamp, hash, problems FROM kb_files WHERE kb = ? ${only === "all" ? "" : "AND problems <> '[]'"} ORDER BY path`,
    [kb],
  );
  return rows.map((row) => ({ ...row, problems: JSON.parse(row.problems) }));
}

export async function rememberFile(db: Queries, kb: string, file: KnownFile): Promise<void> {
  await db.run(
    `INSERT INTO kb_files (kb, path, stamp, hash, problems) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (kb, path) DO UPDATE SET stamp = excluded.stamp, hash = excluded.hash, problems = excluded.problems`,
    [kb, file.path, file.stamp, file.hash, JSON.stringify(file.problems)],
  );
}

export async function documentsIn(db: Queries, kb: string, path: string): Promise<number[]> {
  const rows = await db.all<{ id: number }>("SELECT id FROM kb_documents WHERE kb = ? AND file = ?", [
    kb,
    path,
  ]);
  return rows.map((row) => row.id);
}

/** Resolves to the number of documents that went with it. */
export async function forgetFile(tx: Queries, kb: string, path: string): Promise<number> {
  const ids = await documentsIn(tx, kb, path);
  await deleteDocuments(tx, kb, ids);
  await tx.run("DELETE FROM kb_files WHERE kb = ? AND path = ?", [kb, path]);
  return ids.length;
}

/** Keeps its passages, vectors and ratings. Resolves to the number of documents in it. */
export async function moveFile(tx: Queries, kb: string, from: string, to: string): Promise<number> {
  await forgetFile(tx, kb, to);
  await tx.run("UPDATE kb_files SET path = ? WHERE kb = ? AND path = ?", [to, kb, from]);
  await tx.run("UPDATE kb_documents SET doc = ? WHERE kb = ? AND doc = ?", [to, kb, from]);
  return tx.run("UPDATE kb_documents SET file = ? WHERE kb = ? AND file = ?", [to, kb, from]);
}
