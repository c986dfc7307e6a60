import { callOf, parseCommandLine } from "../../evidence/shell.js";
import type { Runner } from "../runner.js";
import type { CommandShape } from "./describe.js";

export interface Selection {
  /** Test files, from the folder that the command runs in. Empty for all. */
  files: readonly string[];
  bail?: boolean;
}

const MAX_FILES = 200;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

/** The call without the paths that it names after the runner. */
function withoutPaths(call: string, { command, switches }: Runner): string {
  const words: string[] = call.match(WORD) ?? [];
  const start = words.findIndex((_, at) =>
    command.test(callOf(parseCommandLine(words.slice(0, at + 1).join(" "))[0]?.argv)),
  );
  return words
    .filter((word, index) => {
      const before = words[index - 1] ?? "";
      const isValue = before.startsWith("-") && !before.includes("=") && !switches?.test(before);
      return index <= start || word.startsWith("-") || isValue || !/[/.*]|^(tests?|src|spec)$/.test(word);
    })
    .join(" ");
}

/** A line that calls the runner itself on fewer tests. Null where the command is too involved for that. */
export function narrowed(
  { direct, runners: [runner] }: CommandShape,
  { files, bail }: Selection,
): string | null {
  if (!direct || !runner) return null;
  const fits = files.length > 0 && files.length <= MAX_FILES;
  const line = (fits && runner.select?.(withoutPaths(direct, runner), files)) || direct;
  return bail && runner.bail && !line.includes(" -- ") ? `${line} ${runner.bail}` : line;
}
