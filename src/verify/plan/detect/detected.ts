import type { CommandCheck } from "../../../platform/config/checks/command.js";
import type { Command } from "../../../runners/projects/project.js";

/** How a check that nobody configured was found. */
export interface Origin {
  /** The file of the recipe that it comes from, if any. */
  source?: string;
  /** What to try, in order, if it cannot run. */
  fallbacks: Command[];
  /** It is left out unless it can be made to pass at the base. */
  isExtra: boolean;
  /** The family of languages that it checks. */
  family?: string;
  /** The command that installs what it needs. */
  setUp?: string;
}

export interface DetectedCheck extends CommandCheck {
  origin?: Origin;
}
