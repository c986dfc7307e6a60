import { posix } from "node:path";
import { callOf, parseCommandLine } from "../../../evidence/shell.js";
import { isTestPath } from "../../../languages/paths.js";
import { shellQuote } from "../../../platform/process.js";
import { type Checker, checkerOf } from "../../../runners/checkers.js";
import { runnerOf } from "../../../runners/index.js";
import { inFolder, isWithin, type Project, type Survey } from "../../../runners/projects/project.js";
import { checkRoleOf } from "../../../runners/roles.js";
import type { Adoptable, Runner } from "../../../runners/runner.js";
import { lineOf } from "./data.js";
import type { Call } from "./read-recipes.js";
import { UNKNOWN } from "./source.js";

/** What is safe to run of one call. */
export interface Adopted extends Pick<Call, "source" | "rank"> {
  tool: Runner | Checker;
  /** Variables and the program, as shell. */
  start: string;
  options: string[];
  /** From the project's folder. */
  paths: string[];
}

const COMMON_VARIABLES = /^(TZ|LANG|LC_ALL)$/;

export function toolOf(line: string): Runner | Checker | undefined {
  const call = callOf(parseCommandLine(line)[0]?.argv);
  return runnerOf(call) ?? checkerOf(call);
}

function sift(
  args: readonly string[],
  { words }: Adoptable,
  isPath: (word: string) => boolean,
): { options: string[]; operands: string[] } {
  const options: string[] = [];
  const operands: string[] = [];
  const isKept = (text: string): boolean => words.test(text) && !text.includes(UNKNOWN);
  for (let at = 0; at < args.length; at++) {
    const [word = "", value = "-"] = args.slice(at, at + 2);
    const takesValue = word.startsWith("-") && !word.includes("=") && !value.startsWith("-");
    if (takesValue && isKept(`${word} ${value}`)) options.push(lineOf([word, args[++at] ?? ""]));
    else if (isKept(word)) options.push(lineOf([word]));
    // What follows an unknown long option may be its value.
    else if (takesValue && word.startsWith("--") && !isPath(value)) at++;
    else if (!word.startsWith("-")) operands.push(word);
  }
  return { options, operands };
}

/** A call whose `cwd` starts at the project's folder, if it is one of a known tool for the project's language. */
export function adopt(call: Call, project: Project, survey: Survey): Adopted | undefined {
  const { argv, cwd, env, source, rank } = call;
  if (!checkRoleOf(call) && !checkerOf(callOf(argv))) return undefined;
  const pathOf = (word: string): string => inFolder(cwd, word);
  const isFile = (word = ""): boolean => survey.has(inFolder(project.folder, pathOf(word)));
  // The program is a script of the project's, or an interpreter with one.
  const script = isFile(argv[0]) ? 0 : argv.findIndex((word, at) => at > 0 && !word.startsWith("-"));
  const isScript = isFile(argv[script]) && (script === 0 || !toolOf(lineOf(argv.slice(0, 1))));
  const head = isScript ? [pathOf(argv[script] ?? "")] : argv.slice(0, 1);
  const args = argv.slice(isScript ? script + 1 : 1);
  const launch = project.launch ?? ((words) => words);

  const tool = checkerOf(callOf(argv)) ?? toolOf(lineOf(launch([...head, ...args]) ?? []));
  if (!tool?.adopts || !tool.sources.test(project.sample)) return undefined;
  const isChecker = "start" in tool;
  const isWhole = isChecker ? tool.isWhole : tool.manifest !== undefined;
  if (isWhole && cwd !== ".") return undefined;
  const words = isChecker ? launch(tool.start.split(" ")) : launch(head);
  if (!words || (isChecker && !project.launch && !survey.onPath(words[0] ?? ""))) return undefined;
  // Where a manifest says what the project holds, the runner's own call covers all of it.
  const program =
    isWhole && !isChecker ? project.commands.find(({ run }) => toolOf(run) === tool)?.run : lineOf(words);
  if (!program) return undefined;

  const variables = Object.entries(env)
    .filter(([name]) => COMMON_VARIABLES.test(name) || tool.adopts?.variables?.test(name))
    .filter(([, value]) => value && !/\$|\.\./.test(value))
    .map(([name, value]) => `${name}=${shellQuote(value)}`);
  const { options, operands } = sift(args, tool.adopts, (word) => isChecker || isTestPath(`${word}/`));
  const paths = (isWhole ? [] : operands.length === 0 && cwd !== "." && !isScript ? ["."] : operands)
    .map((word) => pathOf(word) || ".")
    .filter((path) => !path.startsWith("..") && !posix.isAbsolute(path))
    // The work may have moved it.
    .filter((path) => survey.onDisk(inFolder(project.folder, path)))
    .filter((path) => survey.files.some((file) => isWithin(file, inFolder(project.folder, path))));
  const start = [...variables.sort(), program].join(" ");
  const isStill = toolOf([start, ...options].join(" ")) === tool;
  return isStill ? { tool, start, options, paths, source, rank } : undefined;
}
