import type { ReportedTest, TestReport } from "../evidence/reports/report.js";

/** One folder of a project, as it stands in one tree. Paths start at that folder. */
export interface ProjectFolder {
  files: readonly string[];
  /** The texts of those of the files that exist, joined. */
  read(...paths: string[]): Promise<string>;
  installed(program: string): boolean;
}

/** The lines that check a project, by what they check. */
export type Commands = Partial<Record<"build" | "typecheck" | "lint" | "test", string>>;

/** A command that is about to run. */
export interface Launch {
  line: string;
  /** The line is one call of one program, so flags can be added at its end. */
  isDirect: boolean;
  /** The calls that it comes down to, each as words joined by spaces. They may be deep in a script. */
  calls: readonly string[];
  folder: string;
  env: NodeJS.ProcessEnv;
  /**
   * An empty folder for this run's reports. A file's name there starts with its runner's name and a dash.
   * Null when the user has named the command's own report, which must then be left as it is.
   */
  reports: string | null;
  /** The changed sources, as absolute paths, for `notLoaded`. */
  watched: readonly string[];
  /** The lines that changed in each of those, for `linesRun`. */
  changedLines?: Readonly<Record<string, readonly number[]>>;
  /** A folder outside the project for build output. It outlives the run, and scratch copies have another. */
  cache: string;
}

/**
 * What is taken over from a call in a project's CI or task file. The rest is dropped, since it may write
 * reports, update snapshots, watch or publish. Nothing that narrows the tests to a few belongs here.
 */
export interface Adoptable {
  /** Matches a whole word, or an option and its value with a space between. */
  words: RegExp;
  /** Matches the names of environment variables. */
  variables?: RegExp;
}

/** For each file, the first lines of the statements that ran, and 0 if it was loaded. Null if that is not known. */
export type LinesRun = ReadonlyMap<string, ReadonlySet<number> | null>;

/** Part of a suite. */
export interface Selection {
  /** From the command's folder. */
  files: readonly string[];
  /** If there are any, only these tests of the files are needed. */
  tests: readonly ReportedTest[];
  /** Tests that the project marks as slow may be left out. */
  quick: boolean;
  folder: string;
  /** The call with the paths that it names. */
  whole: string;
}

/** All that Credence knows of one test runner. To add one, write a file like these and list it in `index.ts`. */
export interface Runner {
  name: string;
  /** Matches a call: its words joined by spaces, without wrappers such as `npx`, or the program's folder. */
  command: RegExp;
  /** For a command that other programs share. */
  isCalled?(call: string, folder: string): boolean;
  /** Matches the files of the languages that it tests. */
  sources: RegExp;
  /** Matches the names of files that mark a project's folder. Without it, the language's projects ask `detect`. */
  manifest?: RegExp;
  /** Where no folder has the manifest, `detect` is asked about the root. */
  manifestIsOptional?: boolean;
  /** A project inside another is tested by itself, and not by the outer one's command. */
  nests?: boolean;
  /** How to check the project, if it uses this runner. */
  detect(project: ProjectFolder): Promise<Commands | null>;
  /** Without it, the project's own calls are passed over for what `detect` gives. */
  adopts?: Adoptable;

  /** Makes the command name each test and really run it. `env` holds only what is added. */
  prepare?(launch: Launch): { line?: string; env?: NodeJS.ProcessEnv };
  /** For every command in a scratch copy: what keeps it from the build output of the project itself. */
  inCopy?(cache: string): NodeJS.ProcessEnv;
  /** Given a direct call that names no paths, one that runs at least these files. Null if it cannot be done. */
  select?(call: string, files: readonly string[], selection: Selection): string | null;
  /** With this and `select`, only the tests that reach a change are run. */
  tests?: {
    /** Whether this call may take tests from the file. It counts only if it has a `declaration`. */
    isFile(path: string, call: string): boolean;
    /**
     * Where the runner's settings say that it looks for tests when a call names no path, and where it never does.
     * Both are globs. Only a runner that would run any file that it is given needs this.
     */
    scope?(call: string, folder: string): { paths: string[]; ignored: string[] };
    /** Matches once for each test in a file's text. It has the `g` flag. */
    declaration: RegExp;
    /** Where files can only run together, such as a package's, what they have in common. */
    unitOf?(path: string, folder: string): string;
    /**
     * Given a direct call that names no paths, one that runs no test, and whose output or report names the
     * test files that load these sources by the runner's own account. It may leave out the `known` ones.
     */
    related?(call: string, sources: readonly string[], known: readonly string[]): string;
  };
  /** The call, changed if need be so that it goes on after a failure. */
  keepGoing?(call: string): string;
  /** Matches its options that take no value, so that a path after one of them is known for a path. */
  switches?: RegExp;
  /** Flags that make it stop at the first failure. */
  bail?: string;
  /** Build output that it would wrongly trust after this file is written or deleted. */
  staleAfter?(path: string): string[];

  /** Matches a line that only this runner prints. */
  signature: RegExp;
  /** Reads output that has the signature, though it may be cut. With `folder`, it may look there for a test's file. */
  readOutput(lines: readonly string[], folder?: string): TestReport;
  /** Globs of the reports that it writes unasked. */
  reportFiles?: readonly string[];
  /** Reads one of those, or one of its files in `Launch.reports`. Null if the text is not such a report. */
  readReport?(text: string, path: string): TestReport | null;
  /** Why the run did not get to all its tests, where only its output says so and its reports do not. */
  stoppedEarly?(output: string): string | null;
  /** After a run, those of `launch.watched` that it did not compile or load. Null if that is not known. */
  notLoaded?(launch: Launch, output: string): Promise<string[] | null>;
  /** After a run, what ran of the functions around `launch.changedLines`. Without it, that takes a run in a copy. */
  linesRun?(launch: Launch): LinesRun;
  /** In place of `notLoaded`: a test loads only what it imports. */
  loadsByImport?: boolean;
  /** Compiles all of the project's code, where a run of some tests, or of all, may leave part of it out. */
  compileAll?: string;
  /** Matches lines of its output that explain no failure. */
  noise?: RegExp;
}
