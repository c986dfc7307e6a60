// Everything here is a promise to keep: see docs/compatibility.md.
export type { Assessment, PlanCheck, TaskCheck } from "./assess/types.js";
export * from "./confidence/index.js";
export { guard } from "./guard/guard.js";
export { type GuardMiddleware, guardMiddleware, type MiddlewarePolicy } from "./guard/middleware.js";
export type { GuardAnswer, GuardCheck, Guarded, GuardPolicy, RepositoryCheck } from "./guard/types.js";
export { checkSentence, factcheck } from "./library/factcheck.js";
export type { AssessInput, HandoffOptions, VerifyOptions } from "./library/judge.js";
export { assess, checkPlan, checkTask, handoff, verify } from "./library/judge.js";
export type { KbOptions } from "./library/research.js";
export { addDocuments, getMap, research, scoreClaim, searchDocuments } from "./library/research.js";
export type { CallOptions } from "./library/surroundings.js";
export type { CheckResult, Finding, Verdict } from "./library/verdict.js";
export { CredenceError } from "./platform/errors.js";
export type { Handoff } from "./records/handoff.js";
export type { CheckedSentence, FactCheck } from "./research/factcheck/types.js";
export type {
  AddResult,
  Answer,
  ClaimScore,
  MindMap,
  ResearchResult,
  SearchResult,
} from "./research/types.js";
