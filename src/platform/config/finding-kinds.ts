import { DIFF_KINDS } from "./checks/diff.js";

/** Failures of a test. To allow one is to list its file under `knownFailures`. */
export const TEST_FAILURE_KINDS = ["test-failed", "test-still-failing", "old-failure"] as const;

/** The kinds that `--allow` and `allow` take. */
export const ALLOWABLE_KINDS = [
  ...DIFF_KINDS,
  ...TEST_FAILURE_KINDS,
  "command-failed",
  "test-vanished",
  "test-not-run",
  "test-hollow",
  "fix-not-shown",
  "test-missing",
  "check-dropped",
  "schema-violation",
  "example-failed",
  "example-unchanged",
  "new-crash",
  "new-hang",
  "twin-differs",
  "untested-file",
  "untested-function",
  "untested-branch",
  "untested-edit",
  "mutant-survived",
  "criterion-unmet",
  "criterion-unchecked",
  "scope-reduced",
  "regression",
  "task-not-met",
] as const;

export type AllowableKind = (typeof ALLOWABLE_KINDS)[number];

/** Every kind of finding. Those that cannot be allowed are notes, or say that something was not checked or is a person's to decide. */
export type FindingKind =
  | AllowableKind
  | "check-failed"
  | "check-inconclusive"
  | "check-left-out"
  | "config-broken"
  | "flaky-test"
  | "known-failure"
  | "base-not-run"
  | "behaviour-changed"
  | "not-covered"
  | "not-typechecked"
  | "not-loaded"
  | "false-claim"
  | "unbacked-claim"
  | "contradicted-claim"
  | "wrong-count"
  | "low-assessment"
  | "proof-dropped"
  | "proof-disputed"
  | "review-missing"
  | "review-revise"
  | "review-reject"
  | "needs-approval"
  | "person-refused";
