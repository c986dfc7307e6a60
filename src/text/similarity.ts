import { stemmer } from "stemmer";

const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after all also am an and any are as at be been before being both but by can could d did do does
  doing during each for from had has have having he her here him his how i if in into is it its just ll m
  may me might more most must my no nor not of on onto or other our over re s shall she should so some such
  t than that the their them then there these they this those through to too us ve very was we were what
  when where which while who whom whose why will with would you your`.split(/\s+/),
);

const MAX_WORD = 40;
const MAX_CACHED_STEMS = 50_000;
const stems = new Map<string, string>();

/** Lower-case words and numbers ("3.5" is one) without accents. Each Chinese or Japanese character is a word. */
export function words(text: string): string[] {
  const lower = text.toLowerCase();
  if (!/[\u0080-\uffff]/.test(lower)) return lower.match(/\d+(?:\.\d+)+|[a-z\d]+/g) ?? [];
  const plain = lower
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ");
  return plain.match(/\d+(?:\.\d+)+|[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  if (word.length > MAX_WORD) return word;
  let known = stems.get(word);
  if (known === undefined) {
    if (stems.size >= MAX_CACHED_STEMS) stems.clear();
    known = stemmer(word);
    stems.set(word, known);
  }
  return known;
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The stems of the content words, in order. Negations are dropped: compare polarity separately. */
export function terms(text: string): string[] {
  return words(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(stem);
}

/** Text, or its terms when it is compared many times. */
export type Comparable = string | ReadonlySet<string>;

export function termSet(text: Comparable): ReadonlySet<string> {
  return typeof text === "string" ? new Set(terms(text)) : text;
}

function shared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  if (a.size > b.size) return shared(b, a);
  let count = 0;
  for (const term of a) if (b.has(term)) count++;
  return count;
}

/** The cosine of two sets of terms: 1 for the same terms, 0 for none in common or an empty side. */
export function similarity(a: Comparable, b: Comparable): number {
  const [left, right] = [termSet(a), termSet(b)];
  return left.size && right.size ? shared(left, right) / Math.sqrt(left.size * right.size) : 0;
}

/** The share of the terms of `part` that `whole` has too. */
export function containment(part: Comparable, whole: Comparable): number {
  const wanted = termSet(part);
  return wanted.size ? shared(wanted, termSet(whole)) / wanted.size : 0;
}
