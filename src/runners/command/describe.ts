import { join, resolve } from "node:path";
import { callOf, parseCommandLine } from "../../evidence/shell.js";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { runnerOf } from "../index.js";
import { checkRoleOf } from "../roles.js";
import type { Runner } from "../runner.js";
import { readSmallFile } from "../shared/files.js";
import { parsePackageJson } from "./package-json.js";
import { unmask } from "./unmask.js";

/** What a check's command comes down to, once package scripts, make recipes and shell scripts are followed. */
export interface CommandShape {
  kind: "test" | "build" | "typecheck" | "lint" | "other";
  /** Every command on the way, as words joined by spaces. */
  reaches: string[];
  /** The commands at the ends. */
  leaves: string[];
  runners: Runner[];
  /** It ends in a program, such as Turborepo, that hands the job on to scripts which are not followed. */
  handsOn: boolean;
  /** The line to run: the check's own, without what would hide its exit code. */
  line: string;
  /** The same as one call of one program, to which arguments can be added, if it is as simple as that. */
  direct: string | null;
}

const MAX_DEPTH = 6;
const MAX_COMMANDS = 200;
const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const HANDS_ON = /^(turbo|nx|lerna|run-[sp]|npm-run-all|concurrently|npm|pnpm|yarn|bun run)\b/;
const COVERAGE = /^(?:c8|nyc|istanbul|dotenv) (?:.*? )??(?=(?:node|tsx|jest|vitest|_?mocha|npm|pnpm|yarn)\b)/;

/** The scripts that a package manager's call runs, `pre` and `post` included. Null when it runs none. */
function packageScripts([manager = "", ...args]: readonly string[], folder: string): string[] | null {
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

function makeRecipes([program, ...args]: readonly string[], folder: string): string[] | null {
  const text =
    program === "make"
      ? ["Makefile", "makefile", "GNUmakefile"].map((name) => readSmallFile(join(folder, name))).find(Boolean)
      : null;
  const rules = [...(text ?? "").replaceAll("\\\n", " ").matchAll(/^([\w .-]+):(?!=)(.*)\n((?:\t.*\n?)*)/gm)];
  const wanted = rules.filter((rule) => rule[1]?.split(" ").some((target) => args.includes(target)));
  if (wanted.length === 0) return null;
  return wanted.flatMap(([, , needs = "", recipe = ""]) => [
    ...(needs.trim() ? [`make ${needs}`] : []),
    ...recipe
      .split("\n")
      .map((line) =>
        line.replace(/^[\t @+-]+/, "").replace(/\$[({](\w+)[)}]/g, (_, name) => name.toLowerCase()),
      ),
  ]);
}

function shellScript([program = "", path = ""]: readonly string[], folder: string): string[] | null {
  const script = /^(ba)?sh$/.test(program) ? path : program;
  const text = script.endsWith(".sh") ? readSmallFile(resolve(folder, script)) : null;
  return text === null ? null : [text];
}

function kindOf(commands: readonly string[][], runners: readonly Runner[]): CommandShape["kind"] {
  const roles = commands.map((argv) => checkRoleOf({ argv })?.kind);
  if (runners.length > 0 || roles.includes("tests")) return "test";
  return roles.includes("build") ? "build" : roles.includes("lint") ? "lint" : "other";
}

/** A command that sets NODE_OPTIONS would throw out the probe that reads its results. */
function keepingNodeOptions(line: string): string {
  return /\$\{?NODE_OPTIONS/.test(line)
    ? line
    : line.replace(/^((?:cross-env |env |\w+=\S* )*NODE_OPTIONS=)/, '$1"$$NODE_OPTIONS "');
}

/** Looks at the files under `root`, and runs nothing. */
export function describeCommand(check: CommandCheck, root: string): CommandShape {
  const folder = resolve(root, check.cwd ?? "");
  const commands: string[][] = [];
  const leaves: string[] = [];
  const follow = (line: string, depth: number): void => {
    for (const { argv } of parseCommandLine(line)) {
      if (argv.length === 0 || commands.length >= MAX_COMMANDS) continue;
      commands.push(argv);
      const words = callOf(argv);
      const bare = words.replace(COVERAGE, "");
      const inner =
        bare !== words
          ? [bare]
          : (packageScripts(argv, folder) ?? makeRecipes(argv, folder) ?? shellScript(argv, folder));
      if (inner && depth < MAX_DEPTH) for (const each of inner) follow(each, depth + 1);
      else leaves.push(words.replace(/^(?:pnpm|yarn) (?=jest|vitest|mocha|tsc)/, ""));
    }
  };
  const own = keepingNodeOptions(unmask(check.run));
  follow(check.run, 0);
  const runners = [...new Set(leaves.flatMap((words) => runnerOf(words) ?? []))];
  const kind = check.kind ?? kindOf(commands, runners);

  const scripts =
    /^[\w:. -]+$/.test(own) && !own.includes(" -- ") ? packageScripts(own.split(/ +/), folder) : null;
  // A lint script that ends in `|| true` is advice, by its author's choice. A test script cannot be.
  const bodies = scripts?.map((script) =>
    kind === "test" ? keepingNodeOptions(unmask(script)) : script.trim(),
  );
  const isRewritten = bodies?.some((body, index) => body !== scripts?.[index]?.trim());
  const line =
    isRewritten && bodies ? bodies.map((body) => (bodies.length > 1 ? `(${body})` : body)).join(" && ") : own;
  const single = bodies ? (bodies.length === 1 ? bodies[0] : undefined) : own;
  const calls = single === undefined ? [] : parseCommandLine(single);
  const isDirect =
    leaves.length === 1 &&
    calls.length === 1 &&
    commands.length <= (scripts ? 2 : 1) &&
    !/[;&|<>\n#`]|\$\(|\$npm_|\bsh -c/.test(single ?? "");
  return {
    kind,
    reaches: commands.map((argv) => argv.join(" ")),
    leaves,
    runners,
    handsOn: leaves.some((call) => HANDS_ON.test(call)),
    line,
    direct: isDirect ? (single ?? null) : null,
  };
}
