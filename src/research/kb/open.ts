import { CredenceError } from "../../platform/errors.js";
import type { Database } from "../../platform/store/database.js";
import type { ResearchContext } from "../context.js";
import { DEFAULT_KB, kbName } from "../input.js";
import { listed, quoted } from "../wording.js";
import { findKb, type KbRow, openIndex } from "./store.js";
import { type TextIndex, textIndex } from "./text-index.js";
import { openVectorIndex, type VectorIndex } from "./vector-index.js";

interface Snapshot extends KbRow {
  passages: number;
  /** In terms. */
  averageSize: number;
  index: TextIndex;
  vectors?: VectorIndex;
  /** How many passages hold a term. */
  frequency(term: string): Promise<number>;
}

/** A knowledge base that is ready to be searched. */
export interface Kb extends Snapshot {
  context: ResearchContext;
}

const MAX_REMEMBERED_TERMS = 100_000;
const latest = new WeakMap<Database, { key: string; snapshot: Snapshot }>();

/** The default knowledge base is simply empty until something is added. Any other unknown name is a slip. */
export async function requireKb(db: Database, given?: string): Promise<KbRow | undefined> {
  const name = kbName(given);
  const row = await findKb(db, name);
  if (row || name === DEFAULT_KB) return row;
  const names = (await db.all<KbRow>("SELECT name FROM kbs ORDER BY name")).map((kb) => quoted(kb.name));
  const known = names.length > 0 ? ` There is ${listed(names, 8)}.` : "";
  throw new CredenceError(
    "not-found",
    `No knowledge base is named "${name}".${known} \`credence kb add PATH --kb NAME\` makes one.`,
  );
}

async function takeSnapshot(context: ResearchContext, row: KbRow): Promise<Snapshot> {
  const { db, local } = context;
  const sizes = await db.get<{ n: number; average: number | null }>(
    "SELECT COUNT(*) AS n, AVG(size) AS average FROM kb_passages WHERE kb = ?",
    [row.id],
  );
  const index = await openIndex(db, row.id, sizes?.n ?? 0);
  const frequencies = new Map<string, number>();
  return {
    ...row,
    passages: sizes?.n ?? 0,
    averageSize: sizes?.average || 1,
    index,
    vectors: local && (await openVectorIndex(context, row.id, local.embedder)),
    async frequency(term) {
      if (frequencies.size > MAX_REMEMBERED_TERMS) frequencies.clear();
      const known = frequencies.get(term) ?? (await index.count(db, [term]));
      frequencies.set(term, known);
      return known;
    },
  };
}

/** Statistics and vectors are kept for the next call, for as long as the knowledge base stays the same. */
export async function openKb(context: ResearchContext, given?: string): Promise<Kb> {
  const { db } = context;
  const name = kbName(given);
  const row = await findKb(db, name);
  if (!row) {
    const index = textIndex(db.dialect, "none");
    return {
      context,
      id: "",
      name,
      revision: "",
      passages: 0,
      averageSize: 1,
      index,
      frequency: async () => 0,
    };
  }
  const key = `${row.id} ${row.revision} ${context.local?.embedder.name}`;
  const kept = latest.get(db);
  const snapshot = kept?.key === key ? kept.snapshot : await takeSnapshot(context, row);
  latest.set(db, { key, snapshot });
  return { ...snapshot, context };
}
