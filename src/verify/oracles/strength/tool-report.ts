// What the project's own mutation or coverage tool says of the changed code.
import * as z from "zod";
import { quote } from "../wording.js";
import { lineStarts } from "./changed.js";
import { type Mutant, type MutantResult, type Region, regionsIn } from "./mutant.js";
import type { Plan } from "./plan.js";

const position = z.object({ line: z.int(), column: z.int() });
const location = z.object({ start: position, end: position });
const reported = z.object({ status: z.string(), replacement: z.string().optional(), location });
/** The mutation-testing-elements report, which Stryker writes. Lines and columns count from 1. */
const mutationReport = z.object({ files: z.record(z.string(), z.object({ mutants: z.array(reported) })) });

const RESULTS: Readonly<Record<string, MutantResult>> = {
  Killed: "caught",
  Timeout: "hung",
  Survived: "survived",
  NoCoverage: "survived",
};

/** Tools name files from their own folder, from the disk's root or by a module's path. */
function entryFor<T>(path: string, entries: Iterable<[string, T]>): T | undefined {
  const all = [...entries];
  return (all.find(([name]) => name === path) ??
    all.find(([name]) => name.endsWith(`/${path}`) || path.endsWith(`/${name}`)))?.[1];
}

/** Puts the tool's mutants in place of ours, in each file that it reports on. */
function adoptMutants(
  plan: Plan,
  report: z.infer<typeof mutationReport>,
  results: Map<Mutant, MutantResult>,
): void {
  for (const { source, lines } of plan.sources) {
    const { path, text } = source;
    const file = plan.files.find((each) => each.path === path);
    const theirs = entryFor(path, Object.entries(report.files));
    if (!file || !theirs) continue;
    const regions = regionsIn(file).filter((region) => region.kind !== "edit");
    for (const region of regions) region.mutants = [];
    const starts = lineStarts(text);
    for (const { status, replacement = "", location } of theirs.mutants) {
      const [start, end] = [location.start, location.end].map(
        ({ line, column }) => (starts[line - 1] ?? 0) + column - 1,
      ) as [number, number];
      const { line } = location.start;
      if (!lines.has(line)) continue;
      const code = text.slice(start, end);
      const inside = start + (/^\{\s*/.exec(code)?.[0].length ?? 0);
      const when = `${quote(code)} on line ${line} becomes ${quote(replacement)}`;
      const mutant: Mutant = { kind: "result", path, line, when, splices: [] };
      regions.find((region) => region.span.start <= inside && inside < region.span.end)?.mutants.push(mutant);
      results.set(mutant, RESULTS[status] ?? "void");
    }
  }
  plan.revertAll = null;
}

/** Whether each line ran, by file, from LCOV or a Go cover profile. */
function readCoverage(report: string): Map<string, Map<number, boolean>> {
  const files = new Map<string, Map<number, boolean>>();
  const record = (path: string, line: number, hits: string): void => {
    const lines = files.get(path) ?? new Map<number, boolean>();
    files.set(path, lines.set(line, lines.get(line) || hits !== "0"));
  };
  let current = "";
  for (const row of report.split(/\r?\n/)) {
    const lcov = /^DA:(\d+),(\d+)/.exec(row);
    const go = /^(\S+\.go):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/.exec(row);
    if (row.startsWith("SF:")) current = row.slice(3);
    else if (lcov) record(current, Number(lcov[1]), lcov[2] ?? "");
    else if (go)
      for (let line = Number(go[2]); line <= Math.min(Number(go[3]), Number(go[2]) + 10_000); line++)
        record(go[1] ?? "", line, go[4] ?? "");
  }
  return files;
}

function markNeverRun(
  region: Region,
  ran: ReadonlyMap<number, boolean>,
  results: Map<Mutant, MutantResult>,
): void {
  if (region.crash && ran.get(region.crash.line) === false) {
    region.throws = false;
    results.set(region.crash, "survived");
  }
}

/** The results that a report settles. Mutants replace those of the plan; coverage only spares runs. Null if it is neither. */
export function applyToolReport(plan: Plan, report: string): Map<Mutant, MutantResult> | null {
  const results = new Map<Mutant, MutantResult>();
  if (report.trimStart().startsWith("{")) {
    const parsed = mutationReport.safeParse(JSON.parse(report));
    if (parsed.success) adoptMutants(plan, parsed.data, results);
    return parsed.success ? results : null;
  }
  const coverage = readCoverage(report);
  for (const file of plan.files) {
    const ran = entryFor(file.path, coverage);
    if (ran) for (const region of regionsIn(file)) markNeverRun(region, ran, results);
  }
  return coverage.size > 0 ? results : null;
}
