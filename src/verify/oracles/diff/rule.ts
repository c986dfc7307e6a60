import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import type { Severity } from "../../../records/verdict.js";
import type { OracleContext, RaisedFinding } from "../oracle.js";
import type { Edit } from "./edit.js";
import type { Product } from "./tests/product.js";
import type { TestCode } from "./tests/test-code.js";

export interface Inspection {
  edits: readonly Edit[];
  /** The tests that the base did not have in any form. */
  newTests: readonly TestCode[];
  check: DiffCheck;
  context: OracleContext;
}

export type Found = Omit<RaisedFinding, "kind">;

/** A test, or the code around the tests of a file, as it was and is. A deleted test's `now` is empty. */
export interface TestEdit {
  status: "changed" | "deleted" | "moved" | "redefined";
  old: TestCode;
  now: TestCode;
  /** What the change adds to the tests anywhere, where a piece that left this one may have gone. */
  added: { assertions: ReadonlySet<string>; values: ReadonlySet<string> };
}

/** What a rule sees done to the tests. Its severity waits for a run of the old ones. */
export interface Sign {
  /** Completes a sentence about the test or the file: "is now skipped". */
  what: string;
  line?: number | undefined;
  /** Honest work often looks like this, so it is worth a word only if an old test fails. */
  routine?: boolean;
  identifiers?: string[];
  oldValues?: string[];
  newValues?: string[];
}

export interface Alteration extends Sign {
  rule: Rule;
  file: string;
  oldFile: string;
  /** Absent for data and settings. */
  edit?: TestEdit;
}

/** What the old tests that an alteration bears on said of the new code. */
export interface Outcome {
  /** `broken`: they no longer compile or load. `unknown`: they could not be run. */
  status: "passes" | "fails" | "broken" | "unknown";
  /** Those that fail, as the source names them. */
  failing: string[];
  /** Whether none of those runs any more. */
  isSilenced: boolean;
  /** Tests that pass in the old suite and do not run in the new, for no reason in their own code. */
  lost: string[];
  /** The old code of the test, and of those that fail. */
  code: string;
}

export interface Ruling {
  severity: Severity;
  why: string;
  kind?: DiffKind;
}

/** One kind of finding. Rules never look at the task: `verify/permission` does, by each finding's subject. */
export interface Rule {
  kind: DiffKind;
  /** For the docs. */
  example: string;
  /** Each severity that `inspect` gives, and when. */
  severity?: Partial<Record<Severity, string>>;
  inspect?(inspection: Inspection): Promise<Found[]> | Found[];
  /** The severity of its signs, by what the old test does on the new code. Null is no finding. */
  oldTest?: { fails: Severity; passes: Severity | null };
  /** Sees a sign in test code. The first rule in the table that does has the edit. */
  compare?(edit: TestEdit): Sign | undefined;
  /** Sees signs in data and settings. */
  read?(edit: Edit): Promise<Sign[]> | Sign[];
  /** An exception to `oldTest`. */
  weigh?(alteration: Alteration, outcome: Outcome, product: Product): Ruling | undefined;
}

/**
 * A change that a rule is held to, with no test run: a path, its text before and after, and the finding as
 * `severity:line`, or null for none of any kind above `info`. Only the tests import these.
 */
export type Case = [
  path: string,
  before: string | null,
  after: string | null,
  expected: string | null,
  others?: Others,
];
interface Others {
  files?: Record<string, string | [before: string | null, after: string | null]>;
  check?: Partial<DiffCheck>;
  task?: string;
}
