import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";

export interface Problem {
  path: readonly PropertyKey[];
  message: string;
}

/** ` Did you mean "x"?` when a known word is near, and otherwise the list of them. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const near = known.find((name) => name.toLowerCase() === word.toLowerCase()) ?? closest(word, known);
  const isNear = distance(word.toLowerCase(), near.toLowerCase()) <= Math.max(2, word.length / 3);
  return isNear ? ` Did you mean "${near}"?` : ` Use one of: ${known.join(", ")}.`;
}

export function pathText(path: readonly PropertyKey[]): string {
  return path
    .map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`))
    .join("");
}

/** Gives zod's messages the words that a person needs. Pass it as the `error` option of a parse. */
export function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
    return issue.keys.map((key) => `unknown key "${key}".${suggest(key, known)}`).join(" ");
  }
  if (issue.code === "invalid_type") {
    const expected = {
      array: "a list",
      object: "a mapping",
      record: "a mapping",
      string: "text",
      int: "a whole number",
    }[issue.expected as string];
    const wanted = expected ?? `a ${issue.expected}`;
    return issue.input === undefined
      ? `is missing. Give ${wanted}.`
      : `must be ${wanted}, not ${JSON.stringify(issue.input)?.slice(0, 60)}.`;
  }
  if (issue.code === "invalid_value") {
    return `cannot be ${JSON.stringify(issue.input)}.${suggest(String(issue.input), issue.values.map(String))}`;
  }
  if (issue.code === "invalid_union" && typeof issue.discriminator === "string") {
    const values = (issue.inst as z.ZodDiscriminatedUnion)._zod.propValues[issue.discriminator];
    const known = [...(values ?? [])].map(String);
    const given = (issue.input as Record<string, unknown>)[issue.discriminator];
    return given === undefined
      ? `is missing. Use one of: ${known.join(", ")}.`
      : `unknown ${issue.discriminator} "${String(given)}".${suggest(String(given), known)}`;
  }
  return undefined;
}

/** Flattens zod's issues. Of a union, it reports the member that the input came closest to. */
export function problemsOf(
  issues: readonly z.core.$ZodIssue[],
  prefix: readonly PropertyKey[] = [],
): Problem[] {
  return issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path];
    if (issue.code === "invalid_union") {
      const fitting = issue.errors.filter(
        (member) => !member.some((e) => e.code === "invalid_type" && e.path.length === 0),
      );
      const nearest = fitting.toSorted((a, b) => a.length - b.length)[0] ?? issue.errors[0];
      if (nearest) return problemsOf(nearest, path);
    }
    return [
      {
        path: issue.code === "unrecognized_keys" ? [...path, issue.keys[0] ?? ""] : path,
        message: issue.message,
      },
    ];
  });
}
