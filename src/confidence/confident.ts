import { assertUnit } from "./bands.js";

/** One reason behind a score: a check, a quote or a passage. */
export interface Provenance {
  readonly source: string;
  readonly detail?: string;
}

/** A value with a score from 0 to 1. The score routes attention; it is not a probability. */
export interface Confident<T> {
  readonly value: T;
  readonly confidence: number;
  readonly provenance: readonly Provenance[];
}

/** Combinators also take a bare value, which counts as certain, unless it is missing. */
export type MaybeConfident<T> = Confident<T> | { readonly value: T; readonly confidence: number } | T;

/** The value inside an argument, whether that is confident or bare. */
export type ValueOf<X> = X extends { readonly value: infer T; readonly confidence: number } ? T : X;

const NO_PROVENANCE: readonly Provenance[] = Object.freeze([]);

/** Pairs a value with its score. Throws a RangeError on NaN or a score outside 0 to 1. */
export function cf<T>(
  value: T,
  confidence: number,
  provenance: string | Provenance | readonly (string | Provenance)[] = NO_PROVENANCE,
): Confident<T> {
  assertUnit(confidence, "A confidence");
  if (provenance === NO_PROVENANCE) return { value, confidence, provenance: NO_PROVENANCE };
  const entries = [provenance].flat().map((entry) => (typeof entry === "string" ? { source: entry } : entry));
  return { value, confidence, provenance: entries };
}

function hasShape(
  x: unknown,
): x is { value: unknown; confidence: unknown; provenance?: readonly Provenance[] } {
  return typeof x === "object" && x !== null && "value" in x && "confidence" in x;
}

/** True for a value paired with a valid score. */
export function isConfident(x: unknown): x is Confident<unknown> {
  return hasShape(x) && typeof x.confidence === "number" && x.confidence >= 0 && x.confidence <= 1;
}

export function isMissing(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

/** Wraps a bare value at 1, and null or undefined at 0. A hand-built pair is validated as by `cf`. */
export function from<X>(x: X): Confident<ValueOf<X>> {
  if (!hasShape(x)) return cf(x as ValueOf<X>, isMissing(x) ? 0 : 1);
  assertUnit(x.confidence, "A confidence");
  return (
    Array.isArray(x.provenance) ? x : cf(x.value, x.confidence, x.provenance ?? NO_PROVENANCE)
  ) as Confident<ValueOf<X>>;
}

export function conf(x: unknown): number {
  return from(x).confidence;
}

export function val<X>(x: X): ValueOf<X> {
  return from(x).value;
}

/** A result that carries the provenance of all that went into it, each entry once and in order. */
export function derive<T>(value: T, confidence: number, inputs: readonly Confident<unknown>[]): Confident<T> {
  const entries = new Map<string, Provenance>();
  for (const input of inputs) {
    for (const entry of input.provenance) entries.set(JSON.stringify([entry.source, entry.detail]), entry);
  }
  return { value, confidence, provenance: entries.size > 0 ? [...entries.values()] : NO_PROVENANCE };
}
