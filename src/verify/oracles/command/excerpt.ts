import { linesOf } from "../../../evidence/reports/report.js";
import { RUNNERS } from "../../../runners/index.js";
import { withoutSharedStarts } from "./difference.js";

const NOISE = [
  /^\s*at .*(node:|node_modules|<anonymous>\)?$|\b(java\.base|jdk\.)|\(native\))|^npm (error|ERR!|warn)|^> \S|^[\s}]*$/,
  ...RUNNERS.flatMap(({ noise }) => noise ?? []),
];
const TELLING =
  /\b(error|fail(s|ed|ure)?|panic(ked)?|exception|assert\w*|expected|cannot|undefined|not ok)\b|Error\b|\S:\d+[:)]|[✖✗×]/i;
const UNFORMATTED = /^\[warn\] \S+$|^would reformat/i;
const TOTALS = /^\W*(Found )?\d+ (error|problem|warning|issue)s?\b/;
const ERROR_LINE = /^\s*(?:E +)?((?:[\w.]*(?:Error|Exception)\b|error\b|panic:|assert).*)/;

function clip(line: string): string {
  return line.length > 240 ? `${line.slice(0, 239)}…` : line;
}

/** Lines without noise. ESLint names a file once, above its complaints: here each gets the name. */
function plainLines(text: string): string[] {
  let file = "";
  const lines = linesOf(withoutSharedStarts(text)).flatMap((line) => {
    if (/^[\w./@-]+\.\w+$/.test(line)) file = line;
    const complaint = /^ +(\d+:\d+) +((?:error|warning) .*)/.exec(line);
    return NOISE.some((noise) => noise.test(line))
      ? []
      : [complaint ? `${file}:${complaint[1]} ${complaint[2]?.replace(/ {2,}/g, " ")}` : line];
  });
  const hasErrors = lines.some((line) => /:\d+:? error\b/.test(line));
  return hasErrors ? lines.filter((line) => !/:\d+:? warning\b/.test(line)) : lines;
}

/** The lines that explain a failure: without stack frames of libraries, and around the errors when it is long. */
export function linesThatMatter(text: string, limit: number): string {
  const lines = plainLines(text);
  if (lines.length === 0) return linesOf(text.trim()).slice(0, limit).map(clip).join("\n");
  const kept = new Set<number>();
  const tail = Math.ceil(limit / 4);
  for (let at = 0; at < lines.length && kept.size < limit - tail; at++) {
    if (TELLING.test(lines[at] ?? ""))
      for (let near = at; near < Math.min(lines.length, at + 4); near++) kept.add(near);
  }
  for (let at = lines.length - 1; at >= 0 && (kept.size < limit || at >= lines.length - tail); at--)
    kept.add(at);
  return [...kept]
    .sort((a, b) => a - b)
    .map((at) => `${at > 0 && !kept.has(at - 1) ? "…\n" : ""}${clip(lines[at] ?? "")}`)
    .join("\n");
}

/** One line that says what went wrong. */
export function gist(message: string): string {
  const lines = linesOf(withoutSharedStarts(message)).filter((line) => line.trim() && !/^\s*at /.test(line));
  const matches = (line: string): boolean => ERROR_LINE.test(line);
  // Python puts the error at the end of a traceback, and everything else at the start.
  const found = /^Traceback|^ImportError while/m.test(message)
    ? lines.findLastIndex(matches)
    : lines.findIndex(matches);
  const at = Math.max(0, found);
  const first = (lines[at] ?? "").trim().replace(/^E +| \/\/ .*equality$/g, "");
  const goesOn = /:$|\(expected\)$|failed$/.test(first);
  const rest = goesOn ? lines.slice(at + 1, at + 3).map((line) => line.trim()) : [];
  return clip([first, ...rest].join(" "));
}

/** A text without what differs from run to run, such as times, addresses and temporary paths. */
export function signature(text: string): string {
  return text
    .replace(/\/(?:tmp|var|private)\/[^\s'"]*|\b(?:0x)?[0-9a-f-]{8,}\b|\d+(?:\.\d+)?/gi, "#")
    .replace(/\s+/g, " ")
    .trim();
}

/** As `signature`, but with the small numbers that an assertion compares. */
export function signatureWithValues(text: string): string {
  return text.replace(
    /\/(?:tmp|var|private)\/[^\s'"]*|\b(?:0x)?[0-9a-f-]{8,}\b|(:|line )\d+|[\d.]{5,}|[\d.]+ ?m?s\b/gi,
    "#",
  );
}

/** The complaints in a linter's or compiler's output that the base's output does not have as often. */
export function newComplaints(output: string, baseOutput: string): string[] {
  const complaints = (text: string): string[] =>
    plainLines(text).filter((line) => (TELLING.test(line) || UNFORMATTED.test(line)) && !TOTALS.test(line));
  const left = new Map<string, number>();
  for (const line of complaints(baseOutput)) left.set(signature(line), (left.get(signature(line)) ?? 0) + 1);
  return complaints(output).filter((line) => {
    const count = left.get(signature(line)) ?? 0;
    left.set(signature(line), count - 1);
    return count <= 0;
  });
}
