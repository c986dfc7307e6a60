import { containment, similarity, termSet } from "../../text/similarity.js";
import { numbersIn } from "../scoring/numbers.js";
import { clashOf, polarityOf } from "../scoring/polarity.js";

/** The same point again. Two sentences that differ in direction or in a figure are never that, however alike. */
export function repeats(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const contained = containment(short, long) >= 0.9 && short.length > long.length / 2;
  if (similarity(a, b) < 0.8 && !contained) return false;
  const figures = (text: string): string => [...numbersIn(text)].sort().join();
  const [first, second] = [polarityOf(a), polarityOf(b)];
  return figures(a) === figures(b) && !clashOf(first, second).clashes && !clashOf(second, first).clashes;
}

/** The first of each point. */
export function distinct<T>(items: readonly T[], textOf: (item: T) => string): T[] {
  const kept: { item: T; text: string; terms: ReadonlySet<string> }[] = [];
  for (const item of items) {
    const text = textOf(item);
    const terms = termSet(text);
    if (!kept.some((other) => similarity(terms, other.terms) > 0.6 && repeats(text, other.text)))
      kept.push({ item, text, terms });
  }
  return kept.map(({ item }) => item);
}
