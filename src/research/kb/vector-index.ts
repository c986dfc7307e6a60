import type { Embedder } from "../../platform/models/local-models.js";
import type { Database } from "../../platform/store/database.js";
import { type ResearchContext, report } from "../context.js";
import { type PassageText, searchedText } from "./passages.js";
import { inPages, placeholders } from "./store.js";

/** The cosines of the `limit` nearest passages, and of those in `also`. */
export type VectorIndex = (
  query: Float32Array,
  limit: number,
  also: readonly number[],
) => Promise<Map<number, number>>;

interface VectorRow {
  passage: number;
  vector: Uint8Array;
}

const SAVE_EVERY = 50;
const OF_KB = "FROM kb_vectors v JOIN kb_passages p ON p.id = v.passage WHERE p.kb = ? AND v.model = ?";

export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

function floats(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** Embeds the passages that lack a vector. It saves as it goes, so an interrupted run loses seconds. */
export async function embedMissing(context: ResearchContext, kb: string, embedder: Embedder): Promise<void> {
  const { db, signal } = context;
  const missing = await db.all<{ id: number }>(
    "SELECT id FROM kb_passages p WHERE kb = ? AND NOT EXISTS (SELECT 1 FROM kb_vectors WHERE passage = p.id AND model = ?)",
    [kb, embedder.name],
  );
  let done = 0;
  for (const ids of inPages(
    missing.map((row) => row.id),
    SAVE_EVERY,
  )) {
    report(
      context,
      "Librarian",
      `Embedding passages: ${done} of ${missing.length}`,
      null,
      done / missing.length,
    );
    const sql = `SELECT id, heading, text FROM kb_passages WHERE id IN (${placeholders(ids)})`;
    const rows = [];
    for (const passage of await db.all<PassageText & { id: number }>(sql, ids)) {
      signal?.throwIfAborted();
      const vector = await embedder.embed(searchedText(passage));
      rows.push([embedder.name, new Uint8Array(vector.buffer), passage.id, passage.text]);
    }
    // The passage may have been removed or replaced meanwhile.
    await db.runMany(
      "INSERT INTO kb_vectors (passage, model, vector) SELECT id, ?, ? FROM kb_passages WHERE id = ? AND text = ? ON CONFLICT DO NOTHING",
      rows,
    );
    done += ids.length;
  }
}

async function scanIndex(db: Database, kb: string, model: string): Promise<VectorIndex> {
  const rows = await db.all<VectorRow>(`SELECT passage, vector ${OF_KB}`, [kb, model]);
  const vectors = rows.map((row) => [row.passage, floats(row.vector)] as const);
  return async (query, limit, also) => {
    const scores = Float64Array.from(vectors, ([, vector]) => cosine(query, vector));
    const floor = scores.toSorted().at(-limit) ?? -1;
    const wanted = new Set(also);
    const found = new Map<number, number>();
    vectors.forEach(([id], index) => {
      const score = scores[index] as number;
      if (score >= floor || wanted.has(id)) found.set(id, score);
    });
    return found;
  };
}

/** Mirrors the vectors into a pgvector column, so that they are compared where they are stored. */
async function pgvectorIndex(db: Database, kb: string, model: string): Promise<VectorIndex> {
  await db.transaction(async (tx) => {
    await tx.run(`CREATE TABLE IF NOT EXISTS kb_nearest (
      passage BIGINT NOT NULL REFERENCES kb_passages (id) ON DELETE CASCADE,
      kb TEXT NOT NULL, model TEXT NOT NULL, embedding vector NOT NULL, PRIMARY KEY (kb, model, passage))`);
    await tx.run("CREATE INDEX IF NOT EXISTS kb_nearest_passage ON kb_nearest (passage)");
    const rows = await tx.all<VectorRow>(
      `SELECT passage, vector ${OF_KB} AND NOT EXISTS (SELECT 1 FROM kb_nearest n WHERE n.passage = p.id AND n.model = v.model)`,
      [kb, model],
    );
    for (const page of inPages(rows)) {
      await tx.runMany(
        "INSERT INTO kb_nearest (passage, kb, model, embedding) VALUES (?, ?, ?, ?)",
        page.map((row) => [row.passage, kb, model, `[${floats(row.vector).join()}]`]),
      );
    }
  }, "kb");
  const select =
    "SELECT passage, embedding <#> ?::vector AS distance FROM kb_nearest WHERE kb = ? AND model = ?";
  return async (query, limit, also) => {
    const params = [`[${query.join()}]`, kb, model];
    const rows = await db.all<{ passage: number; distance: number }>(
      `(${select} ORDER BY distance LIMIT ${limit}) UNION (${select} AND passage = ANY(?::bigint[]))`,
      [...params, ...params, `{${also.join()}}`],
    );
    return new Map(rows.map((row) => [row.passage, -row.distance]));
  };
}

async function hasPgvector(db: Database): Promise<boolean> {
  if (db.dialect !== "postgres") return false;
  // It may be missing, or need rights that this user lacks. The scan gives the same answers, more slowly.
  await db.run("CREATE EXTENSION IF NOT EXISTS vector").catch(() => {});
  return (await db.get("SELECT 1 WHERE to_regtype('vector') IS NOT NULL")) !== undefined;
}

export async function openVectorIndex(
  context: ResearchContext,
  kb: string,
  embedder: Embedder,
): Promise<VectorIndex> {
  await embedMissing(context, kb, embedder);
  return ((await hasPgvector(context.db)) ? pgvectorIndex : scanIndex)(context.db, kb, embedder.name);
}
