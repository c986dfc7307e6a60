import type { Clause } from "./clauses.js";
import { type Token, wordSet } from "./tokens.js";

/** A longer text is a report, in which "create a model" is more likely a step than a wish. */
const MAX_CHARS = 600;
const ARTICLES = wordSet("a an the every each all any");
const NO_VERBS = wordSet(
  "in on at for to from with by of if when then also not except is are so that while without",
);

const startsObject = (token: Token | undefined): boolean =>
  token?.kind === "code" || ARTICLES.has(token?.key ?? "");
/** "Cap the discount": a verb that is in no list is known by its place. */
const isVerb = ([word, next]: readonly Token[]): boolean =>
  word?.kind === "word" &&
  !NO_VERBS.has(word.key) &&
  !ARTICLES.has(word.key) &&
  !/(?:s|ed|ing|ly)$/.test(word.key) &&
  startsObject(next);

function isWish({ mood, negated, action, tokens }: Clause): boolean {
  if (negated || action === "keep" || action === "other") return false;
  // "It now throws" and "fixed the parser" tell how things are.
  if (tokens[0]?.key === "now" && (tokens[0]?.start ?? 0) > 0) return false;
  if (mood === "spec") return !tokens.some(({ key }) => key === "now");
  return mood === "report" ? isVerb(tokens) : !tokens[0]?.key.endsWith("ed");
}

/** "Add a flag and a test" is two things. */
function piecesOf({ tokens, sentence, action, rest }: Clause): string[] {
  const verb = sentence.slice(tokens[0]?.start, rest[0]?.start);
  const starts = tokens.flatMap(({ key }, at) => {
    if (key !== "and") return [];
    if (isVerb(tokens.slice(at + 1))) return { at, lead: "" };
    // "Add subtract and multiply functions".
    const isPair = rest[1] === tokens[at] && rest[3]?.key.endsWith("s") === true;
    return action === "add" && (isPair || startsObject(tokens[at + 1])) ? { at, lead: verb } : [];
  });
  return [{ at: -1, lead: "" }, ...starts].map(({ at, lead }, index) => {
    const last = tokens[(starts[index]?.at ?? tokens.length) - 1];
    return lead + sentence.slice(tokens[at + 1]?.start, last?.end).replace(/[.!,]$/, "");
  });
}

/** The separate things that a short task asks for in running prose. None unless there are several. */
export function partsOf(text: string, clauses: readonly Clause[]): string[] {
  const wishes = text.length > MAX_CHARS ? [] : clauses.filter(isWish);
  // Beside a report, a lone "should" says the same thing over again.
  const hasReport = clauses.some((clause) => clause.mood === "report" && !wishes.includes(clause));
  const isRestated = (wish: Clause): boolean =>
    hasReport &&
    wish.mood !== "order" &&
    wishes.filter(({ sentence }) => sentence === wish.sentence).length < 2;
  const parts = wishes.filter((wish) => !isRestated(wish)).flatMap(piecesOf);
  return parts.length > 1 ? parts : [];
}
