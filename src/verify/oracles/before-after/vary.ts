// Inputs near a recorded one. Each differs from it in one place. Pure.
import type { Probing } from "../../../languages/language.js";
import { type Entry, sizeOf, type Value } from "./value.js";

export interface Variation {
  args: Entry[];
  /** The parameter or key that now has no value, or is left out. */
  lacks?: string;
  /** A value is now of another type. */
  isSibling?: boolean;
}

export interface Vocabulary extends Pick<Probing, "nothings" | "siblings"> {
  /** The literals of the changed code, which lead into its other branches. */
  numbers: readonly number[];
  texts: readonly string[];
  /** The parameters' names, by position. */
  names: readonly string[];
}

type Varied = Omit<Variation, "args"> & { value: Value };
type Step = (value: Value, name: string) => Varied[];

/** How many items of a list, and keys of a map, are varied within. */
const INNER = { items: 2, keys: 8 };
/** A loop up to a larger number may just be slow. */
const MAX_NUMBER = 1e5;

/** Takes turns, so that a list cut short still has something of each. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1))).flat();
}

function inEntries(entries: readonly Entry[], names: readonly string[], step: Step): Variation[] {
  return interleave(
    entries.slice(0, INNER.keys).map(([key, item], at) =>
      everywhere(item, key || (names[at] ?? ""), step).map(({ value, ...how }) => ({
        ...how,
        args: entries.with(at, [key, value]),
      })),
    ),
  );
}

/** Applies `step` to the value, and to each value within it. */
function everywhere(value: Value, name: string, step: Step): Varied[] {
  const own = step(value, name);
  if (value.kind === "map")
    return [
      ...own,
      ...inEntries(value.entries, [], step).map(
        ({ args, ...how }): Varied => ({ ...how, value: { kind: "map", entries: args } }),
      ),
    ];
  if (value.kind !== "list") return own;
  const inner = value.items.slice(0, INNER.items).map((item, at) =>
    everywhere(item, "", step).map((one) => ({
      ...one,
      value: { ...value, items: value.items.with(at, one.value) },
    })),
  );
  return [...own, ...interleave(inner)];
}

function nearby(value: Value, { numbers, texts }: Vocabulary): Value[] {
  switch (value.kind) {
    case "boolean":
      return [{ ...value, value: !value.value }];
    case "number": {
      const { value: n, type } = value;
      const bounds = numbers
        .filter((each) => each < MAX_NUMBER)
        .flatMap((each) => [each, each - 1, each + 1]);
      const near = [0, 1, n + 1, n - 1, -1, ...bounds, -n, n * 10, n + 0.5];
      // Whole numbers may be counts or indexes.
      const isWhole = type === "int" || (type !== "float" && Number.isInteger(n));
      return near
        .filter((each) => !isWhole || Number.isInteger(each))
        .map((each) => ({ ...value, value: each || 0 }));
    }
    case "text": {
      const { value: text } = value;
      const [first = "", ...rest] = text;
      const word = /[\p{L}\d]+/u.exec(text)?.[0] ?? "a";
      const near = [
        "",
        " ",
        word,
        first,
        `${text} `,
        ` ${text}`,
        text.replace(" ", "  "),
        rest.join(""),
        first + rest.slice(0, -1).join(""),
      ];
      const others = [
        text.toUpperCase(),
        `${text}é`,
        text + text,
        ...texts.flatMap((each) => [each, text + each, each + text]),
      ];
      return interleave([near, others]).map((each) => ({ ...value, value: each }));
    }
    case "list": {
      const { items } = value;
      // A tuple's places usually have a meaning each.
      if (value.type === "tuple" && items.length > 1) return [];
      return [
        [],
        items.slice(0, 1),
        items.slice(1),
        [...items, ...items.slice(0, 1)],
        items.toReversed(),
      ].map((each) => ({ ...value, items: each }));
    }
    default:
      return [];
  }
}

function distinct(variations: readonly Variation[], args: readonly Entry[]): Variation[] {
  const seen = new Set([JSON.stringify(args)]);
  return variations.filter((each) => seen.size < seen.add(JSON.stringify(each.args)).size);
}

/** Empties and boundaries first. */
export function variationsOf(args: readonly Entry[], vocabulary: Vocabulary): Variation[] {
  const step: Step = (value, name) => {
    if (value.kind === "object") return [];
    const sibling = "type" in value && vocabulary.siblings[value.type];
    const keys = value.kind === "map" ? value.entries.slice(0, INNER.keys) : [];
    const odd: Varied[] = [
      ...vocabulary.nothings.map((type): Varied => ({ value: { kind: "nothing", type }, lacks: name })),
      ...(sibling ? [{ value: { ...value, type: sibling }, isSibling: true }] : []),
      ...keys.map(
        ([key], at): Varied => ({
          value: { kind: "map", entries: value.kind === "map" ? value.entries.toSpliced(at, 1) : [] },
          lacks: key,
        }),
      ),
    ];
    return interleave([nearby(value, vocabulary).map((each) => ({ value: each })), odd]);
  };
  return distinct(inEntries(args, vocabulary.names, step), args);
}

function smaller(value: Value): Value[] {
  const cuts = <T>(all: readonly T[]): T[][] => {
    const half = Math.floor(all.length / 2);
    return [
      [],
      all.slice(0, 1),
      all.slice(-1),
      all.slice(0, half),
      all.slice(half),
      ...all.slice(0, 8).map((_, at) => all.toSpliced(at, 1)),
    ];
  };
  if (value.kind === "list")
    return value.type === "tuple" ? [] : cuts(value.items).map((items) => ({ ...value, items }));
  if (value.kind === "text")
    return cuts([...value.value]).map((each) => ({ ...value, value: each.join("") }));
  return value.kind === "number"
    ? [0, 1, Math.trunc(value.value / 2)].map((each) => ({ ...value, value: each || 0 }))
    : [];
}

/** Simpler inputs of the same types, smallest first. */
export function shrinksOf(args: readonly Entry[]): Entry[][] {
  return distinct(
    inEntries(args, [], (value) => smaller(value).map((each) => ({ value: each }))),
    args,
  )
    .map((each) => each.args)
    .filter((each) => sizeOf(each) < sizeOf(args))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** The inputs that are as close as can be to these arguments, in one of the values that are spelt as in `values`. */
export function neighboursOf(args: readonly Entry[], values: readonly string[]): Entry[][] {
  const step: Step = (value) => {
    if (value.kind === "number" && values.includes(String(Math.abs(value.value))))
      return [1, -1].map((by) => ({ value: { ...value, value: value.value + by } }));
    if (value.kind !== "text" || !values.some((each) => value.value.includes(each))) return [];
    return [`${value.value}s`, `a${value.value}`, value.value.slice(0, -1)].map((text) => ({
      value: { ...value, value: text },
    }));
  };
  return inEntries(args, [], step).map((each) => each.args);
}
