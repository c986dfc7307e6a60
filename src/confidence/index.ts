export type { Consensus, ConsensusOptions } from "./aggregate.js";
export {
  average,
  averageConfidence,
  consensus,
  majorityVote,
  minimum,
  product,
  weightedAverage,
  weightedMean,
} from "./aggregate.js";
export type { AssessmentAction, AssessmentBand, AssessmentLevel, ClaimBand, Thresholds } from "./bands.js";
export { assessmentBand, claimBand, DEFAULT_THRESHOLDS, resolveThresholds, roundScore } from "./bands.js";
export { add, and, chain, div, eq, gt, gte, lift, lt, lte, mul, neq, or, prop, sub } from "./combine.js";
export type { Confident, MaybeConfident, Provenance, ValueOf } from "./confident.js";
export { cf, conf, from, isConfident, val } from "./confident.js";
export { clamp01, parseConfidenceMarker, stripAnsi } from "./marker.js";
export type { Action, Attempt, Decision, Policy } from "./policy.js";
export { DEFAULT_POLICY, decide, resolvePolicy } from "./policy.js";
export type { Band, Bounds } from "./select.js";
export {
  andThen,
  band,
  best,
  coalesce,
  DEFAULT_BOUNDS,
  DEFAULT_COALESCE_THRESHOLD,
  gate,
  synthesize,
  uncertain,
} from "./select.js";
