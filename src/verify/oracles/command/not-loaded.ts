import { isTestPath } from "../../../languages/paths.js";
import type { Finding } from "../../../records/verdict.js";
import type { Run } from "./execute.js";
import { changedSources, type Job } from "./job.js";

/** Past this many files, reading every import takes longer than the note is worth. */
const MAX_FILES_TO_READ = 3000;
const MAX_FINDINGS = 10;

/** For a runner that cannot say what it loaded: the sources to which no import leads from a test. */
async function notImported(job: Job): Promise<string[]> {
  const { change } = job.session;
  const [runner] = job.shape.runners;
  const changed = changedSources(job);
  if (
    !runner?.loadsByImport ||
    changed.length === 0 ||
    (await change.list("work")).length > MAX_FILES_TO_READ
  )
    return [];
  const graph = await (await import("./reach/imports.js")).importGraph(change, runner.sources);
  return changed.filter(
    (path) => !path.endsWith(".d.ts") && ![...graph.distancesTo(path).keys()].some(isTestPath),
  );
}

/** Names the changed files of which a passing run says nothing. */
export async function findNotLoaded(job: Job, run: Run): Promise<Finding[]> {
  const verb = job.shape.runners.some(({ compileAll }) => compileAll) ? "compile" : "load";
  const message = run.notLoaded
    ? `The tests that ran did not ${verb} this file.`
    : "No test imports this file, directly or through others.";
  return (run.notLoaded ?? (await notImported(job)))
    .slice(0, MAX_FINDINGS)
    .map((file) => ({ kind: "not-loaded", severity: "info", file, line: 1, message }));
}
