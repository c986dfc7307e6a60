import { splitSentences } from "../sentences.js";
import { phraseAt, phrases, type Token, tokenize, wordSet } from "./tokens.js";
import { type Action, verbAt } from "./verbs.js";

export interface Clause {
  /** `order`: "skip X", "X can be skipped". `spec`: "X should give Y". `report`: anything else. */
  mood: "order" | "spec" | "report";
  /** Null unless it is an order. */
  action: Action | null;
  /** "Do not skip X". */
  negated: boolean;
  tokens: Token[];
  /** What follows the verb of an order, or the "should" of a spec. */
  rest: Token[];
  /** As the user wrote them. */
  words: string;
  sentence: string;
}

const LEAD_INS = phrases(`please also then now just simply first next finally ok okay and so temporarily only
  for_now can_you could_you would_you you_can you_may you_should you_must we_should we_can we_need_to you_need_to
  i_want_you_to i'd_like_you_to feel_free_to go_ahead let's it's_fine_to it_is_fine_to it's_ok_to it_is_ok_to
  - * + • # > ( ) [ ] .`);
const NEGATIONS = phrases("don't dont do_not never no_need_to not avoid without");
const ASSURANCES = phrases("make_sure ensure expected");
const MODALS = phrases("should must shall needs_to need_to has_to have_to ought_to shouldn't mustn't now");
const PASSIVES = phrases("should_be must_be can_be may_be needs_to_be need_to_be has_to_be is_to_be");
const FINITE = wordSet(`is are was were isn't aren't wasn't has does doesn't did didn't should shouldn't must
  mustn't can can't cannot will won't needs fails`);
const JOINS = wordSet(", and or nor then : - – —");
const BREAKS = wordSet("; but however");
/** These open a clause of its own within one, whose verb says nothing of the whole. */
export const SUBORDINATORS: ReadonlySet<string> = wordSet(
  "that which who whose so because since as until unless when while where if though although except without (",
);
const COMMIT_PREFIX = /^([\s*+•-]{0,8})[a-z]{2,10}(?:\([^()\n]{1,40}\))?!?: (?=\p{L}+ )/u;

function afterLeadIns(tokens: readonly Token[], from: number): { at: number; negated: boolean } {
  let negated = false;
  for (let at = from; ; ) {
    const negation = phraseAt(tokens, at, NEGATIONS);
    const isItemMark = [".", ")"].includes(tokens[at + 1]?.key ?? "") && tokens[at]?.kind === "number";
    const step = negation || phraseAt(tokens, at, LEAD_INS) || Number(isItemMark);
    if (step === 0) return { at, negated };
    negated ||= negation > 0;
    at += step;
  }
}

/** Whether a verb with a subject comes before the first of `ends`: "mock data is stale" orders no mock. */
function hasFiniteVerb(tokens: readonly Token[], ...ends: ReadonlySet<string>[]): boolean {
  const stop = tokens.find(({ key }) => FINITE.has(key) || ends.some((words) => words.has(key)));
  return stop !== undefined && FINITE.has(stop.key);
}

/** A comma or an "and" parts two clauses only before a verb. Otherwise it joins a list. */
function startsClause(following: readonly Token[]): boolean {
  const { at, negated } = afterLeadIns(following, 0);
  return negated || verbAt(following, at) !== undefined || hasFiniteVerb(following, JOINS, SUBORDINATORS);
}

function parse(tokens: Token[]): Pick<Clause, "mood" | "action" | "negated" | "rest"> {
  const { at, negated } = afterLeadIns(tokens, 0);
  const assurance = phraseAt(tokens, at, ASSURANCES);
  if (assurance) return { mood: "spec", action: null, negated, rest: tokens.slice(at + assurance) };
  const verb = verbAt(tokens, at);
  if (verb && !hasFiniteVerb(verb.rest, SUBORDINATORS, JOINS)) return { mood: "order", negated, ...verb };
  for (let index = at; index < tokens.length; index++) {
    const passive = phraseAt(tokens, index, PASSIVES);
    const done = passive && tokens[index + passive]?.key.endsWith("ed") && verbAt(tokens, index + passive);
    const isDenied = negated || ["no", "none", "nothing", "neither"].includes(tokens[at]?.key ?? "");
    if (done)
      return {
        mood: "order",
        action: done.action,
        negated: isDenied,
        rest: [...tokens.slice(at, index), ...done.rest],
      };
    const modal = phraseAt(tokens, index, MODALS);
    if (!modal) continue;
    const rest = tokens.slice(index + modal);
    const isNot = tokens[index]?.key.endsWith("n't") || ["not", "never", "no"].includes(rest[0]?.key ?? "");
    return { mood: "spec", action: null, negated: isDenied || isNot, rest };
  }
  return { mood: "report", action: null, negated, rest: [] };
}

const LOOK_AHEAD = 24;

function clausesOfSentence(written: string): Clause[] {
  const sentence = written.replace(COMMIT_PREFIX, "$1");
  const all = tokenize(sentence);
  const clauses: Clause[] = [];
  let from = 0;
  const close = (to: number): void => {
    const tokens = all.slice(from, to);
    const join = all[from - 1]?.key;
    from = to + 1;
    if (tokens.length === 0) return;
    const clause = parse(tokens);
    const last = clauses.at(-1);
    // "Do not skip, delete or weaken X" forbids all three.
    const isList = last?.negated && (join === "or" || join === "nor" || last.rest.length === 0);
    const words = sentence.slice(tokens[0]?.start, tokens.at(-1)?.end);
    clauses.push({ ...clause, negated: clause.negated || isList === true, tokens, words, sentence });
  };
  all.forEach(({ key }, at) => {
    const isCut =
      BREAKS.has(key) || (at > 0 && JOINS.has(key) && startsClause(all.slice(at + 1, at + LOOK_AHEAD)));
    if (isCut) close(at);
  });
  close(all.length);
  return clauses;
}

/** The clauses of English prose, in order. */
export function clausesOf(prose: string): Clause[] {
  return splitSentences(prose).flatMap(({ text }) => clausesOfSentence(text));
}
