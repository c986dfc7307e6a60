export type { AssessmentAction, AssessmentBand, AssessmentLevel, ClaimBand, Thresholds } from "./bands.js";
export { assessmentBand, claimBand, DEFAULT_THRESHOLDS, resolveThresholds, roundScore } from "./bands.js";
export type { Confident, MaybeConfident, Provenance, ValueOf } from "./confident.js";
export { cf, conf, from, isConfident, val } from "./confident.js";
export type { Action, Attempt, Decision, Policy } from "./policy.js";
export { DEFAULT_POLICY, decide, resolvePolicy } from "./policy.js";
