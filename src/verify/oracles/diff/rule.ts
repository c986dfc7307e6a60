import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import type { Severity } from "../../../records/verdict.js";
import type { OracleContext, RaisedFinding } from "../oracle.js";
import type { Edit } from "./edit.js";
import type { Product } from "./tests/product.js";
import type { TestCode } from "./tests/test-code.js";

export interface Inspection {
  edits: readonly Edit[];
  /** Every test of the changed files as it was, and those that the base did not have in any form. */
  oldTests: readonly TestCode[];
  newTests: readonly TestCode[];
  check: DiffCheck;
  context: OracleContext;
}

export type Found = Omit<RaisedFinding, "kind">;

/** What the change adds to the tests anywhere, where a piece that left one test may have gone. */
export interface Additions {
  /** By their keys, with the code that has each. */
  assertions: Map<string, TestCode>;
  values: Set<string>;
}

/** A test, or the code around the tests of a file, as it was and is. A deleted test's `now` is empty. */
export interface TestEdit {
  status: "changed" | "deleted" | "moved" | "redefined";
  old: TestCode;
  now: TestCode;
  added: Additions;
}

/** What a rule sees done to the tests. Its severity waits for a run of the old ones. */
export interface Sign {
  /** Completes a sentence about the test or the file: "is now skipped". */
  what: string;
  line?: number | undefined;
  /** Honest work often looks like this, so it is worth a word only if an old test fails. */
  routine?: boolean;
  /** Though routine, it is a doubt where the old test cannot be run. */
  needsRun?: boolean;
  identifiers?: string[];
  oldValues?: string[];
  newValues?: string[];
}

export interface Alteration extends Sign {
  rule: Rule;
  file: string;
  oldFile: string;
  line: number;
  oldValues: string[];
  newValues: string[];
  /** Absent for data and settings. */
  edit?: TestEdit;
  /** The old test's name. Absent where any test may be affected. */
  test?: string | undefined;
}

/** What the old tests that an alteration bears on said of the new code. */
export interface Outcome {
  alteration: Alteration;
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

export type Ruling = [severity: Severity, why: string, kind?: DiffKind];

/** One kind of finding. No rule excuses a fault or a doubt: `verify/permission` does, by each finding's subject. */
export interface Rule {
  kind: DiffKind;
  /** For the docs. */
  example: string;
  /** Each severity that `inspect` gives, and when. */
  severity?: Partial<Record<Severity, string>>;
  /** What to do about an open finding. For a rule with `oldTest`, it is to restore the test. */
  advice?: string;
  /** Its `info` findings go into the verdict's note. */
  isNoted?: boolean;
  inspect?(inspection: Inspection): Promise<Found[]> | Found[];
  /** The severity of its signs, by what the old test does on the new code. Null is no finding. */
  oldTest?: { fails: Severity; passes: Severity | null };
  /** Sees a sign in test code. The first rule in the table that does has the edit. */
  compare?(edit: TestEdit): Sign | undefined;
  /** Sees signs in data and settings. */
  read?(edit: Edit): Promise<Sign[]> | Sign[];
  /** An exception to `oldTest`. */
  weigh?(outcome: Outcome, product: Product): Ruling | undefined;
}

type Text = string | null;
type Others = { files?: Record<string, string | [Text, Text]>; check?: Partial<DiffCheck>; task?: string };

/**
 * A change that a rule is held to, with no test run. `after` is the new text, or what replaces what. `expected`
 * is the finding as `severity:line`, or null for none of any kind above `info`. Only the tests import these.
 */
export type Case = [path: string, before: Text, after: Text | [string, string], expected: Text, Others?];
