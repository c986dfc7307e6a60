import { join } from "node:path";
import { parse } from "unbash";
import { readSmallFile } from "../shared/files.js";
import { parsePackageJson } from "./package-json.js";

const MAX_DEPTH = 6;
const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
/** What these do lasts for the rest of the line. */
const SETS_STATE = /^((cd|export|source|\.|set|unset|ulimit|umask) |\w+=\S*$)/;

/** The scripts that a package manager's call runs, `pre` and `post` included. Null when it runs none. */
export function packageScripts([manager = "", ...args]: readonly string[], folder: string): string[] | null {
  if (!MANAGER.test(manager) || (manager === "bun" && args[0] === "test")) return null;
  if (args.some((word) => /^(-[rwCF]|-ws|--(workspaces?|recursive|filter|prefix|dir|cwd))(=|$)/.test(word)))
    return null;
  const [first = ""] = args.filter((word) => !word.startsWith("-") && !/^run(-script)?$/.test(word));
  const name = first === "t" ? "test" : first;
  const scripts = parsePackageJson(readSmallFile(join(folder, "package.json")))?.scripts ?? {};
  if (!Object.hasOwn(scripts, name)) return null;
  const names = args.includes("--ignore-scripts") ? [name] : [`pre${name}`, name, `post${name}`];
  return names.flatMap((each) => scripts[each] ?? []);
}

/** The scripts of a call that has no arguments for them, and so does nothing else. */
export function plainScripts(call: string, folder: string): string[] | null {
  return /^[\w:. -]+$/.test(call) && !/ -(?!s\b|-silent|-ignore-scripts)/.test(call)
    ? packageScripts(call.split(/ +/), folder)
    : null;
}

/** The parts of `a && b`. Any other line is one part. */
function partsOf(line: string): string[] {
  const [statement, another] = parse(line).commands;
  const list = statement?.command;
  if (another || statement?.background || list?.type !== "AndOr" || list.operators.includes("||"))
    return [line];
  return list.commands.map(({ pos, end }) => line.slice(pos, end));
}

/** The lines that, run in turn until one fails, do what this one does. `mend` is applied to each script on the way. */
export function stepsOf(line: string, folder: string, mend: (script: string) => string, depth = 0): string[] {
  const state: string[] = [];
  const parts = partsOf(line);
  return parts.flatMap((part, at) => {
    if (SETS_STATE.test(part) && at < parts.length - 1) {
      state.push(part);
      return [];
    }
    const scripts = state.length === 0 && depth < MAX_DEPTH ? plainScripts(part, folder) : null;
    // Only the package manager can run a script that reads its variables.
    if (!scripts || scripts.some((script) => script.includes("npm_"))) return [...state, part].join(" && ");
    return scripts.flatMap((script) => stepsOf(mend(script), folder, mend, depth + 1));
  });
}
