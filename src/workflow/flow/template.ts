import { isRecord, textOf } from "./result.js";

/** `input.task` is `["input", "task"]`, and `step_1_result[0].issues` is `["step_1_result", "0", "issues"]`. */
export type Reference = string[];
export type Resolve = (reference: Reference) => unknown;

/** `$${` is a literal `${`. */
const PLACEHOLDER = /\$(\$?)\{([^{}]*)\}/g;
const WHOLE = /^\s*\$\{([^{}]*)\}\s*$/;
const BARE = /^(?:step_\d+_result|input(?=\.))(?:[.[][\w.[\]-]*)?$/;

export function parseReference(text: string): Reference {
  return text.trim().replaceAll("]", "").split(/[.[]/);
}

/** The N of `step_N_result`. */
export function stepIndexOf([root = ""]: Reference): number | undefined {
  const digits = /^step_(\d+)_result$/.exec(root)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Text that is one reference and nothing else. */
function soleReference(text: string): Reference | undefined {
  const inner = WHOLE.exec(text)?.[1];
  return inner === undefined ? undefined : parseReference(inner);
}

/** A chart's `output` may leave the braces off, as in `step_2_result`. */
export function withBraces(output: unknown): unknown {
  if (Array.isArray(output)) return output.map(withBraces);
  if (isRecord(output))
    return Object.fromEntries(Object.entries(output).map(([key, item]) => [key, withBraces(item)]));
  return typeof output === "string" && BARE.test(output.trim()) ? `\${${output}}` : output;
}

/** The references in every string of a value. */
export function referencesIn(value: unknown): Reference[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(referencesIn);
  if (typeof value !== "string") return [];
  const sole = soleReference(value);
  if (sole) return [sole];
  return [...value.matchAll(PLACEHOLDER)].flatMap(([, escaped, inner = ""]) =>
    escaped ? [] : [parseReference(inner)],
  );
}

/** Replaces each placeholder in one pass, so that what is put in is never read as a template itself. */
export function replaceReferences(
  text: string,
  replace: (reference: Reference) => string | undefined,
): string {
  return text.replace(PLACEHOLDER, (whole, escaped: string, inner: string) =>
    escaped ? whole.slice(1) : (replace(parseReference(inner)) ?? whole),
  );
}

/** Fills in every string of a value. A string that is a single reference keeps that value's type. */
export function fill(value: unknown, resolve: Resolve): unknown {
  if (Array.isArray(value)) return value.map((item) => fill(item, resolve));
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, resolve)]));
  }
  if (typeof value !== "string") return value;
  const sole = soleReference(value);
  return sole ? resolve(sole) : replaceReferences(value, (reference) => textOf(resolve(reference)));
}
