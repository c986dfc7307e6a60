import { isFiniteVerb, tagWords, type Word } from "./grammar.js";

/** One thing that a sentence states. */
export interface Fact {
  /** The sentence's own words for it. */
  words: string;
  /** The same as a sentence that stands alone, with the subject that it shares. */
  text: string;
}

const JOINS = /^(?:and|but|while|whereas|yet|although|though)$/;
/** What follows one of these is under its sway: "denied that A rose and B fell" does not say that B fell. */
const GOVERNS = /^(?:that|if|whether|unless|when|because|either|neither|both|between|who|which|how|why)$/;
const MAX_FACTS = 5;
const MAX_CHARS = 1000;
const MIN_WORDS = 3;

interface Cut {
  /** The first word of the next fact. */
  next: number;
  /** What it shares with the fact before it. */
  subject: string;
  helpers: string[];
}

function firstVerb(words: readonly Word[], from: number, to: number): number {
  for (let at = from; at < to; at++) if (isFiniteVerb(words, at)) return at;
  return -1;
}

/** The end of the stretch without punctuation that starts at `from`. */
function phraseEnd(words: readonly Word[], from: number): number {
  const stop = words.findIndex((word, at) => at >= from && /[,;:(]/.test(word.after));
  return stop === -1 ? words.length : stop + 1;
}

function span(text: string, words: readonly Word[], from: number, to: number): string {
  const raw = text.slice(words[from - 1]?.end ?? 0, words[to]?.start ?? text.length);
  return raw.replace(/^[^\s]*\s+/, from > 0 ? "" : "$&").replace(/[\s,;:.]+$/, "");
}

/** The words that the verb at `head` shares with the clause before it, if it is a second verb of that clause. */
function sharedLead(words: readonly Word[], verb: number, head: number): string[] | undefined {
  const has = (at: number, ...tags: string[]): boolean => tags.some((tag) => words[at]?.tags.has(tag));
  const isPresent = (at: number): boolean => /[^s']s$/.test(words[at]?.text ?? "") && !has(at, "Copula");
  // The tagger takes many verbs of the sciences for plural nouns, but no such noun comes before an article, adjective or name.
  const mistaken =
    isPresent(verb) && isPresent(head) && has(head + 1, "Determiner", "ProperNoun", "Adjective", "Value");
  if (!(isFiniteVerb(words, head) || mistaken) || words[head]?.after !== " ") return undefined;
  if (has(head, "Auxiliary", "Copula", "Modal")) return [];
  let main = verb;
  while (/^(?:is|are|was|were|been|be|has|have|had|will|can|may)$/.test(words[main]?.text ?? "")) main++;
  const helpers = has(main, "Verb") ? words.slice(verb, main).map(({ text }) => text) : [];
  if (helpers.length === 0) return has(head, "PastTense") === has(verb, "PastTense") ? [] : undefined;
  // "It was built in May and opened in June" shares its "was", and "and won a prize" does not.
  const isOwn = isPresent(head) || (/^(?:was|were)$/.test(helpers[0] ?? "") && has(head + 1, "Determiner"));
  return isOwn && !has(head, "Participle") ? [] : helpers;
}

function cutAt(
  text: string,
  words: readonly Word[],
  from: number,
  at: number,
  subject: string,
): Cut | undefined {
  const [before, word] = [words[at - 1], words[at]];
  const verb = firstVerb(words, from, at);
  if (!before || !word || verb === -1 || words.length - at < MIN_WORDS) return undefined;
  const said = text.slice(0, word.start);
  if (said.split(/["“”]/).length % 2 === 0 || said.lastIndexOf("(") > said.lastIndexOf(")")) return undefined;
  const opensClause = (next: number): boolean => firstVerb(words, next + 1, phraseEnd(words, next)) !== -1;
  if (before.after.includes(";") && opensClause(at)) return { next: at, subject: "", helpers: [] };
  if (words.slice(from, at).some(({ text }) => GOVERNS.test(text))) return undefined;
  const setOff = before.after.includes(",") || word.text === "whereas";
  const isJoin = JOINS.test(word.text);
  // After a bare comma a past form is more often a participle: "a film, titled…".
  if (!isJoin && !(setOff && word.tags.has("PresentTense") && !word.tags.has("Copula"))) return undefined;
  const next = isJoin ? at + 1 : at;
  const helpers = sharedLead(words, verb, words[next]?.tags.has("Adverb") ? next + 1 : next);
  const shared = subject || (verb > from ? span(text, words, from, verb) : "");
  if (helpers) return shared && !isFiniteVerb(words, at - 1) ? { next, subject: shared, helpers } : undefined;
  return isJoin && setOff && opensClause(next) ? { next, subject: "", helpers: [] } : undefined;
}

/** Cuts an English sentence between the clauses that each state something. In doubt it leaves them together. */
export function splitFacts(text: string): Fact[] {
  const words = text.length <= MAX_CHARS ? tagWords(text) : [];
  const facts: Fact[] = [];
  let last: Cut = { next: 0, subject: "", helpers: [] };
  const close = (to: number): void => {
    const own = span(text, words, last.next, to);
    facts.push({ words: own, text: `${[last.subject, ...last.helpers, own].join(" ").trim()}.` });
  };
  for (let at = 2; at < words.length && facts.length < MAX_FACTS - 1; at++) {
    const cut = at - last.next >= 2 ? cutAt(text, words, last.next, at, last.subject) : undefined;
    if (!cut) continue;
    close(at);
    last = cut;
  }
  if (facts.length === 0) return [{ words: text, text }];
  close(words.length);
  return facts;
}
