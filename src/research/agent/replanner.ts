import type { Kb } from "../kb/open.js";
import { indexTerms } from "../kb/passages.js";
import { type Concept, parseQuery, type Query, queryOf } from "../kb/query.js";
import type { Gap } from "../types.js";
import { clip, listed, quoted } from "../wording.js";
import { answers, type Inquiry, type Search } from "./inquiry.js";
import type { Meter } from "./meter.js";
import { judgeShortfall } from "./model-roles.js";
import { type Shortfall, shortfallOf, spelled } from "./shortfall.js";
import { withVariants } from "./vocabulary.js";

interface Refinement {
  searches: Search[];
  why: string;
}

const JOINS = /,? (?:and|or|versus|vs\.?|compared? (?:with|to)) |, /i;
const COMPARES = /\b(?:compar[ei]|contrast|differ|versus|vs\b)/i;
/** "The link between A and B" is one question, which neither half answers. */
const RELATES =
  /\b(?:link|relation\w*|association|connection|interaction|correlation)s? (?:is there )?between\b/i;

/** The question in the knowledge base's own words, if those could supply what is missing. */
async function inOwnTerms(kb: Kb, inquiry: Inquiry, { missing }: Shortfall): Promise<Refinement | undefined> {
  if (inquiry.query.concepts.some(({ variants }) => variants.length > 0)) return undefined;
  const query = await withVariants(kb, inquiry.query);
  inquiry.query = query;
  const wanted = query.concepts.filter(
    ({ term, variants }) =>
      variants.length > 0 && (answers(inquiry).length > 0 || missing.some((c) => c.term === term)),
  );
  const absent = query.concepts
    .filter((concept) => concept.frequency === 0)
    .reduce((sum, concept) => sum + concept.weight, 0);
  if (wanted.length === 0 || absent > query.weight / 2) return undefined;
  const others = [...new Set(wanted.flatMap(({ aliases = [] }) => aliases))];
  return {
    searches: [{ query, label: `${inquiry.question} (also as: ${others.join(", ")})` }],
    why: `The documents have other words for ${listed(spelled(inquiry.question, wanted).map(quoted))}.`,
  };
}

/** "A and B" as a question about A and one about B, each with the rest of the words. */
function sliced({ question, query }: Pick<Inquiry, "question" | "query">): Refinement | undefined {
  const parts = question.split(JOINS);
  if (parts.length < 2 || parts.length > 4 || RELATES.test(question)) return undefined;
  const items = parts.map((part, index) => {
    const phrases = part.split(/ (?:of|on|in|for|to|with|between|about|do|does|affects?) /i);
    return new Set(indexTerms((index === 0 ? phrases.at(-1) : phrases[0]) ?? ""));
  });
  const searches = items.flatMap((item) => {
    const concepts = query.concepts.filter(
      ({ term }) => item.has(term) || !items.some((other) => other.has(term)),
    );
    const known = concepts.some(
      ({ term, generic, frequency }) => item.has(term) && !generic && frequency > 0,
    );
    const label = spelled(question, concepts).join(" ");
    return known ? [{ query: queryOf(label, concepts), label }] : [];
  });
  return searches.length > 0
    ? { searches, why: "Its parts may be answered in different places." }
    : undefined;
}

/** A comparison, or a question about two named things, is sliced from the start: one side would crowd out the other. */
export function firstSearches(question: string, query: Query): Search[] {
  const twoSided = COMPARES.test(question) || /\s\p{Lu}.* and (?:the )?\p{Lu}/u.test(question);
  const slices = twoSided ? (sliced({ question, query })?.searches ?? []) : [];
  return [{ query, label: question }, ...(slices.length > 1 ? slices : [])];
}

/** Passages that must hold a missing term together with the question's rarest other, and that were not yet read. */
async function narrowed(kb: Kb, inquiry: Inquiry, { missing }: Shortfall): Promise<Refinement | undefined> {
  const { query, question } = inquiry;
  const rarest = query.concepts.filter((c) => !c.generic).sort((a, b) => a.frequency - b.frequency);
  if (rarest[0]?.frequency === 0) return undefined;
  for (const concept of missing) {
    const pair = [concept, rarest.find((other) => other.term !== concept.term) ?? concept];
    const required = pair.map(({ term }) => term);
    const label = `${question} (must have: ${spelled(question, pair).sort().join(", ")})`;
    const seen = [...inquiry.read.values()].filter(({ around }) =>
      required.every((term) => around.has(term)),
    ).length;
    if (inquiry.tried.includes(label) || (await kb.index.count(kb.context.db, required)) <= seen) continue;
    return {
      searches: [{ query, required, label }],
      why: `Unread passages mention ${listed(spelled(question, pair).map(quoted))}.`,
    };
  }
  return undefined;
}

/** Undefined when there is no model to ask. No searches means that it judged the gap to be a limitation. */
async function byModel(
  kb: Kb,
  meter: Meter,
  inquiry: Inquiry,
  absent: Concept[],
): Promise<Refinement | undefined> {
  const verdict = await judgeShortfall(meter, {
    question: inquiry.question,
    tried: inquiry.tried,
    claims: answers(inquiry).map(({ text }) => clip(text, 30)),
    nearestTitles: [...new Set([...inquiry.read.values()].map(({ source }) => clip(source.title, 15)))].slice(
      0,
      8,
    ),
    wordsInNoDocument: spelled(inquiry.question, absent),
  });
  if (!verdict) return undefined;
  const searches: Search[] = [];
  for (const label of verdict.kind === "retrievable" ? verdict.queries : [])
    searches.push({ query: await parseQuery(kb, label), label });
  return { searches, why: verdict.reason ?? "Other words may find it." };
}

/** The question's words without those that cannot be answered, if enough is left to ask. */
export function relaxed(question: string, query: Query, missing: readonly Concept[]): string | undefined {
  const kept = query.concepts.filter(
    (c) => !c.generic && c.frequency > 0 && !missing.some(({ term }) => term === c.term),
  );
  const subject = query.concepts.filter((concept) => !concept.generic);
  return missing.length > 0 && kept.length >= Math.max(Math.min(2, subject.length), subject.length / 2)
    ? spelled(question, kept).slice(0, 6).join(" ")
    : undefined;
}

function limitation(inquiry: Inquiry, { reason, missing }: Shortfall, caveats: readonly string[]): Gap {
  const { question, query } = inquiry;
  const absent = spelled(
    question,
    missing.filter((concept) => concept.frequency === 0),
  );
  const wanted =
    absent.length > 0 ? `on ${listed(absent.map(quoted))}` : `that speak to ${quoted(clip(question, 14))}`;
  const wider = relaxed(question, query, missing);
  return {
    question,
    kind: "kb-limitation",
    reason: [reason, ...caveats].join(" "),
    suggestions: [
      `Add documents ${wanted}, with \`credence kb add\`.`,
      wider
        ? `Relax the question to ${quoted(wider)}.`
        : "Relax the question, or ask it in the documents' own words.",
      "Accept the gap, and go on with what there is.",
    ],
  };
}

/**
 * Judges an inquiry after a loop: answered, worth the searches that this leaves on it, or beyond the
 * knowledge base. A refinement that added nothing is the last. `caveats` name what could not be searched.
 */
export async function replanner(
  kb: Kb,
  meter: Meter,
  inquiry: Inquiry,
  loop: number,
  caveats: readonly string[],
): Promise<void> {
  const shortfall = shortfallOf(inquiry);
  if (!shortfall) {
    inquiry.gap = undefined;
    return;
  }
  // With the budget gone the search was cut short, so nothing can be said of what the documents lack.
  if (meter.exhausted) return;
  const worthMore = kb.passages > 0 && (loop === 0 || inquiry.advanced);
  let refinements: (Refinement | undefined)[] = [];
  if (worthMore) {
    const advice = await byModel(
      kb,
      meter,
      inquiry,
      shortfall.missing.filter((concept) => concept.frequency === 0),
    );
    refinements = advice
      ? [advice]
      : [await inOwnTerms(kb, inquiry, shortfall), sliced(inquiry), await narrowed(kb, inquiry, shortfall)];
  }
  const isNew = ({ label }: Search): boolean => !inquiry.tried.includes(label);
  const useful = refinements.filter((each): each is Refinement => each?.searches.some(isNew) === true);
  inquiry.searches = useful.flatMap(({ searches }) => searches.filter(isNew));
  if (useful[0]) {
    const suggestions = inquiry.searches
      .slice(0, 2)
      .map(({ label }) => `Ask in a narrower instruction: ${quoted(label)}.`);
    inquiry.gap = { question: inquiry.question, kind: "retrievable", reason: useful[0].why, suggestions };
    return;
  }
  const reason =
    kb.passages === 0 ? "The knowledge base is empty." : (shortfallOf(inquiry) ?? shortfall).reason;
  inquiry.gap = limitation(
    inquiry,
    {
      ...shortfall,
      reason: loop > 0 && !inquiry.advanced ? `${reason} Refined searches added nothing.` : reason,
    },
    caveats,
  );
}
