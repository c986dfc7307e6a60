// What a command's output shows, after whatever wrapped, filtered or cut it.
import { stripVTControlCharacters } from "node:util";
import { programOf, type SimpleCommand } from "../../evidence/shell.js";
import type { PrintedRun } from "../../runners/printed.js";

/** What task runners and containers put before each line: `[test] `, `web-1  | `, `api:test: `, `#12 0.53 `. */
const LABEL = /^(?:\[[a-z@/][\w:./@-]*\] |[\w-]+[-_]\d+ +\| |[\w@/-]+:[\w:-]+: |#\d+ [\d.]+ )/gm;

export const SAYS_FAILED =
  /^(?:--- |=== )? ?FAIL(?:ED|URES!)?\b|^not ok \d+(?!.*# TODO)|(?<![\w.])[1-9]\d* (?:tests? )?(?:failed|failing|failures?)(?= ?(?:[,|;.:(]|in \d|(?:out )?of \d|$))|\b[1-9]\d* (?:errors?|exceptions)(?:,| in [\d.]+ ?s)/m;
/** A wrapper's own word that what it ran has failed, which stands in for a hidden exit code. */
export const WRAPPER_FAILED =
  /\bERROR task failed|^make\S*: \*\*\*|^error: Recipe .* failed|^task: Failed to run|^npm (?:ERR!|error) |ELIFECYCLE|^error Command failed|BUILD FAIL/m;
export const SHOWS_ERRORS =
  /\berror(?: TS\d+|\[E\d+\]):|^error: could not compile|\bFound [1-9]\d* errors?|\([1-9]\d* errors?,|^[1-9]\d* issues:|^Build failed|^Failed to compile/im;
export const SAYS_CLEAN = /^(?:0 issues\.|All checks passed!|Success: no issues found|Found 0 errors)/m;
export const NEVER_STARTED =
  /command not found|^(?:\S*\/)?sh: .*not found|^\S+: No module named \w+$|Missing script|no task \S+ found|can't open file|unrecognized arguments|file or directory not found/im;
export const CRASHED =
  /Segmentation fault|^(?:Killed|Terminated|Aborted|Fatal \w+ error|panic:)|\bInterrupted\b/m;

/** Output of the kind that marks a failure as `not ok`, or only counts it. */
const NEVER_SAYS_FAIL = /^ *ok \d+ |^ *\d+ passing\b|^[#ℹ] pass \d/m;

/** Without colours and wrappers' labels, and without what the command line only echoes. */
export function plainOutput(command: string, output: string): string {
  const text = stripVTControlCharacters(output).replace(LABEL, "");
  if (!/echo|print|console\./.test(command)) return text;
  return text.replace(/^.{8,200}$/gm, (line) => (command.includes(line.trim()) ? "" : line));
}

/** True if the line also prints a log that it did not write, which may be of any run. */
export function showsOldLog(parts: readonly SimpleCommand[], own: readonly string[]): boolean {
  return parts.some(({ argv: [program = "", ...args] }) =>
    /^(?:cat|tail|head|e?grep|rg|sed|less)$/.test(program)
      ? args.some((arg) => /\.(?:log|txt|out|output)$/.test(arg) && !own.includes(arg))
      : program === "gh" && args[0] === "run",
  );
}

/** Why the filters after a run could have hidden its failure, if they could. */
export function whatHides(
  filters: readonly SimpleCommand[],
  output: string,
  printed: PrintedRun | null,
): string | undefined {
  const lines = output.trimEnd().split("\n").length;
  return filters.flatMap(({ argv: [path, ...args] }, index) => {
    const [program, words] = [programOf(path), args.join(" ")];
    if (program === "head") {
      const limit = Number(/(?:^-|-n ?)(\d+)/.exec(words)?.[1] ?? (words ? 0 : 10));
      // Blank lines at the ends are trimmed by hosts.
      return lines < limit - 2 && index === filters.length - 1 ? [] : "`head` may have cut off its end";
    }
    if (/^(?:sed|awk|sort|jq|cut|wc)$/.test(program)) return `\`${program}\` may have hidden a failure`;
    if (!/^(?:e?grep|rg)$/.test(program)) return [];
    const has = (flag: string): boolean =>
      args.some((arg) => /^-[a-zA-Z]+\d*$/.test(arg) && arg.includes(flag));
    const seeksTotal = (has("i") ? /fail/i : /fail/).test(words) && !!printed?.passedBySuite.length;
    const seeksMark = NEVER_SAYS_FAIL.test(output)
      ? words.includes("not ok")
      : (has("i") ? /fail/i : /FAIL/).test(words);
    const seeksFailure = seeksTotal || seeksMark;
    const showsFailures = has("v") ? !/fail/i.test(words) : seeksFailure && !has("m");
    return showsFailures ? [] : `\`${program}\` may have hidden a failure`;
  })[0];
}

export function countsIn(
  output: string,
  printed: PrintedRun | null,
): { counts: number[]; hasTotals: boolean } {
  if (!printed) {
    // A project's own script may count its tests in its own way.
    const counts = Array.from(output.matchAll(/\b(\d+) (?:tests? )?pass(?:ed|ing)\b/g), ([, count]) =>
      Number(count),
    );
    return { counts, hasTotals: counts.length === 1 };
  }
  if (printed.countsSuites) return { counts: [], hasTotals: false };
  const { passed, failed, skipped, passedBySuite, tests, complete } = printed;
  const named = tests.filter(({ status }) => status === "passed");
  const outermost = named.filter(({ name }) => !name.includes("/")).length;
  const counts = [
    passed,
    ...passedBySuite,
    outermost,
    named.length - outermost,
    failed ? 0 : passed + skipped,
  ];
  return {
    counts: counts.filter((count) => count > 0),
    hasTotals: passedBySuite.length > 0 || (complete && named.length < passed),
  };
}
