/** Scores are rounded before they are banded, so that the number shown and its band agree. */
export function roundScore(score: number): number {
  // The nudge makes 0.845, which is stored as 0.84499…, round as it reads.
  return Math.round(score * 100 + 1e-9) / 100;
}

/** The one way to cut a scale: the first band, highest first, whose floor the score reaches. */
export function cut<Band>(score: number, floors: readonly (readonly [number, Band])[], below: Band): Band {
  if (typeof score !== "number" || Number.isNaN(score))
    throw new RangeError(`A score must be a number, not ${score}.`);
  return floors.find(([floor]) => score >= floor)?.[1] ?? below;
}

/** Throws unless `value` is a number from 0 to 1. */
export function assertUnit(value: unknown, name: string): asserts value is number {
  if (typeof value === "number" && value >= 0 && value <= 1) return;
  const hint =
    typeof value === "number" && value > 1 && value <= 100 ? ` For ${value}%, write ${value / 100}.` : "";
  throw new RangeError(`${name} must be a number from 0 to 1, not ${String(value)}.${hint}`);
}

/**
 * Fills in floors that are listed highest first. A default gives way to the floors that were given,
 * so that setting one alone is never an error; given floors that are out of order are.
 */
export function resolveFloors<Key extends string>(
  defaults: Readonly<Record<Key, number>>,
  given: Partial<Record<NoInfer<Key>, number>>,
): Record<Key, number> {
  const keys = Object.keys(defaults) as Key[];
  const set = keys.flatMap((key, index) => {
    const value = given[key];
    if (value === undefined) return [];
    assertUnit(value, key);
    return [{ key, index, value }];
  });
  set.forEach((lower, position) => {
    const upper = set[position - 1];
    if (!upper || upper.value >= lower.value) return;
    throw new RangeError(
      `${lower.key} (${lower.value}) is above ${upper.key} (${upper.value}). Keep them in order: ${keys.join(" >= ")}.`,
    );
  });
  const entries = keys.map((key, index) => {
    const ceiling = set.findLast((floor) => floor.index <= index)?.value ?? 1;
    const floor = set.find((other) => other.index >= index)?.value ?? 0;
    return [key, Math.min(ceiling, Math.max(floor, defaults[key]))];
  });
  return Object.fromEntries(entries);
}

/** The floors of the assessment scale. Below `clarify` the action is `halt`. */
export interface Thresholds {
  proceed: number;
  note: number;
  clarify: number;
}

export type AssessmentLevel = "high" | "moderate" | "low" | "very-low";
export type AssessmentAction = "proceed" | "note" | "clarify" | "halt";

export interface AssessmentBand {
  level: AssessmentLevel;
  action: AssessmentAction;
}

export const DEFAULT_THRESHOLDS: Readonly<Thresholds> = Object.freeze({
  proceed: 0.85,
  note: 0.7,
  clarify: 0.5,
});

/** Throws a RangeError unless the thresholds, with defaults for the missing ones, are in order. */
export function resolveThresholds(given: Partial<Thresholds> = {}): Thresholds {
  const { proceed, note, clarify } = DEFAULT_THRESHOLDS;
  return resolveFloors(DEFAULT_THRESHOLDS, {
    proceed: given.proceed ?? proceed,
    note: given.note ?? note,
    clarify: given.clarify ?? clarify,
  });
}

export function assessmentBand(score: number, thresholds: Thresholds = DEFAULT_THRESHOLDS): AssessmentBand {
  return cut<AssessmentBand>(
    roundScore(score),
    [
      [thresholds.proceed, { level: "high", action: "proceed" }],
      [thresholds.note, { level: "moderate", action: "note" }],
      [thresholds.clarify, { level: "low", action: "clarify" }],
    ],
    { level: "very-low", action: "halt" },
  );
}

export type ClaimBand = "well-supported" | "solid" | "reach" | "flagged";

/** The band of a research claim, whose score runs from 0 to 100. */
export function claimBand(score: number): ClaimBand {
  return cut<ClaimBand>(
    Math.round(score),
    [
      [85, "well-supported"],
      [65, "solid"],
      [40, "reach"],
    ],
    "flagged",
  );
}

/** Whether a claim is less than `solid`. */
export function isWeakClaim(score: number): boolean {
  return ["reach", "flagged"].includes(claimBand(score));
}
