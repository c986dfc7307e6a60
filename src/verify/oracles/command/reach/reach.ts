import { posix } from "node:path";
import { splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import { isFixturePath, isProsePath, isRunnerSettingsPath, isTestPath } from "../../../../languages/paths.js";
import type { Change, ChangedFile } from "../../../change/change.js";
import { type ImportGraph, importGraph } from "./imports.js";
import { nearness, type Target } from "./rank.js";
import { addCaller, definitionsAround, raise, subjectOf, termsOf } from "./terms.js";

/**
 * `nearest`: no verdict without it. `near`: it reaches the change. `far`: it does so only as most of
 * the suite does, through a package that imports everything. `apart`: nothing shows that it does.
 */
export type Nearness = "nearest" | "near" | "far" | "apart";

export interface SuiteFile {
  /** From the repository's root. */
  path: string;
  /** How many tests its text declares. */
  declared: number;
  nearness: Nearness;
}

export interface Suite {
  sources: RegExp;
  isTestFile(path: string): boolean;
  declaration: RegExp;
  /** For a source file, the test files that a change to it has broken before. */
  brokenBy: Readonly<Record<string, readonly string[]>>;
}

const ORDER: readonly Nearness[] = ["nearest", "near", "far", "apart"];
/** Imports tell nothing once they lead from more files than this, and from more than half the suite. */
const MAX_TELLING = 40;
const NEAR_SHARE = 0.5;
const OUTRANKING = 1.5;
const MAX_CALLERS = 12;
/** Past this many files a change is ranked by its first files alone, and every test is taken to reach it. */
const MAX_TARGETS = 60;
const DEPENDENCIES = /(^|\/)([\w-]*lock[\w.-]*|.*\.lock|go\.(mod|sum)|requirements[\w-]*\.txt|setup\.py)$/;

function targetOf(file: ChangedFile, graph: ImportGraph): Target {
  const { terms, defined, enclosing } = termsOf(file);
  const distances = graph.distancesTo(file.status === "added" ? file.path : file.oldPath);
  if (file.status === "renamed")
    for (const [path, distance] of graph.distancesTo(file.path)) distances.set(path, distance);
  raise(terms, posix.parse(file.path).name, 1);
  // A test often reaches a function only through the few that call it.
  for (const name of [...defined].slice(0, MAX_CALLERS)) {
    const call = `${name}(`;
    const callers = [...graph.texts].filter(([path, text]) => text.includes(call) && !isTestPath(path));
    for (const lines of callers.length <= MAX_CALLERS ? callers.map(([, text]) => splitLines(text)) : [])
      for (const [at, line] of lines.entries())
        if (line.includes(call)) addCaller(terms, definitionsAround(lines, at));
  }
  return { path: file.path, terms, definitions: [...defined, ...enclosing], distances };
}

/** The suite's test files, nearest to the change first. */
export async function reachOf(change: Change, suite: Suite): Promise<SuiteFile[]> {
  const graph = await importGraph(change, suite.sources);
  const tests = [...graph.texts].flatMap(([path, own]) => {
    const declared =
      suite.isTestFile(path) && !isFixturePath(path) ? (own.match(suite.declaration)?.length ?? 0) : -1;
    // One that declares none may inherit or generate its tests. Only its name can tell it from a helper.
    if (declared === -1 || (declared === 0 && !/^test_|[._-](test|spec)\./.test(posix.basename(path))))
      return [];
    const helpers = (graph.imports.get(path) ?? []).filter(
      (each) => isTestPath(each) && !suite.isTestFile(each) && posix.dirname(each) === posix.dirname(path),
    );
    return {
      path,
      declared: declared || 1,
      text: [own, ...helpers.map((each) => graph.texts.get(each))].join("\n"),
    };
  });
  const changed = change.files.filter(
    ({ path }) => !isProsePath(path) && (suite.sources.test(path) || !languageOf(path)),
  );
  const targets = changed.slice(0, MAX_TARGETS).map((file) => targetOf(file, graph));
  const found = tests.map(({ path, declared }) => ({
    path,
    declared,
    nearness: "apart" as Nearness,
    score: 0,
  }));
  const bring = (file: (typeof found)[number], to: Nearness): void => {
    if (ORDER.indexOf(to) < ORDER.indexOf(file.nearness)) file.nearness = to;
  };
  const paths = new Set(changed.map(({ path }) => path));
  for (const file of found) if (paths.has(file.path)) Object.assign(file, { nearness: "nearest", score: 2 });
  const isTested = new Set(tests.map(({ path }) => path));

  for (const [index, scores] of nearness(
    tests,
    targets,
    [...graph.texts.keys()].filter((path) => !isTestPath(path)),
  ).entries()) {
    const { path, distances } = targets[index] as Target;
    const importing = found.filter((file) => distances.has(file.path)).length;
    const isTelling = importing <= Math.max(MAX_TELLING, found.length / 2);
    // Settings, data, and code that is started or found by name may affect any test.
    const isUntraced = importing === 0 || isRunnerSettingsPath(path) || DEPENDENCIES.test(path);
    const isCode = suite.sources.test(path) && !isRunnerSettingsPath(path);
    const reaching = scores.filter((_, at) => isUntraced || distances.has(found[at]?.path ?? ""));
    const top = reaching.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
    // Code that is also found by name, as a command or a plug-in is, may be best tested where it is not imported.
    const best = scores.reduce((a, b) => Math.max(a, b), top);
    const lead = best >= OUTRANKING * top ? best : top;
    let hasNearest = isTested.has(path) || !isCode || isUntraced;
    for (const [at, file] of found.entries()) {
      const share = (scores[at] ?? 0) / top;
      const isNamesake = subjectOf(file.path) === subjectOf(path) && share >= NEAR_SHARE;
      const hasBroken = suite.brokenBy[path]?.includes(file.path);
      if (!isUntraced && !distances.has(file.path) && share < NEAR_SHARE && !hasBroken) continue;
      file.score = Math.max(file.score, hasBroken ? 1.5 : isCode ? share : share / 2);
      bring(file, (isTelling && !isUntraced) || share >= NEAR_SHARE || hasBroken || !isCode ? "near" : "far");
      if (scores[at] === lead && (!hasNearest || (isCode && isNamesake && !isTested.has(path)))) {
        bring(file, "nearest");
        hasNearest = true;
      }
    }
  }
  if (changed.length > MAX_TARGETS) for (const file of found) bring(file, "near");
  return found
    .sort((a, b) => ORDER.indexOf(a.nearness) - ORDER.indexOf(b.nearness) || b.score - a.score)
    .map(({ score: _score, ...file }) => file);
}

/** Whether one of these test files loads changed code. True where imports cannot tell. */
export async function anyReaches(
  change: Change,
  sources: RegExp,
  testFiles: readonly string[],
): Promise<boolean> {
  const graph = await importGraph(change, sources);
  const ways = change.files
    .filter(({ path }) => sources.test(path))
    .map(({ path }) => graph.distancesTo(path));
  const isTraced = ways.some((distances) => [...distances.keys()].some(isTestPath));
  return !isTraced || ways.some((distances) => testFiles.some((file) => distances.has(file)));
}
