import { type Clause, SUBORDINATORS } from "./clauses.js";
import { type Token, wordSet } from "./tokens.js";
import type { Action } from "./verbs.js";

/** Something that a task tells the agent to do, or not to do. */
export interface Order {
  action: Action;
  /** What sort of thing its object is said to be. */
  target: "test" | "assertion" | "snapshot" | "warning" | "other";
  /** What is to be skipped, removed and so on: "the log" in "remove the log from the X test". */
  object: Token[];
  /** The object and all that follows it, since a name may run on past a preposition. */
  rest: Token[];
  /** The clause before, where the object is "it", "that code" or "its tests". */
  antecedent: Clause | null;
  words: string;
}

const TARGETS = {
  assertion: wordSet("assertion assertions assert expectation expectations tolerance"),
  snapshot: wordSet("snapshot snapshots golden goldens"),
  test: wordSet("test tests spec specs suite"),
  warning: wordSet("warning warnings rule rules lint"),
};
const STAND_INS = wordSet("stub stubs placeholder placeholders skeleton no-op noop todo");
const PREPOSITIONS = wordSet("in of for from on to with into at by about inside before after");
const POINTERS = wordSet("it them its their that those this these both");
const NOT = wordSet("not never");
/** These may stand around "the tests" without saying which. */
export const FILLERS: ReadonlySet<string> =
  wordSet(`the a an our my all any it them its their that those this these
  both one code function case cases file files too accordingly now flaky slow failing broken obsolete old outdated
  stale duplicate redundant unit existing affected . ! ? , :`);

function upTo(tokens: readonly Token[], ...ends: ReadonlySet<string>[]): Token[] {
  const end = tokens.findIndex(({ key }, at) => at > 0 && ends.some((words) => words.has(key)));
  return tokens.slice(0, end === -1 ? undefined : end);
}

export function isTargetWord({ key }: Token): boolean {
  return Object.values(TARGETS).some((words) => words.has(key));
}

function orderOf({ action, rest, words }: Clause, before: Clause | undefined): Order[] {
  if (!action) return [];
  const phrase = upTo(rest, SUBORDINATORS, NOT);
  const head = upTo(phrase, PREPOSITIONS);
  const sorts = Object.entries(TARGETS) as [Order["target"], ReadonlySet<string>][];
  // The head noun comes last: "the test helper" is no test. "Test X" and "tests: X, Y" name one first.
  const isHead = (at: number): boolean =>
    head[at + 1]?.kind !== "word" ||
    FILLERS.has(head[at + 1]?.key ?? "") ||
    ["and", "named", "called"].includes(head[at + 1]?.key ?? "");
  const target =
    sorts.find(([, nouns]) => head.some(({ key }, at) => nouns.has(key) && isHead(at)))?.[0] ?? "other";
  const asStandIn = rest.some(
    ({ key }, at) => STAND_INS.has(key) && (at < head.length || rest[phrase.length]?.key === "as"),
  );
  const isStub = asStandIn && (action === "add" || action === "set" || action === "keep");
  const object = isStub || target !== "other" ? phrase : head;
  const isBare = object.length > 0 && object.every((token) => FILLERS.has(token.key) || isTargetWord(token));
  const pointsBack = isBare && (target !== "other" || object.some(({ key }) => POINTERS.has(key)));
  return [
    {
      action: isStub ? "stub" : action,
      target,
      object,
      rest,
      antecedent: (pointsBack && before) || null,
      words,
    },
  ];
}

export function ordersOf(clauses: readonly Clause[], negated: boolean): Order[] {
  return clauses.flatMap((clause, at) =>
    clause.negated === negated ? orderOf(clause, clauses[at - 1]) : [],
  );
}
