// To other programs a finding's kind is any string, since a later release may add kinds.
import type * as records from "../records/verdict.js";

export type Finding = records.Finding<string>;
export type Verdict = records.Verdict<string>;
export type { CheckResult } from "../records/verdict.js";
