import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import picomatch from "picomatch";
import { callOf, parseCommandLine } from "../../evidence/shell.js";
import type { Runner, Selection } from "../runner.js";
import type { CommandShape } from "./describe.js";

const MAX_FILES = 300;
const MAX_NAMES = 100;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
/** Part of a suite would fall short of their thresholds. */
const COVERAGE = /^(?:npx )?(?:c8|nyc) (?:.*? )??(?=(?:node|tsx|jest|vitest|_?mocha|borp)\b)/;

/** Parts a direct call into the paths that it names after the runner, and the rest. */
function split(
  direct: string,
  { command, switches }: Runner,
  folder: string,
): { call: string; paths: string[] } | null {
  const words: string[] = direct.replace(COVERAGE, "").match(WORD) ?? [];
  const start = words.findIndex((_, at) =>
    command.test(callOf(parseCommandLine(words.slice(0, at + 1).join(" "))[0]?.argv)),
  );
  const bare = (word: string): string => word.replace(/["']/g, "").replace(/\.\.\.$/, "");
  const isPath = (word: string, at: number): boolean => {
    const before = words[at - 1] ?? "";
    const isValue = before.startsWith("-") && !before.includes("=") && !switches?.test(before);
    if (at <= start || word.startsWith("-") || isValue) return false;
    return /[*?[{]/.test(word) || existsSync(resolve(folder, bare(word)));
  };
  if (start === -1) return null;
  return {
    call: words.filter((word, at) => !isPath(word, at)).join(" "),
    paths: words.filter(isPath).map(bare),
  };
}

/** Says which files, from the command's folder, are test files that it runs. Null where it cannot run only some. */
export function testFileMatcher({
  direct,
  folder,
  runners: [runner],
}: CommandShape): ((path: string) => boolean) | null {
  const parts = direct && runner?.select && split(direct, runner, folder);
  if (!parts || !runner?.tests) return null;
  const { isFile, scope } = runner.tests;
  const { paths = [], ignored = [] } = scope?.(parts.call, folder) ?? {};
  const named = parts.paths.length > 0 ? parts.paths : paths;
  const [isNamed, isIgnored] = [under(named.length > 0 ? named : ["."]), under(ignored)];
  return (path) => isFile(path, parts.call) && isNamed(path) && !isIgnored(path);
}

function under(paths: readonly string[]): (path: string) => boolean {
  const globs = paths.map((path) => posix.normalize(path).replace(/\/$/, ""));
  return globs.includes(".") ? () => true : picomatch(globs.flatMap((glob) => [glob, `${glob}/**`]));
}

/** A direct call that goes on after a failure, where the command as it is written would not. */
export function keepingGoing({ direct, runners: [runner] }: CommandShape): string | null {
  const call = direct && runner?.keepGoing?.(direct);
  return call && call !== direct ? call : null;
}

/** A line that asks the runner which test files load these sources. Null where it cannot be asked. */
export function askingRelated(
  { direct, folder, runners: [runner] }: CommandShape,
  sources: readonly string[],
  known: readonly string[],
): string | null {
  const call = direct && runner && split(direct, runner, folder)?.call;
  if (!call || sources.length === 0 || sources.length > MAX_FILES) return null;
  return runner.tests?.related?.(call, sources, known.slice(0, MAX_FILES)) ?? null;
}

/** A line that calls the runner itself on fewer tests. Null where the command is too involved for that. */
export function narrowed(
  shape: CommandShape,
  wanted: Partial<Selection> & { bail?: boolean },
): string | null {
  const {
    folder,
    runners: [runner],
  } = shape;
  const { files = [], tests = [], quick = false, bail } = wanted;
  const whole = keepingGoing(shape) ?? shape.direct;
  if (!whole || !runner) return null;
  const call = files.length > 0 && files.length <= MAX_FILES && split(whole, runner, folder)?.call;
  const selection = { files, tests: tests.length <= MAX_NAMES ? tests : [], quick, folder, whole };
  const line = (call && runner.select?.(call, files, selection)) || null;
  return bail && runner.bail && !(line ?? whole).includes(" -- ") ? `${line ?? whole} ${runner.bail}` : line;
}
