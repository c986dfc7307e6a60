import { isFixturePath, isTestPath } from "../../../languages/paths.js";
import { shellQuote } from "../../../platform/process.js";
import {
  type Command,
  filesIn,
  isWithin,
  type Project,
  type Survey,
} from "../../../runners/projects/project.js";
import { type Adopted, toolOf } from "./adopt.js";

/** One check of a project. */
export interface Choice extends Command {
  /** What to try, in order, if it cannot run. */
  fallbacks?: Command[];
  /** It is one more of CI's steps, and is left out unless it can be made to pass at the base. */
  isExtra?: boolean;
}

const MAX_EXTRA_TESTS = 2;
const MAX_EXTRA_CHECKS = 4;

function distinct<Each extends Command>(commands: readonly Each[]): Each[] {
  return commands.filter(({ run }, index) => commands.findIndex((other) => other.run === run) === index);
}

/** Calls that differ only in their paths become one. Paths that hold few of the tests are one job's share, and go. */
function merged(calls: readonly Adopted[], project: Project, survey: Survey): (Adopted & Command)[] {
  const lineOf = ({ start, options }: Adopted): string => [start, ...options].join(" ");
  const firsts = calls.filter(
    (call, index) => calls.findIndex((other) => lineOf(other) === lineOf(call)) === index,
  );
  return firsts.map((call) => {
    const { tool } = call;
    const alike = calls.filter((other) => other.rank === call.rank && lineOf(other) === lineOf(call));
    let paths = alike.every((other) => other.paths.length > 0)
      ? [...new Set(alike.flatMap((other) => other.paths))]
      : [];
    if (!("kind" in tool) && paths.length > 0) {
      const tests = filesIn(survey, project.folder).filter(
        (path) => tool.sources.test(path) && isTestPath(path) && !isFixturePath(path),
      );
      const held = tests.filter((path) => paths.some((own) => isWithin(path, own)));
      // A list of files would not take in a test that the work adds.
      if (2 * held.length <= tests.length || paths.some((path) => tests.includes(path))) paths = [];
    }
    // A bare call says only which runner it is, and the guess knows how best to call that.
    const isBare = call.options.length + paths.length === 0 && !("kind" in tool);
    const guess =
      isBare && project.commands.find(({ run }) => run.startsWith(`${call.start} `) && toolOf(run) === tool);
    return {
      ...call,
      kind: "kind" in tool ? tool.kind : "test",
      run: guess ? guess.run : [lineOf(call), ...paths.map(shellQuote)].join(" "),
    };
  });
}

function commandOf({ kind, run, source }: Command): Command {
  return { kind, run, ...(source && { source }) };
}

/** A project's checks, from what its manifest gives, what its recipes call, and what its files suggest. */
export function chooseCommands(project: Project, calls: readonly Adopted[], survey: Survey): Choice[] {
  const switchesOff = ({ options }: Adopted): number =>
    Number(options.some((word) => word.startsWith("--no-")));
  const written = merged(calls, project, survey).sort(
    (a, b) => a.rank - b.rank || switchesOff(a) - switchesOff(b),
  );
  const tests = written.filter(({ kind }) => kind === "test");
  const own = project.commands.filter(({ kind }) => kind === "test");
  const declared = own.filter(({ isDeclared }) => isDeclared);
  const firsts = tests.filter(({ rank }, index) => rank !== tests[index - 1]?.rank);
  const [main, ...fallbacks] = distinct([...declared, ...firsts, ...own].map(commandOf));
  const variants =
    declared.length > 0
      ? []
      : tests.filter(({ rank }) => rank === tests[0]?.rank).slice(0, 1 + MAX_EXTRA_TESTS);

  const checkers = written
    .filter(
      ({ kind, tool, rank }) =>
        kind !== "test" && rank === written.find((other) => other.tool === tool)?.rank,
    )
    .filter(({ tool, options }) => {
      const isShown = [...variants, ...(variants.length > 0 ? [] : [{ options: [] }])].some(
        (test) => test.options.join() === options.join(),
      );
      return !("onlyCompiles" in tool && isShown);
    })
    .slice(0, MAX_EXTRA_CHECKS);
  const rest = project.commands.filter(
    ({ kind, run, isDeclared }) =>
      kind !== "test" && (isDeclared || !checkers.some(({ tool }) => tool === toolOf(run))),
  );
  return [
    ...rest,
    ...(main ? [{ ...main, fallbacks }] : []),
    ...[...variants.slice(1), ...checkers].map((command) => ({ ...commandOf(command), isExtra: true })),
  ];
}
