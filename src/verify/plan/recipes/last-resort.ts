// For a repository in which no runner finds tests.
import { programOf } from "../../../evidence/shell.js";
import { pause } from "../../../platform/pause.js";
import { type Command, inFolder, type Survey } from "../../../runners/projects/project.js";
import { checkRoleOf } from "../../../runners/roles.js";
import { lineOf } from "./data.js";
import type { PlainCommand } from "./plain-commands.js";
import type { Cookbook } from "./read-recipes.js";
import { UNKNOWN } from "./source.js";
import { make } from "./sources/make.js";
import { testScript } from "./sources/test-script.js";

/** Programs that only look, or that help to build. */
const HARMLESS = /^(:|\[|cat|cmp|diff|echo|exit|false|grep|mkdir|printf|set|sleep|test|true|ar|ranlib)$/;
/** These install what they need before they test. */
const INSTALLS = /^(tox|nox|setup\.py)$/;

function onlyChecks(command: PlainCommand, survey: Survey): boolean {
  const { argv, cwd } = command;
  const [program = ":", operand = ""] = argv;
  if (argv.some((word) => INSTALLS.test(programOf(word)))) return false;
  if (HARMLESS.test(program)) return true;
  if (checkRoleOf(command)) return true;
  if (program === "rm")
    return argv
      .slice(1)
      .every((word) => word === "-f" || (/^\w[\w./-]*$/.test(word) && !survey.has(inFolder(cwd, word))));
  // A program that the recipe has just built, or an interpreter with a test file.
  const isBuilt = /^[\w.][^$]*\//.test(program) && !survey.has(inFolder(cwd, program));
  return isBuilt || (/(^|[/_.-])(test|spec|check)/.test(operand) && survey.has(inFolder(cwd, operand)));
}

/** Make's `test` or `check` and the project's test scripts, where all that they do is to check; then other runners' calls. */
export async function lastResort({ calls, expand }: Cookbook, survey: Survey): Promise<Command[]> {
  const makefile = survey.files.find((path) => make.files.test(path));
  const whole = [
    ...(makefile
      ? ["test", "tests", "check"].map((task) => ({ run: `make ${task}`, source: makefile }))
      : []),
    ...[...new Set(calls.map(({ source }) => source))]
      .filter((path) => testScript.files.test(path))
      .map((source) => ({ run: lineOf([`./${source}`]), source })),
  ];
  const found: Command[] = [];
  for (const { run, source } of whole) {
    const commands = await expand(run);
    if (commands.length > 0 && commands.every((command) => onlyChecks(command, survey)))
      found.push({ kind: "test", run, source });
  }
  for (const call of calls) {
    await pause();
    const { argv, cwd, source } = call;
    const role = checkRoleOf(call);
    const words = argv.filter((word) => !word.startsWith("-"));
    const isPlain = cwd === "." && !argv.join().includes(UNKNOWN) && onlyChecks(call, survey);
    if (role?.kind === "tests" && !role.subset && isPlain && survey.onPath(argv[0] ?? ""))
      found.push({ kind: "test", run: lineOf(words), source });
  }
  return found;
}
