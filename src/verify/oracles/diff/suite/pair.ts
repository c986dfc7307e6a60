import { similarity } from "../../../../text/similarity.js";
import { splitWords } from "../task.js";
import { likeness, type Unit } from "./unit.js";

export interface Pairing {
  pairs: [old: Unit, now: Unit][];
  gone: Unit[];
  fresh: Unit[];
}

/** Comparing every lost test with every new one is quadratic. Past this, those left count as rewritten. */
const MAX_COMPARISONS = 40_000;

/** Finds what became of each old test, wherever it moved and whatever it is now called. */
export function pairTests(
  before: readonly Unit[],
  after: readonly Unit[],
  newPathOf: (path: string) => string,
): Pairing {
  const pairs: [Unit, Unit][] = [];
  const gone = new Set(before);
  const fresh = new Set(after);
  const join = (old: Unit, now: Unit): void => {
    pairs.push([old, now]);
    gone.delete(old);
    fresh.delete(now);
  };
  const joinBy = (key: (unit: Unit, path: string) => string): void => {
    if (gone.size === 0) return;
    const waiting = new Map<string, Unit[]>();
    for (const unit of fresh) {
      const name = key(unit, unit.source.path);
      waiting.set(name, [...(waiting.get(name) ?? []), unit]);
    }
    for (const old of gone) {
      const now = waiting.get(key(old, newPathOf(old.source.path)))?.shift();
      if (now) join(old, now);
    }
  };

  joinBy((unit, path) => `${path}\0${unit.title}\0${unit.text}`);
  joinBy((unit, path) => `${path}\0${unit.title}`);
  joinBy((unit) => unit.key);
  joinBy((unit, path) => `${path}\0${unit.name}`);
  if (gone.size * fresh.size <= MAX_COMPARISONS) {
    const scored = [...gone].flatMap((old) =>
      [...fresh].map((now) => {
        const names = similarity(splitWords(old.name), splitWords(now.name));
        return { old, now, score: likeness(old.tokens, now.tokens) + names * 0.4 };
      }),
    );
    for (const { old, now } of scored
      .filter(({ score }) => score >= 0.75)
      .sort((a, b) => b.score - a.score)) {
      if (gone.has(old) && fresh.has(now)) join(old, now);
    }
  }
  return { pairs, gone: [...gone], fresh: [...fresh] };
}
