import type { OracleContext, OracleResult, RaisedFinding, Scratch } from "../oracles/oracle.js";
import { isSource } from "./changed-code.js";
import { type Comparison, compare, findFixNotShown, isSound, shownBy } from "./compare.js";
import type { Effort } from "./effort.js";
import { tryHollow } from "./hollow-tests.js";
import { holdsTests } from "./new-tests.js";
import { tryNotRun } from "./not-run.js";
import { isBugFix, type Questions, questionsOf } from "./questions.js";
import { traceReach } from "./reach.js";
import { runWithoutChange } from "./without-change.js";

interface Trials {
  comparison: Comparison | null;
  findings: RaisedFinding[];
}

const MAX_UNREACHED = 50;

/** Makes every run in one copy of the work, and completes `questions.reach`. */
async function runTrials(
  scratch: Scratch,
  { code, reach, notRun, suspects, product, onOldCode, nearest }: Questions,
  { tests }: OracleContext,
  effort: Effort,
): Promise<Trials> {
  const { deadline } = effort;
  const timeLeft = (): number => Math.max(1, deadline - Date.now());
  const only = (files: readonly string[]): Parameters<Scratch["runTests"]>[0] => ({
    only: files.map((file) => ({ file })),
    timeoutMs: timeLeft(),
  });
  const findings: RaisedFinding[] = [];
  for (const each of notRun)
    findings.push(each.severity === "info" ? each : await tryNotRun(scratch, each, timeLeft()));

  const without = onOldCode && (await runWithoutChange(scratch, product, only(onOldCode)));
  // A failure may come from the copy, so the same tests must pass there on the work. The traced run serves for that.
  const needsControl =
    (without?.status === "failed" || without?.status === "broken") && !isSound(without, tests);
  const first = needsControl && onOldCode ? onOldCode : effort.mayRun([]) ? [] : nearest;
  const rounds = first.length > 0 && effort.fits ? [first, []] : [first];
  const traced = await traceReach(scratch, code, reach, {
    rounds,
    finishFirst: needsControl,
    deadline,
    onWork: tests,
  });
  const control =
    traced && isSound(traced, tests)
      ? traced
      : needsControl
        ? await scratch.runTests(only(first))
        : undefined;
  const comparison = without && compare(without, needsControl ? control : undefined, tests);

  const unproven = suspects.filter(({ ran }) => !ran.some(({ id }) => comparison?.failed.has(id)));
  return { comparison, findings: [...findings, ...(await tryHollow(scratch, unproven, timeLeft()))] };
}

/** Finds what the passing tests show of the change, and whether its new tests are worth anything. */
export async function measureShown(
  context: OracleContext,
  effort: Effort,
): Promise<Pick<OracleResult, "shown" | "unreached" | "findings">> {
  const { change, tests, request, commandContext } = context;
  const testFiles = change.files.filter(holdsTests);
  const mustProve = isBugFix(request) && testFiles.length > 0 && change.files.some(isSource);
  const mayCopy = effort.mayCopy || mustProve;
  const isTold = commandContext?.linesRun.some((run) => [...run.values()].some(Boolean));
  const haveRun = testFiles.every(({ path }) => tests.some(({ file }) => file === path));
  if (!mayCopy && !isTold && haveRun) return { findings: [] };

  const questions = await questionsOf(context, effort);
  const { code, reach, added, notRun, suspects, onOldCode } = questions;
  const isOpen = onOldCode || reach.size < code.length || notRun.some(({ severity }) => severity === "doubt");
  let trials: Trials = { comparison: null, findings: notRun };
  if ((suspects.length > 0 || (mayCopy && isOpen)) && Date.now() < context.deadline) {
    context.progress("Finding out what the tests show of the change");
    // Where no copy can be made, what is shown stays unknown.
    trials = await context
      .withScratch("work", (scratch) => runTrials(scratch, questions, context, effort))
      .catch(() => trials);
    context.signal.throwIfAborted();
  }
  const { comparison, findings } = trials;
  const isExplained = findings.some(({ kind }) => kind === "test-hollow");
  const unreached = code
    .filter((each) => each.body && reach.get(each) === false)
    .slice(0, MAX_UNREACHED)
    .map(({ file, line, name }) => ({ file, line, name }));
  return {
    shown: shownBy(code, reach, comparison?.differs ?? false),
    unreached: reach.size > 0 ? unreached : undefined,
    findings: [
      ...findings,
      ...(mustProve && comparison && !isExplained ? findFixNotShown(added, comparison) : []),
    ],
  };
}
