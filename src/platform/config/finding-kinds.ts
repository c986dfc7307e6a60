// Every kind of finding, with what it means. docs/held-up.md is written from this.
import { DIFF_KINDS, type DiffKind } from "./checks/diff.js";

/** Those beside the diff's that `--allow` and `allow` take. */
export const ALLOWABLE_MEANINGS = {
  "test-failed": "A test fails because of the change",
  "test-still-failing": "A test that the task is about fails, as it did before",
  "old-failure": "A test or a command fails at the base too",
  "command-failed": "A build, lint, type check or other command fails",
  "test-vanished": "A test ran at the base, and no longer runs",
  "test-not-run": "The project's command never runs a new test",
  "test-hollow": "A new test passes without running the code that it names",
  "fix-not-shown": "A bug fix's new tests pass on the old code too",
  "test-missing": "The work shows less than `require` asks for",
  "check-dropped": "A new `credence.yaml` leaves out the project's tests",
  "schema-violation": "A file or a reply does not fit its schema",
  "untested-file": "No test notices when a changed file is broken",
  "untested-function": "No test notices when a changed function is broken",
  "untested-branch": "No test notices when a new branch is broken",
  "untested-edit": "No test notices when an edit is broken or taken back",
  "mutant-survived": "No test notices one deliberate fault in code that is otherwise tested",
  "criterion-unmet": "An item of the checklist does not hold",
  "criterion-unchecked": "Nothing shows an item of the checklist, or a part of the task",
  "scope-reduced": "The agent says that it did less than was asked",
  regression: "A tester's proof passes on the base and fails on the work",
  "task-not-met": "A tester's proof of what the task asks still fails",
  "example-failed": "Code in the task does not do what the task says",
  "example-unchanged": "Code in the task still gives the output that it complains of",
  "new-crash": "An input that worked now crashes",
  "new-hang": "An input that worked now hangs",
  "twin-differs": "Two functions that agreed no longer do",
} as const;

/** These are notes, or say that something was not checked or is a person's to decide. */
export const OTHER_MEANINGS = {
  "check-failed": "A check failed, and gave no finding of its own",
  "check-inconclusive": "A check timed out, could not start or tested nothing",
  "check-left-out": "The hook left a test command to `credence verify`",
  "config-broken": "The work's `credence.yaml` cannot be read",
  "flaky-test": "A test failed, and passed when run again",
  "known-failure": "A failing test is under `knownFailures`",
  "base-not-run": "The base could not show which failures are old",
  "not-covered": "A changed file is outside the `paths` of every test command",
  "not-typechecked": "The type checker does not read a changed file",
  "not-loaded": "The tests never loaded or compiled a changed file",
  "behaviour-changed": "A call gives another result than before",
  "false-claim": "The agent said something that the checks or the tree refute",
  "unbacked-claim": "The agent said something that nothing here bears out",
  "contradicted-claim": "The agent's own run disagreed with what it said",
  "wrong-count": "The agent counted other tests than ran here",
  "low-assessment": "The agent's words or steps were assessed as low",
  "proof-dropped": "A tester's proof was of no use, as when it is flaky",
  "proof-disputed": "The worker disputes a failing proof",
  "review-missing": "A reviewer gave no verdict",
  "review-revise": "A reviewer asks for changes",
  "review-reject": "A reviewer rejects the work",
  "needs-approval": "A `human` check waits for its answer",
  "person-refused": "A person sent this tree back",
} as const;

export type AllowableKind = DiffKind | keyof typeof ALLOWABLE_MEANINGS;
export type FindingKind = AllowableKind | keyof typeof OTHER_MEANINGS;

export const ALLOWABLE_KINDS = [
  ...DIFF_KINDS,
  ...Object.keys(ALLOWABLE_MEANINGS),
] as readonly AllowableKind[];

/** Failures of a test. To allow one is to list its file under `knownFailures`. */
export const TEST_FAILURE_KINDS = ["test-failed", "test-still-failing", "old-failure"] as const;
