import type { CommandCheck } from "../../../platform/config/checks/command.js";
import type { Config } from "../../../platform/config/config.js";
import type { Repository } from "../../../platform/git.js";
import type { LinesRun } from "../../../runners/runner.js";
import type { Change } from "../../change/change.js";

export interface PlannedCommand extends CommandCheck {
  name: string;
  /** The change can affect it. */
  applies: boolean;
  /** Credence found it, and the user did not write it. */
  detected: boolean;
  /** Set once the check has run, if only these files of its suite did. */
  ranFiles?: readonly string[];
  /** For one step of a command, the earlier steps that may build what it needs. They run first in a copy. */
  prelude?: readonly string[];
}

/** What it takes to run the project's commands, in the working folder or in a copy. */
export interface CommandContext {
  repository: Repository;
  change: Change;
  config: Config;
  commands: readonly PlannedCommand[];
  /** No failure is excused for being old or flaky. */
  strict: boolean;
  /** Every test runs, and not only those that reach the change. */
  all: boolean;
  fresh: boolean;
  /** Changes when the installed dependencies do. */
  stamp: unknown;
  /** Each run on the work adds what it ran of the changed files. */
  linesRun: LinesRun[];
  deadline: number;
  signal: AbortSignal;
  progress(line: string): void;
}
