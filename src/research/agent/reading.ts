import { isMainSection } from "../answer/sentence-kinds.js";
import type { Kb } from "../kb/open.js";
import { isTable } from "../kb/passages.js";
import type { Query } from "../kb/query.js";
import { loadPassages, type Passage, passageIds, perDocument, retrieve } from "../kb/retrieve.js";
import { canJudge } from "../scoring/claim.js";
import type { Meter } from "./meter.js";

const POOL = 60;
const MAX_PASSAGES = 24;
const MAX_TABLES = 10;
/** Every passage is nearest to something. With no word in common, one below this is not read. */
const UNRELATED = 0.1;
const MAX_DOCUMENTS = 12;
const MAX_PER_DOCUMENT = 400;

function usable({ context }: Kb, meter: Meter, passages: readonly Passage[]): Passage[] {
  const readable = passages.filter(({ source }) => canJudge(context, source.language));
  if (readable[0]?.source.strength === 0)
    meter.warnings.add(
      `The best match, ${readable[0].source.label}, is retracted or rated 0, so no claim was drawn from it.`,
    );
  return readable.filter(({ source }) => source.strength > 0);
}

/** The passages worth reading for a query, best first. Tables have their own allowance, so that neither kind crowds out the other. */
export async function passagesOn(
  kb: Kb,
  meter: Meter,
  query: Query,
  { required, docs, each = MAX_PASSAGES }: { required?: string[]; docs?: readonly string[]; each?: number },
): Promise<Passage[]> {
  const found = (await retrieve(kb, query, POOL, required, docs)).filter(
    ({ lexical, semantic }) => lexical > 0 || (semantic ?? 0) > UNRELATED,
  );
  const passages = usable(kb, meter, found);
  const kept = new Set([
    ...perDocument(
      passages.filter((passage) => !isTable(passage)),
      each,
    ).slice(0, MAX_PASSAGES),
    ...passages.filter(isTable).slice(0, MAX_TABLES),
  ]);
  return passages.filter((passage) => kept.has(passage));
}

/** The running text of these documents, or of all: the parts that sum each up first, and then the rest by turns. */
export async function passagesOf(
  kb: Kb,
  meter: Meter,
  query: Query,
  docs?: readonly string[],
): Promise<Passage[]> {
  const sql = "SELECT doc FROM kb_documents WHERE kb = ? ORDER BY doc";
  const all = docs ?? (await kb.context.db.all<{ doc: string }>(sql, [kb.id])).map(({ doc }) => doc);
  if (all.length > MAX_DOCUMENTS)
    meter.warnings.add(
      `Only ${MAX_DOCUMENTS} of ${all.length} documents were read for the overview. Name a subject to search them all.`,
    );
  const taken = Math.min(all.length, MAX_DOCUMENTS);
  const ranked: { passage: Passage; rank: number }[] = [];
  for (let n = 0; n < taken; n++) {
    const doc = all[Math.floor((n * all.length) / taken)] ?? "";
    const passages = await loadPassages(kb, query, (await passageIds(kb, [doc])).slice(0, MAX_PER_DOCUMENT));
    const sections = new Map<string | null, number>();
    for (const passage of passages.filter((each) => !isTable(each)).sort((a, b) => a.id - b.id)) {
      const place = (sections.get(passage.section) ?? 0) + 1;
      sections.set(passage.section, place);
      ranked.push({
        passage,
        rank:
          isMainSection(passage.section) || sections.size === 1 ? place / 10 : place + sections.size / 100,
      });
    }
  }
  return usable(
    kb,
    meter,
    ranked.sort((a, b) => a.rank - b.rank).map(({ passage }) => passage),
  );
}
