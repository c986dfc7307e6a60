// Which of the recorded calls to vary, and how. Pure.
import { tokensOf } from "../../../languages/syntax/tokens.js";
import { groupBy, without } from "../lists.js";
import { EXAMPLE } from "../probe.js";
import type { Target } from "./targets.js";
import type { Trial } from "./trees.js";
import { type Call, shapeOf, sizeOf } from "./value.js";
import { interleave, type Variation, type Vocabulary, variationsOf } from "./vary.js";

export interface Planned extends Trial, Variation {
  target: Target;
  /** A test or an example made this very call. */
  isRecorded?: boolean;
}

const MAX_TRIALS = 300;
const MAX_SEEDS = 12;
/** Each file must run again on both trees. */
const MAX_FILES = 3;
const MAX_LITERALS = 8;
const MAX_TWIN_TRIALS = 60;

function vocabularyOf({ base, work, probing }: Target): Vocabulary {
  const [old, now] = [tokensOf(base.body), tokensOf(work.body)];
  const text = (token: { text: string }): string => token.text;
  // What the change brought in or took out comes first.
  const tokens = [...without(now, old, text), ...without(old, now, text), ...now];
  const literals = (kind: string): string[] =>
    [...new Set(tokens.filter((token) => token.kind === kind && token.text.length < 20).map(text))].slice(
      0,
      MAX_LITERALS,
    );
  const numbers = literals("number").map(Number).filter(Number.isFinite);
  return { ...probing, numbers, texts: literals("string"), names: work.parameters };
}

/** Calls that are unlike each other: first those of the examples and the changed tests, then direct and simple ones. */
function seedsOf(calls: readonly Call[], isNew: (file: string) => boolean): Call[] {
  const rank = ({ file, isDirect }: Call): number => (isDirect ? 0 : 2) + (isNew(file) ? 0 : 1);
  const sorted = calls.toSorted((a, b) => rank(a) - rank(b) || sizeOf(a.args) - sizeOf(b.args));
  const unique = [...groupBy(sorted, ({ args, site }) => site + JSON.stringify(args)).values()].flatMap(
    (same) => same.slice(0, 1),
  );
  return interleave([...groupBy(unique, ({ args }) => shapeOf(args)).values()]);
}

function trialsOf(target: Target, seeds: readonly Call[], share: number): Planned[] {
  const vocabulary = vocabularyOf(target);
  // Twice, which shows whether a result depends on the time or on chance.
  const recorded = seeds.flatMap((call) =>
    Array<Planned>(2).fill({ target, call, args: call.args, isRecorded: true }),
  );
  const seen = new Set(seeds.map(({ site, args }) => site + JSON.stringify(args)));
  const varied = interleave(
    seeds.map((call) => variationsOf(call.args, vocabulary).map((one) => ({ ...one, target, call }))),
  )
    .filter(({ call, args }) => seen.size < seen.add(call.site + JSON.stringify(args)).size)
    .slice(0, share);
  const shared = [...new Set(recorded), ...varied]
    .filter(({ call, lacks }) => call.isDirect && lacks === undefined)
    .slice(0, MAX_TWIN_TRIALS);
  const twins = target.twins.flatMap(({ name }) => shared.map((trial) => ({ ...trial, twin: name })));
  return [...recorded, ...varied, ...twins];
}

export function planTrials(
  targets: readonly Target[],
  calls: readonly Call[],
  changed: readonly string[],
): Planned[] {
  const isNew = (file: string): boolean => file === EXAMPLE || changed.includes(file);
  const byFunction = groupBy(calls, (call) => call.function);
  const called = targets.filter(({ id }) => byFunction.has(id));
  const seeds = called.map(({ id }) => seedsOf(byFunction.get(id) ?? [], isNew));
  const files = [...new Set(interleave(seeds).map(({ file }) => file))]
    .filter((file) => file !== EXAMPLE)
    .slice(0, Math.max(MAX_FILES, called.length));
  return called.flatMap((target, at) => {
    const own = seeds[at]?.filter(({ file }) => file === EXAMPLE || files.includes(file)) ?? [];
    return trialsOf(target, own.slice(0, MAX_SEEDS), MAX_TRIALS / called.length);
  });
}
