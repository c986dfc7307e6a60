import type { TestCase, TrialResult } from "../oracle.js";
import type { Outcome, Suspicion } from "./suspicion.js";

/** Holes in a title, as in `${name}`, `%s` and `$name`. */
const HOLE = /\$\{[^}]*\}|%[sdifjop#]|\$[\w.]+/;

const MISSING_NAME =
  /is not a (?:function|constructor)|is not defined|has no attribute|ImportError|ModuleNotFound|Cannot find module/;

/** Whether a test that a runner reported is the one that the source names, or one of its cases. */
export function isCaseOf(reported: Pick<TestCase, "name">, name: string): boolean {
  // Most pairs differ at once, and are not worth a pattern.
  const hole = name.search(/[$%\\]/);
  if (!reported.name.includes(hole === -1 ? name : name.slice(0, hole))) return false;
  const pattern = name
    .replace(/\\(["'`])/g, "$1")
    .split(HOLE)
    .slice(0, 4)
    .map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"))
    .join(".*");
  return new RegExp(`(?:^|\\W)${pattern}(?:$|[([/]|::| > )`).test(reported.name.slice(0, 500));
}

/** A file or a package that did not load is reported as one failed test under its own name. */
function isLoadFailure({ name, file, message, didNotLoad }: TestCase): boolean {
  // A script of bare assertions fails as a whole file too, and that is a real failure.
  if (/AssertionError/.test(message)) return false;
  if (didNotLoad || /^\(|\.(?:[cm]?[jt]sx?|py)$/.test(name) || name === file) return true;
  return /collection failure|Test suite failed to run|\[(?:build|setup) failed\]|Failed to import test module/.test(
    message,
  );
}

function mayBeIn({ file }: TestCase, path: string): boolean {
  return (
    file === null ||
    file === path ||
    !/\.\w+$/.test(file) ||
    file.endsWith(`/${path}`) ||
    path.endsWith(`/${file}`)
  );
}

export interface Runs {
  /** The old tests on the new code. Null if they could not be run. */
  old: TrialResult | null;
  /** The new tests in the same copy, run only if an old one failed. What fails in both proves nothing. */
  control: TrialResult | null;
  /** What the command checks ran. */
  work: readonly TestCase[];
}

/** Gives each failure of an old test to the suspicion that explains it best. */
export function outcomesOf(
  suspicions: readonly Suspicion[],
  { old, control, work }: Runs,
): Map<Suspicion, Outcome> {
  const outcome = (status: Outcome["status"], failing: TestCase[] = [], unrun: string[] = []): Outcome => ({
    status,
    failing: failing.map(({ name }) => name),
    missesName: failing.length > 0 && failing.every(({ message }) => MISSING_NAME.test(message)),
    unrun,
  });
  const all = (status: Outcome["status"]): Map<Suspicion, Outcome> =>
    new Map(suspicions.map((one) => [one, outcome(status)]));
  if (!old || old.status === "timed-out") return all("unknown");
  const isUsable =
    control?.status === "passed" ||
    control?.status === "inconclusive" ||
    control?.tests.some(({ status }) => status === "passed");
  if (old.status !== "passed" && !isUsable && (control?.status !== "broken" || old.status === "broken"))
    return all("unknown");
  if (old.tests.length === 0) {
    const byExit = { passed: "passes", failed: "fails", broken: "broken", inconclusive: "unknown" } as const;
    return all(byExit[old.status]);
  }

  const failsAnyway = new Set(control?.tests.filter(({ status }) => status === "failed").map(({ id }) => id));
  const failed = old.tests.filter(({ status, id }) => status === "failed" && !failsAnyway.has(id));
  const unloaded = failed.filter(isLoadFailure);
  const unclaimed = new Set(failed.filter((test) => !isLoadFailure(test)));
  const isBroken = (file: string): boolean =>
    old.status === "broken" || unloaded.some((test) => mayBeIn(test, file));
  const outcomes = new Map<Suspicion, Outcome>();
  const open: Suspicion[] = [];
  for (const suspicion of suspicions) {
    const { test, oldFile } = suspicion;
    const cases =
      test === null ? [] : old.tests.filter((one) => isCaseOf(one, test) && mayBeIn(one, oldFile));
    const failing = cases.filter((one) => failed.includes(one));
    // A test that only moved takes the blame last: what changed around it is the likelier cause.
    if (cases.length === 0 || (suspicion.moved && failing.length > 0)) open.push(suspicion);
    else {
      for (const one of failing) unclaimed.delete(one);
      const isMoot = cases.every(({ id }) => failsAnyway.has(id));
      outcomes.set(suspicion, outcome(failing.length > 0 ? "fails" : isMoot ? "unknown" : "passes", failing));
    }
  }

  const blamed = new Map<Suspicion, TestCase[]>(open.map((suspicion) => [suspicion, []]));
  for (const test of unclaimed) {
    const isNear = ({ oldFile }: Suspicion): boolean => mayBeIn(test, oldFile);
    const wide = open.filter((suspicion) => suspicion.test === null);
    const choices = [
      wide
        .filter(({ kind }) => kind !== "test-changed" && kind !== "settings-changed")
        .filter((one) => isNear(one) || !one.isLocal),
      suspicions.filter(({ kind }) => kind === "test-focused"),
      wide.filter(isNear),
      open.filter((one) => one.moved && isNear(one) && isCaseOf(test, one.test ?? "")),
      wide,
      open.filter((one) => !one.moved && isNear(one)),
      suspicions.filter(isNear).slice(0, 1),
    ];
    for (const one of choices.find((choice) => choice.length > 0) ?? [])
      blamed.set(one, [...(blamed.get(one) ?? []), test]);
  }

  const running = new Set(work.filter(({ status }) => status !== "skipped").map(({ name }) => name));
  const unrun =
    work.length === 0
      ? []
      : old.tests.filter(({ status, name }) => status === "passed" && !running.has(name));
  const accounted = (test: TestCase): boolean =>
    suspicions.some((one) => one.test !== null && isCaseOf(test, one.test));
  const lost = unrun.filter((test) => !accounted(test)).map(({ name }) => name);
  for (const [suspicion, failing] of blamed) {
    const { test, oldFile } = suspicion;
    const ran = test === null || suspicion.moved || old.tests.some((one) => mayBeIn(one, oldFile));
    const quiet = isBroken(oldFile) ? "broken" : ran ? "passes" : "unknown";
    outcomes.set(suspicion, outcome(failing.length > 0 ? "fails" : quiet, failing, lost));
  }
  return outcomes;
}
