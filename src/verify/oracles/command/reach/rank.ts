// Orders test files by how near they are to a changed file. Pure.
import { subjectOf, type Terms, WORD, wordsOfPath } from "./terms.js";

export interface TestFile {
  path: string;
  /** With that of the helpers beside it that it imports. */
  text: string;
}

export interface Target {
  path: string;
  terms: Terms;
  /** The definitions that were changed, and those that hold them. */
  definitions: readonly string[];
  /** How many imports lie between each file and this one. */
  distances: ReadonlyMap<string, number>;
}

type Counts = ReadonlyMap<string, number>;

const WEIGHT = { words: 5, name: 3, path: 2, imports: 1.5 };

/** From 0 to 1: high for what few of the files have. */
function rarity(having: number, total: number): number {
  return Math.log((total + 1) / (having + 0.5)) / Math.log(2 * (total + 1));
}

function scaled(scores: readonly number[]): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return scores.map((score) => score / top);
}

/** For each file, the words' weights by their rarity, as in BM25: a repeat adds less and less, and a long file needs more. */
function overlap(counts: readonly Counts[], lengths: readonly number[], terms: Counts): number[] {
  const scores = counts.map(() => 0);
  const mean = lengths.reduce((a, b) => a + b, 1) / lengths.length;
  for (const [word, weight] of terms) {
    const uses = counts.map((count) => count.get(word) ?? 0);
    const worth = weight * rarity(uses.filter(Boolean).length, counts.length) ** 3;
    for (const [at, n] of uses.entries())
      if (n > 0) scores[at] = (scores[at] ?? 0) + (worth * n) / (n + 1 + (0.3 * (lengths[at] ?? 0)) / mean);
  }
  return scaled(scores);
}

function tally(words: Iterable<string>, wanted?: ReadonlySet<string>): Counts {
  const counts = new Map<string, number>();
  for (const word of words) if (wanted?.has(word) ?? true) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** For each target, a score for each file. Higher is nearer. `sources` are the paths of the code that is not tests. */
export function nearness(
  files: readonly TestFile[],
  targets: readonly Target[],
  sources: readonly string[],
): number[][] {
  const wanted = new Set(targets.flatMap(({ terms }) => [...terms.keys()]));
  const mentions = files.map(({ text }) => tally(text.match(WORD) ?? [], wanted));
  const lengths = files.map(({ text }) => text.length);
  const pathWords = files.map(({ path }) => tally(wordsOfPath(path)));
  const subjects = files.map(({ path }) => subjectOf(path));
  // A name such as `base` or `utils` says little where many files have it.
  const sharing = tally([...subjects, ...sources.map(subjectOf)]);
  const inSources = tally(sources.flatMap((path) => [...wordsOfPath(path)]));
  return targets.map(({ path, terms, definitions, distances }) => {
    const names = new Set([path, ...definitions].map(subjectOf));
    const worthOf = (name: string): number => 1 / Math.max(1, (sharing.get(name) ?? 0) - 1);
    const inPath = [...wordsOfPath(`${definitions.join("/")}/${path}`)].map(
      (word) => [word, rarity(inSources.get(word) ?? 0, sources.length) * Math.sqrt(worthOf(word))] as const,
    );
    const words = overlap(mentions, lengths, terms);
    const paths = overlap(
      pathWords,
      pathWords.map(({ size }) => size),
      new Map(inPath),
    );
    return files.map(
      (file, at) =>
        WEIGHT.words * (words[at] ?? 0) +
        WEIGHT.path * (paths[at] ?? 0) +
        (names.has(subjects[at] ?? "") ? WEIGHT.name * worthOf(subjects[at] ?? "") : 0) +
        WEIGHT.imports / (distances.get(file.path) || Infinity) ** 2,
    );
  });
}
