// What is still to be found out once the checks have passed, and with which tests. It runs nothing.
import { isTestPath } from "../../languages/paths.js";
import { wantsMending } from "../../text/task/goals.js";
import type { Task } from "../../text/task.js";
import type { ChangedFile } from "../change/change.js";
import type { OracleContext, RaisedFinding } from "../oracles/oracle.js";
import { nearestTests, testFilesOf } from "../oracles/strength/nearest-tests.js";
import { type ChangedCode, changedCode, isSource } from "./changed-code.js";
import type { Reach } from "./compare.js";
import type { Effort } from "./effort.js";
import { findSuspects, type Suspect } from "./hollow-tests.js";
import { holdsTests, type NewTest, newTestsOf } from "./new-tests.js";
import { findNotRun } from "./not-run.js";
import { reachFromLines } from "./reach.js";
import { underTest } from "./without-change.js";

export interface Questions {
  code: ChangedCode[];
  /** So far as the checks' own runs have shown it. */
  reach: Reach;
  added: NewTest[];
  notRun: RaisedFinding[];
  suspects: Suspect[];
  /** What to take back in order to get the old code. */
  product: ChangedFile[];
  /** The test files to try on the old code, if any. An empty list is all that ran. */
  onOldCode: string[] | null;
  /** The test files that are likeliest to reach the change. */
  nearest: string[];
}

export function isBugFix({ clauses, wantsPassing }: Task): boolean {
  const mends = clauses.some(
    (clause) => (clause.action === "fix" || clause.mood === "report") && wantsMending(clause),
  );
  return mends && wantsPassing.every((kind) => kind === "test");
}

/** Tests that changed are always tried. Old ones are, as far as that is cheap, since one may have failed before. */
function forOldCode(changed: string[], nearest: string[], task: Task, effort: Effort): string[] | null {
  if (effort.mayRun([]) || (effort.fits && task.wantsPassing.includes("test"))) return [];
  if (nearest.length > 0 && effort.mayRun(nearest)) return nearest;
  // Tests that stand beside the code cannot be picked by their file.
  return changed.length > 0 ? changed.filter(isTestPath) : null;
}

export async function questionsOf(context: OracleContext, effort: Effort): Promise<Questions> {
  const { change, tests, request, commandContext } = context;
  const code = await changedCode(change.files);
  const reach = reachFromLines(code, commandContext?.linesRun ?? []);
  const added = await newTestsOf(change.files, tests);
  const testFiles = await testFilesOf(context);
  const ran = new Set([
    ...testFiles,
    ...added.flatMap(({ code, ran }) => (ran.length > 0 ? code.source.path : [])),
  ]);
  const changed = change.files
    .filter((file) => holdsTests(file) && ran.has(file.path))
    .map(({ path }) => path);
  const near = code.flatMap(({ file }) => [...(nearestTests(file, testFiles, change) ?? [])]);
  const nearest = [...new Set([...changed.filter(isTestPath), ...near])];
  const product = underTest(change.files);
  // An old test that never gets to the change cannot have failed for want of it.
  const isOutOfReach = product.every(isSource) && code.every((each) => reach.get(each) === false);
  const isMoot = product.length === 0 || (changed.length === 0 && isOutOfReach);
  return {
    code,
    reach,
    added,
    notRun: await findNotRun(added, context),
    suspects: await findSuspects(added, code, change),
    product,
    onOldCode: isMoot ? null : forOldCode(changed, nearest, request, effort),
    nearest,
  };
}
