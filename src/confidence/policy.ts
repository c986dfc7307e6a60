import { assertUnit, cut, resolveFloors, roundScore } from "./bands.js";

export interface Policy {
  accept: number;
  retryBelow: number;
  escalateBelow: number;
  maxRetries: number;
}

export type Action = "accept" | "retry" | "escalate";

export interface Decision {
  action: Action;
  /** True when the work is accepted below `accept`. */
  noted: boolean;
  reason: string;
}

/** What is known about an attempt besides its score. */
export interface Attempt {
  /** Retries already spent. Default 0. */
  retries?: number;
  /** A check failed. Such work scores 0 and is never accepted, however low the thresholds. */
  failed?: boolean;
  /** Why another try cannot help, if it cannot. */
  futile?: string;
}

export const DEFAULT_POLICY: Readonly<Policy> = Object.freeze({
  accept: 0.85,
  retryBelow: 0.7,
  escalateBelow: 0,
  maxRetries: 2,
});

/** A partial policy keeps the other values of `base`. Throws a RangeError if the given ones are out of order. */
export function resolvePolicy(given: Partial<Policy> = {}, base: Policy = DEFAULT_POLICY): Policy {
  const { accept, retryBelow, escalateBelow } = base;
  const maxRetries = given.maxRetries ?? base.maxRetries;
  if (!Number.isInteger(maxRetries) || maxRetries < 0) {
    throw new RangeError(`maxRetries must be a whole number from 0, not ${maxRetries}.`);
  }
  return { ...resolveFloors({ accept, retryBelow, escalateBelow }, given), maxRetries };
}

/** Routes a score. Null means that nothing settled the matter, which only a person can mend. */
export function decide(score: number | null, policy: Partial<Policy> = {}, attempt: Attempt = {}): Decision {
  const { accept, retryBelow, escalateBelow, maxRetries } = resolvePolicy(policy);
  const escalate = (reason: string): Decision => ({ action: "escalate", noted: false, reason });
  if (score !== null) assertUnit(score, "A score");
  if (score === null && !attempt.failed) return escalate("no check settled it");
  const rounded = attempt.failed ? 0 : roundScore(score ?? 0);
  const accepting = [
    [accept, "accept"],
    [retryBelow, "note"],
  ] as const;
  const band = cut(rounded, [...(attempt.failed ? [] : accepting), [escalateBelow, "retry"]], "escalate");
  if (band === "accept") return { action: "accept", noted: false, reason: `${rounded} reaches ${accept}` };
  if (band === "note") return { action: "accept", noted: true, reason: `${rounded} is below ${accept}` };
  if (band === "escalate") return escalate(`${rounded} is below ${escalateBelow}`);
  if (attempt.futile) return escalate(attempt.futile);
  if ((attempt.retries ?? 0) >= maxRetries)
    return escalate(`no retries are left (the limit is ${maxRetries})`);
  return {
    action: "retry",
    noted: false,
    reason: attempt.failed ? "a check failed" : `${rounded} is below ${retryBelow}`,
  };
}
