// What the runs in a copy mean.
import type { Shown } from "../../records/verdict.js";
import type { RaisedFinding, TestCase, TrialResult } from "../oracles/oracle.js";
import { listed } from "../oracles/wording.js";
import type { ChangedCode } from "./changed-code.js";
import type { NewTest } from "./new-tests.js";

/** Whether each piece was reached. One of which that is not known has no entry. */
export type Reach = Map<ChangedCode, boolean>;

/** What the work's tests did on the old code. */
export interface Comparison {
  /** Some fail there, or do not load, and pass on the work in the same copy. */
  differs: boolean;
  failed: ReadonlySet<string>;
  passed: ReadonlySet<string>;
}

function idsOf(tests: readonly TestCase[], ...statuses: TestCase["status"][]): Set<string> {
  return new Set(tests.filter(({ status }) => statuses.includes(status)).map(({ id }) => id));
}

/** Whether nothing failed in a run but what is known to fail `onWork`. */
export function isSound({ status, tests }: TrialResult, onWork: readonly TestCase[]): boolean {
  const [failed, known] = [idsOf(tests, "failed"), idsOf(onWork, "failed", "flaky")];
  return status === "passed" || (failed.size > 0 && [...failed].every((id) => known.has(id)));
}

/** `control` is the same run on the work, which is made only if something failed `without` the change. */
export function compare(
  without: TrialResult,
  control: TrialResult | undefined,
  onWork: readonly TestCase[],
): Comparison {
  const [passes, unreliable] = [idsOf(control?.tests ?? [], "passed"), idsOf(onWork, "failed", "flaky")];
  // A quiet runner names only its failures.
  const allPass = control?.status === "passed" && passes.size === 0;
  const failed = new Set(
    [...idsOf(without.tests, "failed")].filter((id) => (allPass || passes.has(id)) && !unreliable.has(id)),
  );
  const namesNoTest = without.tests.every(({ status, didNotLoad }) => status !== "failed" || didNotLoad);
  const differs = failed.size > 0 || (namesNoTest && !!control && isSound(control, onWork));
  return { differs, failed, passed: idsOf(without.tests, "passed") };
}

export function shownBy(code: readonly ChangedCode[], reach: Reach, differs: boolean): Shown | undefined {
  const isUnreached = code.length > 0 && code.every((each) => reach.get(each) === false);
  // A test that only imports a new function also fails without it.
  if (differs && !(isUnreached && code.every(({ isNew, body }) => isNew && body))) return "fix";
  return isUnreached ? "nothing" : [...reach.values()].includes(true) ? "exercised" : undefined;
}

/** For a bug fix: its new tests all pass on the old code, and no other test fails there. */
export function findFixNotShown(tests: readonly NewTest[], { differs, passed }: Comparison): RaisedFinding[] {
  const ran = tests.filter((test) => test.ran.length > 0);
  const [first] = ran;
  if (differs || !first || !ran.every((test) => test.ran.every(({ id }) => passed.has(id)))) return [];
  const names = listed(ran.map(({ code }) => code.test?.name ?? ""));
  const message = `The task is to fix a bug, but the new test ${names} ${ran.length > 1 ? "pass" : "passes"} without the change too, which shows nothing. Write a test that fails on the old code.`;
  const { source, test } = first.code;
  return [{ kind: "fix-not-shown", severity: "doubt", file: source.path, line: test?.line ?? 1, message }];
}
