import { groupBy } from "./group.js";
import { lowerBound, upperBound } from "./interval.js";
import type { Label } from "./outcomes.js";

/** A decision that a threshold could have routed either way. */
export interface Scored {
  score: number;
  /** Whether it was accepted at the time, which sets how likely a person was to see it. */
  accepted: boolean;
  label: Label | null;
}

export interface MissEstimate {
  outcomes: number;
  /** As many equally weighted outcomes would say as much. */
  effective: number;
  share: number;
  low: number;
  high: number;
}

/**
 * The share of bad work among `rows`, from those that have an outcome. People see most held-up work
 * and little accepted work, so each outcome stands for its own group's share of the rows, and the
 * interval is Clopper and Pearson's at Kish's effective sample size. A group that nobody looked at
 * may be all good or all bad.
 */
export function estimateMisses(rows: readonly Scored[], risk: number): MissEstimate {
  const groups = groupBy(rows, (row) => [row.accepted ? -1 : Math.floor(row.score * 20 + 1e-9)]);
  let [seen, bad, squares, outcomes] = [0, 0, 0, 0];
  for (const group of groups.values()) {
    const labelled = group.filter((row) => row.label !== null);
    if (labelled.length === 0) continue;
    const weight = group.length / labelled.length;
    seen += group.length;
    bad += weight * labelled.filter((row) => row.label === "bad").length;
    squares += weight * group.length;
    outcomes += labelled.length;
  }
  if (outcomes === 0) return { outcomes, effective: 0, share: 0, low: 0, high: 1 };
  const [share, effective, known] = [bad / seen, seen ** 2 / squares, seen / rows.length];
  return {
    outcomes,
    effective,
    share,
    low: known * lowerBound(share * effective, effective, risk),
    high: known * upperBound(share * effective, effective, risk) + (1 - known),
  };
}
