import { posix } from "node:path";
import { parseCommandLine, programOf } from "../../../evidence/shell.js";
import { pause } from "../../../platform/pause.js";
import { inFolder, type Survey } from "../../../runners/projects/project.js";
import { lineOf } from "./data.js";
import { type PlainCommand, plainCommands } from "./plain-commands.js";
import { type Recipes, type Step, UNKNOWN } from "./source.js";
import { SOURCES } from "./sources/index.js";

/** A command at the end of a recipe, with no wrapper. Its `cwd` starts at the folder whose files were read. */
export interface Call extends PlainCommand {
  /** The file that the recipe starts in. */
  source: string;
  /** The same for all files of one kind, and lower for a more trusted kind. */
  rank: number;
}

export interface Cookbook {
  /** What the project's checking recipes come down to. */
  calls: Call[];
  /** What any line comes down to. */
  expand(line: string): Promise<PlainCommand[]>;
}

const MAX_DEPTH = 8;
/** For one file. The workflows of large projects come to a few hundred. */
const MAX_STEPS = 2000;
const MAX_FILES = 60;
/** How deep below its project a file with recipes may lie. */
const MAX_SLASHES = 2;
const SHELL = /^(ba|z|da)?sh$/;
const SHELL_SCRIPT = /^#!.*\b(ba|z|da)?sh\b/;
const LIKELY = /(^|\/)(tests?|ci|main|build)\b[^/]*$/i;

function unwrapped(command: PlainCommand): PlainCommand {
  const marked = command.argv.map((word) => word.replaceAll(UNKNOWN, "\u0001"));
  const inner = parseCommandLine(lineOf(marked))[0]?.argv ?? [];
  const wrapper = command.argv.slice(0, command.argv.length - inner.length);
  const given = wrapper.flatMap((word) => (/^\w+=/.test(word) ? [word.split(/=(.*)/s, 2)] : []));
  const argv = inner.map((word) => word.replaceAll("\u0001", () => UNKNOWN));
  return { ...command, argv, env: { ...command.env, ...Object.fromEntries(given) } };
}

/** Follows steps through task runners and shell scripts, each step once. */
function follower(books: readonly Recipes[], read: (path: string) => Promise<string | null>) {
  const seen = new Set<string>();
  const inner = async ({ argv, cwd }: PlainCommand): Promise<Step[] | undefined> => {
    const [program = "", ...args] = argv;
    for (const { follow } of cwd === "." ? books : []) {
      const steps = attempt(() => follow?.([programOf(program), ...args]));
      if (steps) return steps;
    }
    const isShell = SHELL.test(programOf(program));
    const path = isShell ? args.find((word) => !word.startsWith("-")) : program.includes("/") && program;
    const script = path ? await read(posix.join(cwd, path)) : null;
    const isScript = script && (isShell || program.endsWith(".sh") || SHELL_SCRIPT.test(script));
    return isScript ? [{ run: script }] : undefined;
  };
  const follow = async (step: Step, depth = 0): Promise<PlainCommand[]> => {
    const key = JSON.stringify(step);
    if (seen.has(key)) return [];
    if (depth > MAX_DEPTH || seen.size > MAX_STEPS) return plainCommands({ run: UNKNOWN });
    seen.add(key);
    await pause();
    const found: PlainCommand[] = [];
    for (const command of attempt(() => plainCommands(step)) ?? []) {
      const bare = unwrapped(command);
      const steps = (await inner(command)) ?? (await inner(bare));
      if (!steps) found.push(bare);
      for (const { run, cwd = ".", env } of steps ?? []) {
        const next = { run, cwd: posix.join(bare.cwd, cwd), env: { ...bare.env, ...env } };
        found.push(...(await follow(next, depth + 1)));
      }
    }
    return found;
  };
  return follow;
}

/** A file that cannot be parsed says nothing. Its own tool reports that. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function isShallow(path: string, from: number): boolean {
  let at = from - 1;
  for (let count = 0; count <= MAX_SLASHES; count++) {
    at = path.indexOf("/", at + 1);
    if (at === -1) return true;
  }
  return false;
}

const ANY_SOURCE = new RegExp(SOURCES.map(({ files }) => files.source).join("|"), "i");

/** Reads the recipes that lie in one folder of the tree. Nothing is run. */
export async function readRecipes(survey: Survey, folder: string): Promise<Cookbook> {
  const start = folder && `${folder}/`;
  const paths = survey.files
    .filter((path) => path.startsWith(start) && isShallow(path, start.length))
    .map((path) => path.slice(start.length))
    .filter((path) => ANY_SOURCE.test(path))
    .sort((a, b) => Number(LIKELY.test(b)) - Number(LIKELY.test(a)));
  const read = async (path: string): Promise<string | null> =>
    (await survey.read(inFolder(folder, path)))?.replace(/\r\n?/g, "\n") ?? null;
  const files = SOURCES.flatMap((source, rank) =>
    paths
      .filter((path) => source.files.test(path))
      .slice(0, MAX_FILES)
      .map(async (path) => ({ path, rank, source, text: (await read(path)) ?? "" })),
  );
  const found: { path: string; rank: number; recipes: Recipes }[] = [];
  for (const { path, rank, source, text } of await Promise.all(files)) {
    found.push({ path, rank, recipes: attempt(() => source.read(text, path)) ?? { steps: [] } });
    await pause();
  }
  const books = found.map(({ recipes }) => recipes);
  const calls = await Promise.all(
    found.map(async ({ path, rank, recipes }) => {
      const follow = follower(books, read);
      const commands: PlainCommand[] = [];
      for (const step of recipes.steps.slice(0, MAX_STEPS)) commands.push(...(await follow(step)));
      return commands.map((command) => ({ ...command, source: inFolder(folder, path), rank }));
    }),
  );
  return { calls: calls.flat(), expand: (run) => follower(books, read)({ run }) };
}
