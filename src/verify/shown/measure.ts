import { isTestPath } from "../../languages/paths.js";
import type { Shown } from "../../records/verdict.js";
import { wantsMending } from "../../text/task/goals.js";
import type { Task } from "../../text/task.js";
import type { OracleContext, OracleResult, RaisedFinding, Scratch, TestCase, TrialResult } from "../oracles/oracle.js";
import { nearestTests, testFilesOf } from "../oracles/strength/nearest-tests.js";
import { listed } from "../oracles/wording.js";
import { type ChangedCode, changedCode, isSource } from "./changed-code.js";
import type { Effort } from "./effort.js";
import { findSuspects, tryHollow } from "./hollow-tests.js";
import { holdsTests, type NewTest, newTestsOf } from "./new-tests.js";
import { findNotRun, tryNotRun } from "./not-run.js";
import { type Reach, reachFromLines, traceReach } from "./reach.js";
import { runWithoutChange, underTest } from "./without-change.js";

export type Measured = Pick<OracleResult, "shown" | "unreached" | "findings">;

/** What the work's tests did on the old code. */
interface Comparison {
  /** Some fail there, or do not load, and pass on the work in the same copy. */
  differs: boolean;
  failed: ReadonlySet<string>;
  passed: ReadonlySet<string>;
}

const MAX_UNREACHED = 50;

const idsOf = (tests: readonly TestCase[], ...statuses: TestCase["status"][]): Set<string> =>
  new Set(tests.filter(({ status }) => statuses.includes(status)).map(({ id }) => id));

function isBugFix({ clauses, wantsPassing }: Task): boolean {
  const mends = clauses.some((clause) => (clause.action === "fix" || clause.mood === "report") && wantsMending(clause));
  return mends && wantsPassing.every((kind) => kind === "test");
}

function compare(without: TrialResult, control: TrialResult | undefined, { tests }: OracleContext): Comparison {
  const [passes, unreliable] = [idsOf(control?.tests ?? [], "passed"), idsOf(tests, "failed", "flaky")];
  const failed = new Set([...idsOf(without.tests, "failed")].filter((id) => passes.has(id) && !unreliable.has(id)));
  const stillFails = idsOf(control?.tests ?? [], "failed");
  const didNotLoad = without.tests.some(({ didNotLoad, id }) => didNotLoad && !stillFails.has(id));
  const isUnnamed = without.status === "broken" || idsOf(without.tests, "failed").size === 0;
  const differs = failed.size > 0 || (passes.size > 0 && didNotLoad) || (isUnnamed && control?.status === "passed");
  return { differs, failed, passed: idsOf(without.tests, "passed") };
}

function shownBy(code: readonly ChangedCode[], reach: Reach, differs: boolean): Shown | undefined {
  const isUnreached = code.length > 0 && code.every((each) => reach.get(each) === false);
  // A test that only imports a new function also fails without it.
  if (differs && !(isUnreached && code.every(({ isNew, body }) => isNew && body))) return "fix";
  return isUnreached ? "nothing" : [...reach.values()].includes(true) ? "exercised" : undefined;
}

function fixNotShown(tests: readonly NewTest[], { differs, passed }: Comparison): RaisedFinding[] {
  const ran = tests.filter(({ ran }) => ran.length > 0);
  const [first] = ran;
  if (differs || !first || !ran.every((test) => test.ran.every(({ id }) => passed.has(id)))) return [];
  const names = ran.map(({ code }) => code.test?.name ?? "");
  const message = `The task is to fix a bug, but the new ${names.length > 1 ? "tests" : "test"} ${listed(names)} would pass without the change too. Write a test that fails on the old code.`;
  const { source, test } = first.code;
  return [{ kind: "fix-not-shown", severity: "doubt", file: source.path, line: test?.line ?? 1, message }];
}

/** The most test files that are worth trying on the old code: all (an empty list), the nearest, or those that changed. */
function filesForOldCode(changed: string[], nearest: string[], context: OracleContext, effort: Effort): string[] | null {
  if (effort.mayRun([]) || (effort.fits && context.request.wantsPassing.includes("test"))) return [];
  if (nearest.length > 0 && effort.mayRun(nearest)) return nearest;
  // Tests beside the code cannot be picked by their file.
  return changed.length > 0 ? changed.filter(isTestPath) : null;
}

/** Finds what the passing tests show of the change, and whether its new tests are worth anything. */
export async function measureShown(context: OracleContext, effort: Effort): Promise<Measured> {
  const { change, tests, request } = context;
  const linesRun = context.commandContext?.linesRun ?? [];
  const mustTry = isBugFix(request) && change.files.some(holdsTests);
  const mayCopy = effort.mayCopy || mustTry;
  const isTold = linesRun.some((run) => [...run.values()].some(Boolean));
  const isLeftOut = change.files.some((each) => holdsTests(each) && !tests.some(({ file }) => file === each.path));
  if (!mayCopy && !isTold && !isLeftOut) return { findings: [] };

  const code = await changedCode(change.files);
  const reach = reachFromLines(code, linesRun);
  const added = await newTestsOf(change.files, tests);
  const notRun = await findNotRun(added, context);
  const suspects = await findSuspects(added, code, change);
  const testFiles = await testFilesOf(context);
  const changed = change.files
    .filter((file) => holdsTests(file) && (testFiles.includes(file.path) || added.some(({ code, ran }) => code.source.path === file.path && ran.length > 0)))
    .map(({ path }) => path);
  const nearest = [
    ...new Set([...changed.filter(isTestPath), ...code.flatMap(({ file }) => [...(nearestTests(file, testFiles, change) ?? [])])]),
  ];
  const product = underTest(change.files);
  const isMoot = product.length === 0 || (changed.length === 0 && product.every(isSource) && shownBy(code, reach, false) !== "exercised" && reach.size === code.length);
  const tried = isMoot ? null : filesForOldCode(changed, nearest, context, effort);

  let findings = notRun;
  let differs = false;
  const inCopy = async (scratch: Scratch): Promise<void> => {
    const deadline = mustTry ? Math.min(context.deadline, effort.deadline + 30_000) : effort.deadline;
    const timeLeft = (): number => Math.max(1, deadline - Date.now());
    const only = (files: readonly string[]) => ({ only: files.map((file) => ({ file })), timeoutMs: timeLeft() });
    findings = [];
    for (const each of notRun) findings.push(each.severity === "doubt" ? await tryNotRun(scratch, each, timeLeft()) : each);

    const without = tried && (await runWithoutChange(scratch, product, only(tried)));
    const known = idsOf(tests, "failed", "flaky");
    const isSound = ({ status, tests }: TrialResult): boolean =>
      status === "passed" || (status === "failed" && tests.length > 0 && [...idsOf(tests, "failed")].every((id) => known.has(id)));
    const needsControl = !!without && ["failed", "broken"].includes(without.status) && !isSound(without);
    const first = needsControl && tried ? tried : effort.mayRun([]) ? [] : nearest;
    const rounds = [...(first.length > 0 ? [first] : []), ...(effort.fits || needsControl && first.length === 0 ? [[]] : [])];
    const traced = await traceReach(scratch, code, reach, { rounds, finishFirst: needsControl, deadline, isSound });
    const control = !needsControl ? undefined : traced && isSound(traced) ? traced : await scratch.runTests(only(first));
    const comparison = without && compare(without, control, context);
    differs = comparison?.differs ?? false;

    const unproven = suspects.filter(({ ran }) => !ran.some(({ id }) => comparison?.failed.has(id)));
    findings.push(...(await tryHollow(scratch, unproven, timeLeft())));
    if (comparison && mustTry && change.files.some(isSource) && !findings.some(({ kind }) => kind === "test-hollow"))
      findings.push(...fixNotShown(added, comparison));
  };
  const hasQuestion = tried || reach.size < code.length || notRun.some(({ severity }) => severity === "doubt");
  if (suspects.length > 0 || (mayCopy && hasQuestion)) {
    context.progress("Finding out what the tests show of the change");
    await context.withScratch("work", inCopy).catch(() => context.signal.throwIfAborted());
  }
  const unreached = code
    .filter((each) => each.body && reach.get(each) === false)
    .slice(0, MAX_UNREACHED)
    .map(({ file, line, name }) => ({ file, line, name }));
  return { shown: shownBy(code, reach, differs), unreached: reach.size > 0 ? unreached : undefined, findings };
}
