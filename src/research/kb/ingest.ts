import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import type { Queries } from "../../platform/store/database.js";
import { type ResearchContext, report } from "../context.js";
import type { Document } from "../documents/document.js";
import { detectLanguage } from "../documents/language.js";
import { readDocuments } from "../documents/readers.js";
import type { AddResult } from "../types.js";
import { documentsIn, type Problem } from "./files.js";
import { passagesOf } from "./passages.js";
import { deleteDocuments, documentsNamed, insertDocuments, type NewDocument, writeKb } from "./store.js";
import type { FoundFile } from "./walk.js";

export type Tally = Pick<AddResult, "added" | "updated" | "unchanged" | "moved" | "removed">;

const BATCH_CHARS = 4_000_000;
const MAX_PROBLEMS = 100;
const LANGUAGE_SAMPLE = 3;

function prepare(file: FoundFile, document: Document): NewDocument {
  const passages = passagesOf(document);
  const middle = Math.max(0, (passages.length - LANGUAGE_SAMPLE) >> 1);
  const sample = passages.slice(middle, middle + LANGUAGE_SAMPLE).map((passage) => passage.text);
  const content = passages.map(({ page, heading, text }) => `${page}\n${heading}\n${text}`).join("\n");
  return {
    doc: document.id ?? file.path,
    file: file.path,
    hash: hash("sha1", JSON.stringify(document.metadata) + content, "base64"),
    metadata: document.metadata,
    language: detectLanguage(sample.join(" ")),
    rating: null,
    corrected: null,
    passages,
  };
}

async function save(
  tx: Queries,
  kb: string,
  file: FoundFile,
  batch: NewDocument[],
  tally: Tally,
  problems: Problem[],
): Promise<void> {
  const rows = await documentsNamed(
    tx,
    kb,
    batch.map((document) => document.doc),
  );
  const known = new Map(rows.map((row) => [row.doc, row]));
  const fresh: NewDocument[] = [];
  const replaced: number[] = [];
  for (const document of batch) {
    const old = known.get(document.doc);
    const elsewhere = old !== undefined && old.file !== document.file;
    const taken = elsewhere && (isAbsolute(old.file) ? existsSync(old.file) : file.replaces === false);
    if (old?.hash === document.hash) {
      tally.unchanged++;
      if (elsewhere && !taken)
        await tx.run("UPDATE kb_documents SET file = ? WHERE id = ?", [document.file, old.id]);
    } else if (taken) {
      problems.push({
        reason: `The id "${document.doc}" already belongs to a record of ${old.file}. Give it another id, or use another knowledge base.`,
      });
    } else {
      tally[old ? "updated" : "added"]++;
      if (old) replaced.push(old.id);
      fresh.push({ ...document, rating: old?.rating ?? null, corrected: old?.corrected ?? null });
    }
  }
  await deleteDocuments(tx, kb, replaced);
  await insertDocuments(tx, kb, fresh);
}

/**
 * Brings the knowledge base in line with one file. Batches are saved as they fill, so an interruption loses one at
 * most. An upload of which nothing can be read is `refused` if its name has documents: they may be the only copy.
 */
export async function ingestFile(
  context: ResearchContext,
  kb: string,
  file: FoundFile,
  tally: Tally,
): Promise<{ problems: Problem[]; refused: boolean }> {
  const { db, signal } = context;
  const problems: Problem[] = [];
  const present = new Set<string>();
  let batch: NewDocument[] = [];
  let chars = 0;
  const onProgress = (message: string): void =>
    report(context, "Librarian", `Reading ${basename(file.path)}: ${message}`);
  for await (const result of readDocuments(file.location, { signal, onProgress })) {
    signal?.throwIfAborted();
    if ("problem" in result) {
      problems.push({
        ...result.problem,
        reason: result.problem.reason.replaceAll(file.location, file.path),
      });
      continue;
    }
    const document = prepare(file, result.document);
    if (present.has(document.doc)) {
      problems.push({
        reason: `The id "${document.doc}" is used twice, and only the first was kept. Give each record its own id.`,
      });
      continue;
    }
    present.add(document.doc);
    batch.push(document);
    for (const passage of document.passages) chars += passage.text.length;
    if (chars < BATCH_CHARS) continue;
    await writeKb(db, kb, (tx) => save(tx, kb, file, batch, tally, problems));
    report(context, "Librarian", `Reading ${file.path}: ${present.size} documents`);
    batch = [];
    chars = 0;
  }
  const refused =
    present.size === 0 && !isAbsolute(file.path) && (await documentsIn(db, kb, file.path)).length > 0;
  if (!refused)
    await writeKb(db, kb, async (tx) => {
      await save(tx, kb, file, batch, tally, problems);
      const rows = await tx.all<{ id: number; doc: string }>(
        "SELECT id, doc FROM kb_documents WHERE kb = ? AND file = ?",
        [kb, file.path],
      );
      const gone = rows.filter((row) => !present.has(row.doc)).map((row) => row.id);
      await deleteDocuments(tx, kb, gone);
      tally.removed += gone.length;
    });
  const more = problems.splice(MAX_PROBLEMS).length;
  if (more > 0)
    problems.push({
      reason: `${more} more records could not be read. Mend those above, and add the file again.`,
    });
  return { problems, refused };
}
