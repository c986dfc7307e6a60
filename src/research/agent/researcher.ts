import type { Kb } from "../kb/open.js";
import { type Passage, perDocument, retrieve } from "../kb/retrieve.js";
import { opposingQuote } from "../map/responses.js";
import { canJudge, judgeClaim } from "../scoring/claim.js";
import { coverageOf } from "../scoring/coverage.js";
import { candidatesIn, choose, repeats } from "./extract.js";
import type { Finding, Inquiry, Search } from "./inquiry.js";
import type { Meter } from "./meter.js";
import { type Draft, writeClaims } from "./model-roles.js";

const MAX_CLAIMS = 8;
/** For each slice of a question, and each refinement. */
const MAX_CLAIMS_LATER = 4;
const MAX_READ = 16;

async function draftClaims(
  kb: Kb,
  meter: Meter,
  inquiry: Inquiry,
  search: Search,
  passages: Passage[],
  limit: number,
): Promise<Draft[]> {
  const known = inquiry.findings.map((finding) => finding.text);
  const written = meter.hasModel && (await writeClaims(meter, inquiry.question, passages, limit));
  if (written) {
    const invented = written.filter((draft) => !draft.basis).length;
    if (invented > 0)
      meter.warnings.add(
        "The model gave quotes that are in no passage. They were discarded, and those claims scored without them.",
      );
    // A model that cannot quote is of no use here, so the passages' own sentences are taken as well.
    if (invented === 0 || invented < written.length) return written;
  }
  const candidates = await candidatesIn(kb, search.query, meter.read(passages));
  inquiry.relevant += candidates.length;
  return [...choose(candidates, known, limit), ...(written || [])];
}

async function score(kb: Kb, inquiry: Inquiry, { text, basis }: Draft): Promise<Finding> {
  const question = inquiry.query;
  const judged = await judgeClaim(kb, text, { question, basis });
  const opposing = judged.claim.stance === "disputed" ? opposingQuote(judged.claim) : undefined;
  const counter = opposing
    ? { text: opposing, ...(await judgeClaim(kb, opposing, { question })) }
    : undefined;
  return { text, basis, ...judged, counter };
}

/** Runs an inquiry's pending searches, and adds what they find to it as it goes, so that a stop loses nothing. */
export async function researcher(kb: Kb, meter: Meter, inquiry: Inquiry): Promise<void> {
  const limit = inquiry.tried.length === 0 && inquiry.searches.length === 1 ? MAX_CLAIMS : MAX_CLAIMS_LATER;
  inquiry.advanced = false;
  for (const search of inquiry.searches.splice(0)) {
    if (meter.exhausted) return;
    inquiry.tried.push(search.label);
    const found = (await retrieve(kb, search.query, 40, search.required)).filter(
      ({ source, lexical, semantic }) =>
        canJudge(kb.context, source.language) && (lexical > 0 || (semantic ?? 0) > 0.25),
    );
    const usable = found.filter(({ source }) => source.strength > 0);
    if (usable.length < found.length && found[0]?.source.strength === 0)
      meter.warnings.add(
        `The best match, ${found[0].source.label}, is retracted or rated 0, so no claim was drawn from it.`,
      );
    inquiry.coverage = Math.max(inquiry.coverage, coverageOf(search.query, usable));
    const passages = perDocument(usable, MAX_READ / 2).slice(0, MAX_READ);
    if (passages.length === 0) continue;
    for (const passage of passages) inquiry.read.set(passage.id, passage);
    for (const draft of await draftClaims(kb, meter, inquiry, search, passages, limit)) {
      if (inquiry.findings.some(({ text }) => repeats(text, draft.text))) continue;
      const finding = await score(kb, inquiry, draft);
      inquiry.findings.push(finding);
      inquiry.advanced ||= finding.claim.stance !== "unsupported";
    }
  }
}
