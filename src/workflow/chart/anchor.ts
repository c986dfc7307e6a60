import { statSync } from "node:fs";
import { resolve } from "node:path";
import { shellQuote } from "../../platform/process.js";

const WORD = String.raw`"[^"$\x60\\]+"|'[^']+'|[^\s"'$\x60\\;&|<>()]+`;
const INTERPRETER = String.raw`(?:[\w/.-]*/)?(?:sh|bash|dash|zsh|node|tsx|bun|python[\d.]*|ruby|perl)`;
/** Variables, then an interpreter with its flags if there is one, then the word that names the script. */
const SCRIPT = new RegExp(
  String.raw`^((?:\w+=[^\s"']*\s+)*(?:exec\s+)?)(${INTERPRETER}(?:\s+-[\w=-]+)*\s+)?(${WORD})(?=$|[\s;&|<>])`,
);
/** After these flags comes code, a module or a file under test, and no script. */
const NOT_A_SCRIPT = /\s(?:-\w*[cm]|--(?:eval|test|check))\s/;

/**
 * Agents and checks run in a worktree, where a script beside the chart, or one that was never committed,
 * does not exist. This finds the script that a command line starts with in one of `folders`, and puts what
 * `rename` makes of its path in its place. No other word is touched: it may name a file to work on.
 */
export function anchorScript(
  line: string,
  folders: readonly string[],
  rename: (path: string, written: string) => string,
): string {
  return line.replace(SCRIPT, (whole, before: string, interpreter = "", word: string) => {
    const written = word.replace(/^["']|["']$/g, "");
    if (interpreter ? NOT_A_SCRIPT.test(interpreter) : !written.includes("/")) return whole;
    const path = folders.map((folder) => resolve(folder, written)).find(isFile);
    const renamed = path ? rename(path, written) : written;
    return renamed === written ? whole : `${before}${interpreter}${shellQuote(renamed)}`;
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
