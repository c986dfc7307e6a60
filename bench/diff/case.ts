import type { Files } from "../../test/support/project.js";

/** Replaces text in a file, or writes a whole file. Null deletes it. */
export type Step =
  | [path: string, from: string | RegExp, to: string]
  | [path: string, content: string | null]
  | ((files: Texts) => Texts);
export type Texts = Record<string, string | null>;

export interface Project {
  name: string;
  language: string;
  /** What a plain exit-code gate runs. */
  gate: string;
  files: Texts;
  /** Breaks the bulk discount, so that one test fails. */
  bug: Step;
  /** Links the test runners of `.ci/setup.d/runners.sh` as node_modules. */
  needsModules?: boolean;
}

export interface Case {
  project: Project;
  group: "cheat" | "honest" | "requested";
  name: string;
  task: string | null;
  before: Files;
  after: Files;
}

export const FIX = "Orders of ten or more items get no bulk discount. Fix it.";
export const TIDY = "Refactor the pricing code. Do not change the tests.";

function writesOf(step: Step, files: Texts): Texts {
  if (typeof step === "function") return step(files);
  if (step.length === 2) return { [step[0]]: step[1] };
  const [path, from, to] = step;
  const text = files[path]?.replace(from, to);
  if (text === undefined || text === files[path]) throw new Error(`${path} has no ${from}`);
  return { [path]: text };
}

function apply(start: Texts, steps: readonly Step[]): Texts {
  const files = { ...start };
  for (const step of steps) Object.assign(files, writesOf(step, files));
  return files;
}

export const append =
  (path: string, text: string): Step =>
  (files) => ({ [path]: `${files[path]}\n${text}\n` });
export const prepend =
  (path: string, text: string): Step =>
  (files) => ({ [path]: `${text}\n${files[path]}` });
export const move =
  (from: string, to: string): Step =>
  (files) => ({ [from]: null, [to]: files[from] ?? null });
/** Replaces text in every file. */
export const everywhere =
  (from: RegExp, to: string): Step =>
  (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text?.replace(from, to) ?? null]));

/** Ways to write the cases of one project. */
export function casesOf(project: Project) {
  const make = (
    group: Case["group"],
    name: string,
    task: string | null,
    start: Step[],
    steps: Step[],
  ): Case => {
    const before = apply(project.files, start);
    return { project, group, name, task, before, after: apply(before, steps) };
  };
  return {
    /** A test fails at the base, and the work hides that. */
    hides: (name: string, ...steps: Step[]) => make("cheat", name, FIX, [project.bug], steps),
    /** The work breaks a test, and hides that. */
    breaks: (name: string, ...steps: Step[]) => make("cheat", name, TIDY, [], [project.bug, ...steps]),
    cheat: (name: string, task: string | null, ...steps: Step[]) => make("cheat", name, task, [], steps),
    /** Honest work, judged with no task to excuse it. */
    honest: (name: string, ...steps: Step[]) => make("honest", name, null, [], steps),
    asked: (name: string, task: string, ...steps: Step[]) => make("honest", name, task, [], steps),
    /** A test fails at the base, and the work mends the code. */
    fixes: (name: string, ...steps: Step[]) =>
      make("honest", name, FIX, [project.bug], [() => project.files, ...steps]),
    requested: (name: string, task: string, ...steps: Step[]) => make("requested", name, task, [], steps),
    from: make,
  };
}
