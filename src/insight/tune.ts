import { type Policy, resolvePolicy, roundScore } from "../confidence/index.js";
import { editConfig } from "../platform/config/edit.js";
import { CredenceError } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import { effectOn, hasFailure, type PolicyEffect } from "./effect.js";
import { groupBy } from "./group.js";
import { type Judged, loadHistory, type Scope } from "./history.js";
import { sampleNeeded } from "./interval.js";
import { estimateMisses, type MissEstimate, type Scored } from "./miss-estimate.js";

export interface TuneGoal {
  current: Policy;
  /** The largest share of accepted work that may be bad, above 0 and below 1. */
  maxMiss: number;
  /** How sure the bound must be. Default 0.95. */
  confidence?: number;
}

export interface Tuning {
  /** `unreachable`: even the best-scoring work is bad too often, so only stronger checks can help. */
  status: "proposed" | "needs-outcomes" | "unreachable";
  maxMiss: number;
  confidence: number;
  /** `audit` is free of bias. `all-outcomes` also counts feedback and reverts, which people choose to give. */
  basis: "audit" | "all-outcomes";
  /** The outcomes that could be used. */
  outcomes: number;
  /** For `needs-outcomes`: about how many more, if they look like those so far. */
  needed: number | null;
  current: Policy;
  proposed: Policy | null;
  /** The share of accepted work that is bad under the proposal, or else at the most promising threshold. */
  missRate: { estimate: number; low: number; high: number } | null;
  effect: PolicyEffect | null;
}

const GRID = Array.from({ length: 11 }, (_, step) => roundScore(0.5 + step / 20));

/** One threshold for each distinct way to split the scores, lowest first: the current one, or else the strictest. */
function candidates(scores: readonly number[], current: number): number[] {
  const accepts = (floor: number): number => scores.filter((score) => score >= floor).length;
  const floors = [...GRID, current].filter((floor) => accepts(floor) > 0).sort((a, b) => a - b);
  return [...groupBy(floors, (floor) => [accepts(floor)]).values()].map((same) =>
    same.includes(current) ? current : Math.max(...same),
  );
}

function checkGoal(maxMiss: number, confidence: number): void {
  if (!(maxMiss > 0 && maxMiss < 1))
    throw new CredenceError("bad-usage", "The bound on misses must be above 0 and below 100%, such as 5%.");
  if (!(confidence >= 0.5 && confidence < 1))
    throw new CredenceError("bad-usage", "The confidence must be from 50% to below 100%, such as 95%.");
}

/**
 * The lowest `retryBelow`, and so the least attention, whose upper bound on misses is within the goal.
 * The risk is split among the thresholds tried, so that picking the best of them keeps the guarantee.
 */
export function proposePolicy(history: readonly Judged[], goal: TuneGoal): Tuning {
  const { current, maxMiss, confidence = 0.95 } = goal;
  checkGoal(maxMiss, confidence);
  const open = history.filter(
    (decision) => decision.score !== null && !decision.byPerson && !hasFailure(decision),
  );
  const scoreOf = (decision: Judged): number => roundScore(decision.score ?? 0);
  const floors = candidates(open.map(scoreOf), current.retryBelow);
  const risk = (1 - confidence) / Math.max(1, floors.length);
  const fewest = sampleNeeded(0, maxMiss, risk);
  const basis = open.filter((decision) => decision.audited).length >= fewest ? "audit" : "all-outcomes";
  const rows = open.map((decision): Scored => {
    const accepted = decision.action === "accept";
    const biased = basis === "audit" && accepted && !decision.audited;
    return { score: scoreOf(decision), accepted, label: biased ? null : decision.label };
  });
  const tried = floors.map((floor) => ({
    floor,
    ...estimateMisses(
      rows.filter((row) => row.score >= floor),
      risk,
    ),
  }));
  const outcomes = rows.filter((row) => row.label !== null).length;
  const common = { maxMiss, confidence, basis, outcomes, current } as const;
  const rateOf = (found: MissEstimate | undefined): Tuning["missRate"] =>
    found?.outcomes ? { estimate: found.share, low: found.low, high: found.high } : null;

  const safe = tried.find((found) => found.high <= maxMiss);
  if (safe) {
    const proposed = resolvePolicy({ retryBelow: safe.floor }, current);
    const effect = effectOn(history, current, proposed);
    return { status: "proposed", ...common, needed: null, proposed, missRate: rateOf(safe), effect };
  }
  // A handful of outcomes that happen to be bad rule nothing out: plan for the best that they allow.
  const [nearest] = tried
    .map((found) => {
      const likely = found.share < maxMiss ? found.share : found.low;
      return {
        ...found,
        more: Math.max(1, Math.ceil(sampleNeeded(likely, maxMiss, risk) - found.effective)),
      };
    })
    .sort((a, b) => (a.more === b.more ? a.low - b.low : a.more - b.more));
  const needed = nearest?.more ?? fewest;
  const rest = { proposed: null, missRate: rateOf(nearest), effect: null };
  return Number.isFinite(needed)
    ? { status: "needs-outcomes", ...common, needed, ...rest }
    : { status: "unreachable", ...common, needed: null, ...rest };
}

/** Proposes thresholds from past outcomes. It changes no setting. */
export async function tune(db: Queries, query: Scope & TuneGoal): Promise<Tuning> {
  const { project, agent, since } = query;
  return proposePolicy(await loadHistory(db, { project, agent, since }), query);
}

/** Saves the thresholds that a proposal changes in the project's credence.yaml. False if there are none. */
export async function applyTuning(cwd: string, { current, proposed }: Tuning): Promise<boolean> {
  if (!proposed) return false;
  const changes = (["accept", "retryBelow", "escalateBelow"] as const)
    .filter((key) => proposed[key] !== current[key])
    .map((key) => ({ path: ["confidence", key], value: proposed[key] }));
  return changes.length > 0 && (await editConfig(cwd, changes)).changed;
}
