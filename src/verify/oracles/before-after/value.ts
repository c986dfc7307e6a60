// Arguments as the probes log them, the same for every language.
import * as z from "zod";
import type { Probing } from "../../../languages/language.js";

export type Value =
  | { kind: "nothing"; type: string }
  | { kind: "boolean"; value: boolean }
  | { kind: "number"; type: string; value: number }
  | { kind: "text"; value: string }
  | { kind: "list"; type: string; items: Value[] }
  | { kind: "map"; entries: Entry[] }
  /** Anything else. It is never varied: a trial gets the test's own. */
  | { kind: "object"; type: string; index: number };

/** As an argument, its key is empty unless it is passed by name. */
export type Entry = [key: string, value: Value];

const type = z.string();
const valueSchema: z.ZodType<Value> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("nothing"), type }),
    z.object({ kind: z.literal("boolean"), value: z.boolean() }),
    z.object({ kind: z.literal("number"), type, value: z.number() }),
    z.object({ kind: z.literal("text"), value: z.string() }),
    z.object({ kind: z.literal("list"), type, items: z.array(valueSchema) }),
    z.object({ kind: z.literal("map"), entries }),
    z.object({ kind: z.literal("object"), type, index: z.number() }),
  ]),
);
const entries: z.ZodType<Entry[]> = z.array(z.tuple([z.string(), valueSchema]));

export const callSchema = z.object({
  function: z.string(),
  /** Names the same call in another run, of either tree. */
  site: z.string(),
  /** The test file that led to it. Empty if that is not known. */
  file: z.string(),
  /** A test or an example made it, and no code of the product stood between. */
  isDirect: z.boolean(),
  args: entries,
});

export type Call = z.infer<typeof callSchema>;

function spell(value: Value, probing: Probing): string {
  const inner = (item: Value): string => spell(item, probing);
  switch (value.kind) {
    case "nothing":
      return value.type;
    case "boolean":
      return probing.truths[value.value ? 1 : 0];
    case "number":
      return value.type === "float" && Number.isInteger(value.value)
        ? value.value.toFixed(1)
        : String(value.value);
    case "text":
      return JSON.stringify(value.value);
    case "map":
      return `{${value.entries.map(([key, item]) => `${JSON.stringify(key)}: ${inner(item)}`).join(", ")}}`;
    case "object":
      return `<${value.type}>`;
    case "list": {
      const items = value.items.map(inner).join(", ");
      if (value.type === "tuple") return `(${items}${value.items.length === 1 ? "," : ""})`;
      return value.type === "set" ? `set([${items}])` : `[${items}]`;
    }
  }
}

export function spellArguments(args: readonly Entry[], probing: Probing): string {
  return args.map(([key, value]) => `${key && `${key}=`}${spell(value, probing)}`).join(", ");
}

/** Smaller is simpler to read. */
export function sizeOf(value: Value | readonly Entry[]): number {
  if (!("kind" in value)) return value.reduce((sum, [, item]) => sum + 1 + sizeOf(item), 0);
  if (value.kind === "list") return value.items.reduce((sum, item) => sum + 1 + sizeOf(item), 0);
  if (value.kind === "map") return sizeOf(value.entries);
  if (value.kind === "number")
    return Math.log10(1 + Math.abs(value.value)) + (value.value < 0 || value.value % 1 ? 0.5 : 0);
  return value.kind === "text" ? value.value.length : 0;
}

/** The same for arguments that differ only in their numbers and words. */
export function shapeOf(args: readonly Entry[]): string {
  const shape = (value: Value): string => {
    if (value.kind === "list") return `${value.type}[${[...new Set(value.items.map(shape))]}]`;
    if (value.kind === "map") return `{${shapeOf(value.entries)}}`;
    if (value.kind === "text")
      return value.value
        .replace(/\p{L}+/gu, "a")
        .replace(/\d+/g, "0")
        .slice(0, 12);
    return value.kind === "boolean" ? String(value.value) : value.type;
  };
  return args.map(([key, value]) => key + shape(value)).join();
}
