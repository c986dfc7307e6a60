import { join, resolve } from "node:path";
import { callOf, parseCommandLine } from "../../evidence/shell.js";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { runnerOf } from "../index.js";
import { checkRoleOf } from "../roles.js";
import type { Runner } from "../runner.js";
import { readSmallFile } from "../shared/files.js";
import { packageScripts, plainScripts, stepsOf } from "./steps.js";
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
  /** Where it runs. */
  folder: string;
  /** The same as lines that can run one after another. */
  steps: string[];
  /** The same as one call of one program, to which arguments can be added, if it is as simple as that. */
  direct: string | null;
}

const MAX_DEPTH = 6;
const MAX_COMMANDS = 200;
const HANDS_ON = /^(turbo|nx|lerna|run-[sp]|npm-run-all|concurrently|npm|pnpm|yarn|bun run)\b/;
const VIA_MANAGER = /^(?:pnpm|yarn) (?=jest|vitest|mocha|tsc)/;
const COVERAGE =
  /^(?:c8|nyc|istanbul|dotenv) (?:.*? )??(?=(?:node|tsx|jest|vitest|_?mocha|borp|npm|pnpm|yarn)\b)/;

function makeRecipes([program, ...args]: readonly string[], folder: string): string[] | null {
  const text =
    program === "make"
      ? ["Makefile", "makefile", "GNUmakefile"].map((name) => readSmallFile(join(folder, name))).find(Boolean)
      : null;
  // The recipes of a generated Makefile say nothing of what it tests.
  if (/^# .*\bgenerated\b/.test(text ?? "")) return null;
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
      else leaves.push(words.replace(VIA_MANAGER, ""));
    }
  };
  const own = keepingNodeOptions(unmask(check.run));
  follow(check.run, 0);
  const runners = [...new Set(leaves.flatMap((words) => runnerOf(words, folder) ?? []))];
  const kind = check.kind ?? kindOf(commands, runners);

  const scripts = plainScripts(own, folder);
  // A lint script that ends in `|| true` is advice, by its author's choice. A test script cannot be.
  const mend = (script: string): string =>
    kind === "test" ? keepingNodeOptions(unmask(script)) : script.trim();
  const bodies = scripts?.map(mend);
  const isRewritten = bodies?.some((body, index) => body !== scripts?.[index]?.trim());
  const line =
    isRewritten && bodies ? bodies.map((body) => (bodies.length > 1 ? `(${body})` : body)).join(" && ") : own;
  const steps = stepsOf(own, folder, mend);
  const [single = "", another] = steps;
  // It is not direct if a script or a recipe lies between the step and the runner.
  const call = callOf(parseCommandLine(single)[0]?.argv).replace(COVERAGE, "").replace(VIA_MANAGER, "");
  const isDirect =
    !another && leaves.length === 1 && leaves[0] === call && !/[;&|<>\n#`]|\$\(|\bsh -c/.test(single);
  return {
    kind,
    reaches: commands.map((argv) => argv.join(" ")),
    leaves,
    runners,
    handsOn: leaves.some((call) => HANDS_ON.test(call)),
    line,
    folder,
    steps,
    direct: isDirect ? single : null,
  };
}
