import { comparisonOf } from "../answer/comparison.js";
import { type Draft, draftOf } from "../answer/draft.js";
import { findAnswers, MAY_ANSWER } from "../answer/find.js";
import { overviewOf, pointsOn } from "../answer/overview.js";
import { distinct, repeats } from "../answer/repeats.js";
import type { Kb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import { opposingView } from "../map/responses.js";
import { judgeClaim } from "../scoring/claim.js";
import type { Finding, Inquiry, Search } from "./inquiry.js";
import type { Meter } from "./meter.js";
import { passagesOf, passagesOn } from "./reading.js";
import { writtenClaims } from "./written.js";

const MAX_CLAIMS = 5;
/** For each slice of a question, and each refinement. */
const MAX_CLAIMS_LATER = 2;
/** So that one long document does not make the whole of an overview. */
const OVERVIEW_PER_DOCUMENT = 8;

async function readFor(
  kb: Kb,
  meter: Meter,
  inquiry: Inquiry,
  { query, required }: Omit<Search, "label">,
  docs: readonly string[] | undefined = inquiry.docs,
): Promise<Passage[]> {
  const each = inquiry.kind === "overview" && docs?.length !== 1 ? OVERVIEW_PER_DOCUMENT : undefined;
  const found =
    query.concepts.length > 0
      ? await passagesOn(kb, meter, query, { required, docs, each })
      : await passagesOf(kb, meter, query, docs);
  // A narrowed search is for what is still unread.
  const passages = meter.read(found.filter(({ id }) => !required || !inquiry.read.has(id)));
  for (const passage of passages) inquiry.read.set(passage.id, passage);
  return passages;
}

/** The documents' own sentences, as the kind of question needs them. */
async function copiedClaims(
  kb: Kb,
  inquiry: Inquiry,
  search: Search,
  passages: readonly Passage[],
): Promise<Draft[]> {
  const isNew = ({ statement }: { statement: { text: string } }): boolean =>
    !inquiry.known.includes(statement.text);
  if (inquiry.kind === "overview") {
    const points = (await pointsOn(kb.context, search.query, passages)).filter(isNew);
    inquiry.repeated ||= points.length > 1;
    return overviewOf(points, search.query);
  }
  const candidates = (
    await findAnswers(kb.context, search.slices ? search.query : inquiry.query, passages)
  ).filter(isNew);
  inquiry.nearest ??= candidates[0]?.passage;
  const likely = candidates.filter(({ confidence }) => confidence >= MAY_ANSWER).slice(0, 4 * MAX_CLAIMS);
  const points = distinct(likely, ({ statement }) => statement.text);
  inquiry.repeated ||= points.length < likely.length;
  return points
    .slice(0, inquiry.tried.length > 1 ? MAX_CLAIMS_LATER : MAX_CLAIMS)
    .map((point) => draftOf(point));
}

async function draftClaims(kb: Kb, meter: Meter, inquiry: Inquiry, search: Search): Promise<Draft[]> {
  const { sides, points = [] } = inquiry;
  const read = async (text: string, docs?: readonly string[]): Promise<Passage[]> =>
    readFor(kb, meter, inquiry, { query: await parseQuery(kb, text) }, docs);
  const bySide: Passage[][] = [];
  for (const { name, docs } of (meter.hasModel && sides) || [])
    bySide.push(await read([docs ? "" : name, ...points].join(" "), docs));
  const passages = sides
    ? bySide
        .flatMap((side) => side.map((passage, rank) => ({ passage, rank })))
        .sort((a, b) => a.rank - b.rank)
        .map(({ passage }) => passage)
    : await readFor(kb, meter, inquiry, search);
  const written =
    meter.hasModel && passages.length > 0 ? await writtenClaims(meter, inquiry, passages) : undefined;
  // A model that cannot quote is of no use here, so the passages' own sentences are taken as well.
  if (written && (written.length === 0 || written.some(({ basis }) => basis))) return written;
  const copied = sides
    ? await comparisonOf(kb, read, sides, points)
    : await copiedClaims(kb, inquiry, search, passages);
  return [...copied, ...(written ?? [])];
}

async function score(kb: Kb, inquiry: Inquiry, draft: Draft): Promise<Finding> {
  const question = inquiry.kind === "question" ? inquiry.query : undefined;
  const judged = await judgeClaim(kb, draft.text, { question, basis: draft.basis, copied: draft.copied });
  const view = judged.claim.stance === "disputed" ? await opposingView(kb, judged.claim) : undefined;
  return {
    ...draft,
    ...judged,
    counter: view && { ...view, ...(await judgeClaim(kb, view.text, { ...view, question })) },
  };
}

/** Runs an inquiry's pending searches, and adds what they find to it as it goes, so that a stop loses nothing. */
export async function researcher(
  kb: Kb,
  meter: Meter,
  inquiry: Inquiry,
  onFound: () => Promise<void>,
): Promise<void> {
  inquiry.advanced = false;
  for (const search of inquiry.searches.splice(0)) {
    if (meter.exhausted) return;
    inquiry.tried.push(search);
    const slice = search.slices ? search.label : undefined;
    const drafts = await draftClaims(kb, meter, inquiry, search);
    for (const draft of drafts) {
      const same = inquiry.findings.find(
        (found) =>
          repeats(found.text, draft.text) &&
          found.point === draft.point &&
          found.side === draft.side &&
          found.slice === slice,
      );
      if (same) {
        same.confidence = Math.max(same.confidence, draft.confidence);
        continue;
      }
      const finding = await score(kb, inquiry, draft);
      inquiry.findings.push({ ...finding, slice });
      inquiry.advanced ||= finding.claim.stance !== "unsupported";
      // Where a model's wording is not borne out, the sentence that it quoted still stands.
      if (!["supported", "disputed"].includes(finding.claim.stance) && draft.source)
        drafts.push(draft.source);
      await onFound();
    }
  }
}
