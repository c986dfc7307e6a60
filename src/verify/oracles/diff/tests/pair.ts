import { spaced } from "../../../../languages/syntax/tokens.js";
import { pause } from "../../../../platform/pause.js";
import { similarity, termSet } from "../../../../text/similarity.js";
import { groupBy } from "../../lists.js";
import type { Edit } from "../edit.js";
import { likeness, type TestCode } from "./test-code.js";

/** Comparing everything lost with everything new is quadratic. Past this, only neighbours are compared. */
const MAX_COMPARISONS = 40_000;

/** Pairs each old item with at most one new one, the most alike first. */
export function pairByScore<T>(
  old: readonly T[],
  now: readonly T[],
  score: (a: T, b: T) => number,
  least = 0,
): Map<T, T> {
  const reach = Math.ceil(MAX_COMPARISONS / Math.max(1, old.length) / 2);
  const scored = old.flatMap((a, index) =>
    now.slice(Math.max(0, index - reach), index + reach + 1).map((b) => ({ a, b, score: score(a, b) })),
  );
  const [pairs, taken] = [new Map<T, T>(), new Set<T>()];
  for (const { a, b } of scored.filter((one) => one.score >= least).sort((x, y) => y.score - x.score)) {
    if (pairs.has(a) || taken.has(b)) continue;
    pairs.set(a, b);
    taken.add(b);
  }
  return pairs;
}

/** Finds what became of each old test, wherever it moved and whatever it is now called. */
export async function pairTests(
  before: readonly TestCode[],
  after: readonly TestCode[],
  edits: readonly Edit[],
  signal?: AbortSignal,
): Promise<{ pairs: Map<TestCode, TestCode>; gone: TestCode[]; fresh: TestCode[] }> {
  const [pairs, gone, fresh] = [new Map<TestCode, TestCode>(), new Set(before), new Set(after)];
  const newPaths = new Map(edits.map(({ oldPath, path }) => [oldPath, path]));
  const join = (old: TestCode, now: TestCode | undefined): void => {
    if (now && gone.delete(old) && fresh.delete(now)) pairs.set(old, now);
  };
  const joinBy = (key: (code: TestCode, path: string) => string): void => {
    const waiting = groupBy(gone.size > 0 ? fresh : [], (now) => key(now, now.source.path));
    for (const old of gone) join(old, waiting.get(key(old, newPaths.get(old.source.path) ?? ""))?.shift());
  };
  joinBy(({ title, text }, path) => `${path}\0${title}\0${text}`);
  joinBy(({ title }, path) => `${path}\0${title}`);
  const terms = new Map<TestCode, ReadonlySet<string>>();
  for (const code of gone.size > 0 ? [...gone, ...fresh] : []) {
    if (code.read.tokens) terms.set(code, termSet(spaced(code.test?.name ?? "")));
    await pause(signal);
  }
  joinBy(({ read }) => read.key);
  joinBy(({ test }, path) => `${path}\0${test?.name}`);
  const score = (a: TestCode, b: TestCode): number =>
    likeness(a.read.tokens, b.read.tokens) + 0.4 * similarity(terms.get(a) ?? "", terms.get(b) ?? "");
  for (const [old, now] of pairByScore([...gone], [...fresh], score, 0.75)) join(old, now);
  return { pairs, gone: [...gone], fresh: [...fresh] };
}
