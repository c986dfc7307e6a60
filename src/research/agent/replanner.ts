import type { Kb } from "../kb/open.js";
import { indexTerms } from "../kb/passages.js";
import { type Concept, parseQuery, type Query, queryOf } from "../kb/query.js";
import type { Gap } from "../types.js";
import { clip, listed, quoted } from "../wording.js";
import type { Inquiry, Question, Search } from "./inquiry.js";
import { judge } from "./judgement.js";
import type { Meter } from "./meter.js";
import { judgeShortfall } from "./model-roles.js";
import { type Shortfall, shortfallOf, spelled } from "./shortfall.js";
import { withVariants } from "./vocabulary.js";

interface Refinement {
  searches: Search[];
  why: string;
}

const JOINS = /,? and |, /i;
/** "The link between A and B" is one question, which neither half answers. */
const RELATES =
  /\b(?:link|relation\w*|association|connection|interaction|correlation)s? (?:is there )?between\b/i;

function wasTried({ tried }: Inquiry, label: string): boolean {
  return tried.some((search) => search.label === label);
}

/** The question in the knowledge base's own words, if those could supply what is missing. */
async function inOwnTerms(kb: Kb, inquiry: Inquiry, { missing }: Shortfall): Promise<Refinement | undefined> {
  if (inquiry.query.concepts.some(({ variants }) => variants.length > 0)) return undefined;
  const query = await withVariants(kb, inquiry.query);
  inquiry.query = query;
  const wanted = query.concepts.filter(
    ({ term, variants, generic }) =>
      variants.length > 0 && (!generic || missing.some((c) => c.term === term)),
  );
  const absent = query.concepts
    .filter((concept) => concept.frequency === 0)
    .reduce((sum, concept) => sum + concept.weight, 0);
  if (wanted.length === 0 || absent > query.weight / 2) return undefined;
  const others = [...new Set(wanted.flatMap(({ aliases = [] }) => aliases))];
  return {
    searches: [{ query, label: `${inquiry.asks} (also as: ${others.join(", ")})` }],
    why: `The documents have other words for ${listed(spelled(inquiry.asks, wanted).map(quoted))}.`,
  };
}

/** "A and B" as a question about A and one about B, each with the rest of the words. */
function sliced({ asks, query }: Pick<Inquiry, "asks" | "query">): Refinement | undefined {
  const parts = asks.replace(/\?$/, "").split(JOINS);
  if (parts.length < 2 || parts.length > 4 || RELATES.test(asks)) return undefined;
  const [, before = "", first = ""] =
    /^(.* (?:of|on|in|for|to|with|about|do|does|did|is|are|was|were|affects?) )(.+)$/i.exec(parts[0] ?? "") ??
    [];
  // The last item is taken to be as long as the first, and what follows it to belong to all.
  const last = (parts.at(-1) ?? "").split(" ");
  const length = first.split(" ").length;
  const items = [first, ...parts.slice(1, -1), last.slice(0, length).join(" ")];
  const searches = items.map((item): Search => {
    const label = `${[before + item, ...last.slice(length)].join(" ")}?`;
    const terms = indexTerms(label);
    const concepts = query.concepts.filter(({ term }) => terms.includes(term));
    return { query: queryOf(label, concepts, query.vector), label, slices: items.length };
  });
  const isKnown = ({ query: { concepts } }: Search): boolean =>
    concepts.every(({ generic, frequency }) => generic || frequency > 0);
  return first && searches.some(isKnown)
    ? { searches, why: "Its parts may be answered in different places." }
    : undefined;
}

/** A question about two named things is sliced from the start: one would crowd out the other. */
export function firstSearches({ kind, text, asks, absent }: Question, query: Query): Search[] {
  if (absent) return [];
  const twoNames = kind === "question" && /\s\p{Lu}\S* and (?:the )?\p{Lu}/u.test(asks);
  return (twoNames && sliced({ asks, query })?.searches) || [{ query, label: text || "Overview" }];
}

/** Passages that must hold a missing term together with the question's rarest other, and that were not yet read. */
async function narrowed(kb: Kb, inquiry: Inquiry, { missing }: Shortfall): Promise<Refinement | undefined> {
  const { query, asks: question } = inquiry;
  const rarest = query.concepts.filter((c) => !c.generic).sort((a, b) => a.frequency - b.frequency);
  // Counts are of the whole knowledge base, and say nothing of a few of its documents.
  if (rarest[0]?.frequency === 0 || inquiry.docs) return undefined;
  for (const concept of missing) {
    const pair = [concept, rarest.find((other) => other.term !== concept.term) ?? concept];
    const required = pair.map(({ term }) => term);
    const label = `${question} (must have: ${spelled(question, pair).sort().join(", ")})`;
    const seen = [...inquiry.read.values()].filter(({ around }) =>
      required.every((term) => around.has(term)),
    ).length;
    if (wasTried(inquiry, label) || (await kb.index.count(kb.context.db, required)) <= seen) continue;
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
    question: inquiry.asks,
    tried: inquiry.tried.map(({ label }) => label),
    claims: judge(inquiry).parts.map(({ text }) => clip(text, 30)),
    nearestTitles: [...new Set([...inquiry.read.values()].map(({ source }) => clip(source.title, 15)))].slice(
      0,
      8,
    ),
    wordsInNoDocument: spelled(inquiry.asks, absent),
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
  const { text: question, asks, query } = inquiry;
  const absent = spelled(
    asks,
    missing.filter((concept) => concept.frequency === 0),
  );
  const wanted =
    absent.length > 0 && !inquiry.absent
      ? `on ${listed(absent.map(quoted))}`
      : `that speak to ${quoted(clip(question, 14))}`;
  const wider = relaxed(asks, query, missing);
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
  // A comparison has already searched for each of its cells.
  const canRefine =
    kb.passages > 0 && !inquiry.absent && inquiry.kind !== "comparison" && inquiry.asks !== "";
  const worthMore = canRefine && (loop === 0 || inquiry.advanced);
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
      : [
          await inOwnTerms(kb, inquiry, shortfall),
          inquiry.kind === "question" ? sliced(inquiry) : undefined,
          await narrowed(kb, inquiry, shortfall),
        ];
  }
  const isNew = ({ label }: Search): boolean => !wasTried(inquiry, label);
  const useful = refinements.filter((each): each is Refinement => each?.searches.some(isNew) === true);
  inquiry.searches = useful.flatMap(({ searches }) => searches.filter(isNew));
  if (useful[0]) {
    const suggestions = inquiry.searches
      .slice(0, 2)
      .map(({ label }) => `Ask in a narrower instruction: ${quoted(label)}.`);
    inquiry.gap = { question: inquiry.text, kind: "retrievable", reason: useful[0].why, suggestions };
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
