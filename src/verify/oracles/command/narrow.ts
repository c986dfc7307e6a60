import { posix } from "node:path";
import { shellQuote } from "../../../platform/process.js";
import type { CommandShape } from "./describe.js";
import { RUNNERS, type Runner, type RunnerName } from "./runners.js";

export interface Selection {
  /** Test files, from the folder that the command runs in. Empty for all. */
  files: readonly string[];
  bail?: boolean;
  /** The one file is written for node:test, and may run without the runner's own process, in half the time. */
  alone?: boolean;
}

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const STARTS_ARGUMENTS = /^(--test|test|(.*\/)?(jest|vitest|_?mocha|py\.?test))$/;
const TAKES_NO_VALUE = /^-([qvxs]+|-test|-verbose|-recursive|-run|-ci|-coverage|-runInBand|-exit|race)$/;

/** The command without the paths that it names after the runner. */
function withoutPaths(line: string): string {
  const words: string[] = line.match(WORD) ?? [];
  const start = words.findIndex((word) => STARTS_ARGUMENTS.test(word));
  return words
    .filter((word, index) => {
      const before = words[index - 1] ?? "";
      const isValue = before.startsWith("-") && !before.includes("=") && !TAKES_NO_VALUE.test(before);
      return index <= start || word.startsWith("-") || isValue || !/[/.*]|^(tests?|src|spec)$/.test(word);
    })
    .join(" ");
}

function list(words: readonly string[]): string {
  return [...new Set(words)].map(shellQuote).join(" ");
}

function classes(files: readonly string[]): string[] {
  return files.map((file) => posix.parse(file).name);
}

const byPath = (line: string, files: readonly string[]): string =>
  `${withoutPaths(line)} ${list(files.map((file) => `./${file}`))}`;

/** Each gives a line that runs at least the tests in `files`. */
const NARROW: Record<RunnerName, (line: string, files: readonly string[]) => string> = {
  node: byPath,
  mocha: byPath,
  bun: byPath,
  pytest: byPath,
  vitest: (line, files) => `${withoutPaths(line)} ${list(files)}`,
  // A flag comes first, since some of jest's options would take the paths as more values.
  jest: (line, files) => `${withoutPaths(line)} --runTestsByPath ${list(files)}`,
  unittest: (line, files) =>
    files.length === 1 && line.includes(" discover")
      ? `${line} -p ${list(files.map((file) => posix.basename(file)))}`
      : line,
  go: (line, files) => `${withoutPaths(line)} ${list(files.map((file) => `./${posix.dirname(file)}`))}`,
  cargo: (line, files) =>
    !line.includes(" -- ") && files.every((file) => /^tests\/[^/]+\.rs$/.test(file))
      ? `${line} ${classes(files)
          .map((name) => `--test ${shellQuote(name)}`)
          .join(" ")}`
      : line,
  maven: (line, files) =>
    `${line} -Dtest=${list([classes(files).join(",")])} -Dsurefire.failIfNoSpecifiedTests=false`,
  gradle: (line) => line,
};

/** A line that calls the runner itself on fewer tests. Null where the command is too involved for that. */
export function narrowed(
  { direct, runners: [name] }: CommandShape,
  { files, bail, alone }: Selection,
): string | null {
  if (!direct || !name) return null;
  const runner: Runner = RUNNERS[name];
  const line = files.length > 0 && files.length <= 200 ? NARROW[name](direct, files) : direct;
  if (alone && name === "node" && !line.includes("--test-")) return line.replace(" --test ", " ");
  const flags = [bail && runner.bail, name === "go" && "-vet=off"].filter(Boolean);
  return flags.length > 0 && !line.includes(" -- ") ? `${line} ${flags.join(" ")}` : line;
}
