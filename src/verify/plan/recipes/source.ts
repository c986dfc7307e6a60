export type Variables = Readonly<Record<string, string>>;

/** Some lines of shell that a project has written down. */
export interface Step {
  run: string;
  /** From the folder of the project that the file belongs to. */
  cwd?: string;
  env?: Variables;
}

/** What one file says. */
export interface Recipes {
  /** The steps that may check the project, the likeliest first. */
  steps: Step[];
  /** The steps that a call comes down to, if it calls this file's task runner. */
  follow?(argv: readonly string[]): Step[] | undefined;
}

/** One kind of file in which projects say how they are checked. To add one, list it in `sources/index.ts`. */
export interface Source {
  /** Matches its paths, from a project's folder. */
  files: RegExp;
  /** The text has Unix line ends. It may throw on a file that the task runner would refuse too. */
  read(text: string, path: string): Recipes;
}

/** Stands in a step for a value that only the task runner or the CI service knows. */
export const UNKNOWN = "$(unknown)";

const TEST_TASK = /^(tests?|unit|unit[-_:]?tests?|tests?[-_:](unit|all|ci))$/i;
const CHECK_TASK = /^(check|ci|verify|lint|style|types?|typing|type[-_]?check|cov|coverage)$/i;

/** Those of the names that promise a check, with tests first. */
export function checkTasks(names: readonly string[]): string[] {
  return [TEST_TASK, CHECK_TASK].flatMap((kind) => names.filter((name) => kind.test(name)));
}

/** The recipes of a task runner that is called as `program TASK...`. Alone, it runs `fallback`. */
export function namedTasks(program: RegExp, tasks: ReadonlyMap<string, Step[]>, fallback = ""): Recipes {
  const stepsOf = (names: readonly string[]): Step[] => names.flatMap((name) => tasks.get(name) ?? []);
  return {
    steps: stepsOf(checkTasks([...tasks.keys()])),
    follow([first = "", ...args]) {
      if (!program.test(first)) return undefined;
      const names = args.filter((word) => !/^-|=/.test(word));
      return stepsOf(names.length > 0 ? names : [fallback]);
    },
  };
}
