import { linesOf, type ReportedTest, type ReportReader, reportedTest, reportOf } from "./report.js";

const POINT = /^( *)(not )?ok\b(?: +(\d+))?(?: +-)?(.*)$/;
const DIRECTIVE = /(?<!\\)# *(?:skip|todo)/i;
const MAX_DEPTH = 50;

/** The `error` or `message` of a point's YAML block, and otherwise the block. */
function diagnosis(block: readonly string[]): string {
  const start = block.findIndex((line) => /^ *(error|message):/.test(line));
  return block
    .slice(Math.max(0, start))
    .map((line) => line.trim().replace(/^(error|message): *(\|-?)?/, ""))
    .filter((line) => line && !line.startsWith("duration_ms"))
    .join("\n");
}

/** The lines that describe the point on line `at`: a YAML block, or comments. */
function blockAfter(lines: readonly string[], at: number): string[] {
  const isYaml = lines[at + 1]?.trim() === "---";
  const belongs = (line: string): boolean => (isYaml ? line.trim() !== "..." : /^ *# {2,}/.test(line));
  let end = at + 1;
  while (end < lines.length && belongs(lines[end] ?? "")) end++;
  return lines.slice(at + 1, end);
}

/**
 * TAP with subtests, among whatever else was printed. One output may hold several streams, and each
 * must meet its plan. (tap-parser reads a single stream, and counts a skipped test as passed.)
 */
export const readTap: ReportReader = (text) => {
  const lines = linesOf(text);
  if (!lines.some((line) => /^(TAP version \d+|1\.\.\d+( *#.*)?|(not )?ok \d+( .*)?)$/.test(line)))
    return null;
  const levels: ReportedTest[][] = [[]];
  let incomplete: string | null = null;
  let stream: { planned: number | null; seen: number } = { planned: null, seen: 0 };
  const endStream = (): void => {
    const { planned, seen } = stream;
    if (planned === null && seen > 0)
      incomplete ??= "the TAP output has no plan, so the run may have died midway";
    if (planned !== null && planned !== seen)
      incomplete ??= `${planned} tests were planned and ${seen} reported`;
    stream = { planned: null, seen: 0 };
  };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const plan = /^1\.\.(\d+)/.exec(line);
    if (line.startsWith("TAP version") || (plan && stream.planned !== null)) endStream();
    if (plan) stream.planned = Number(plan[1]);
    if (/^ *Bail out!/.test(line)) incomplete ??= line.trim();
    const [, indent, not, number, rest = ""] = POINT.exec(line) ?? [];
    if (indent === undefined || indent.length % 4 !== 0 || indent.length > 4 * MAX_DEPTH) continue;
    const depth = indent.length / 4;
    if (depth === 0 && number === "1" && stream.seen > 0) endStream();
    if (depth === 0) stream.seen++;
    const block = blockAfter(lines, at);
    at += block.length;
    const name =
      (rest.split(/(?<!\\)#/)[0] ?? "").trim().replace(/\\([#\\])/g, "$1") || `test ${number ?? stream.seen}`;
    const children = levels
      .splice(depth + 1)
      .flat()
      .map((child) => ({ ...child, name: `${name} > ${child.name}` }));
    const status = DIRECTIVE.test(rest) ? "skipped" : not ? "failed" : "passed";
    const isEmptySuite = status === "passed" && block.some((each) => /^ *type: 'suite'/.test(each));
    const isExplained =
      children.length > 0 && (status !== "failed" || children.some((child) => child.status === "failed"));
    const own = reportedTest(name, status, { message: status === "failed" ? diagnosis(block.slice(1)) : "" });
    const level = levels[depth] ?? [];
    levels[depth] = level;
    for (const test of isExplained || isEmptySuite ? children : [...children, own]) level.push(test);
  }
  endStream();
  return reportOf(levels.flat(), {}, incomplete);
};
