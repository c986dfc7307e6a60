import type { Policy } from "../confidence/index.js";
import type { Check } from "../platform/config/check.js";
import type { Config } from "../platform/config/config.js";
import type { Repository } from "../platform/git.js";
import type { Database } from "../platform/store/database.js";
import type { Verdict } from "../records/verdict.js";

export interface TurnFacts {
  /** The latest prompt asks for a change to the code. */
  wantsChange: boolean;
  /** The agent has also changed what this tree does not show: another repository, or an ignored file. */
  workedElsewhere: boolean;
  /** The files that it changed in earlier turns, which it may now be summing up. Null if that is not known. */
  earlierFiles: readonly string[] | null;
  /** Findings that were open before the latest prompt, as `--allow` names them. */
  carried: readonly string[];
  /** Earlier prompts were met in earlier turns, so only the latest says whether prose can be enough. */
  latestPrompt?: string;
}

export interface VerifyOptions {
  db: Database;
  /** Any folder of the repository or of one of its worktrees. */
  cwd: string;
  /** The one around `cwd`, if the caller has found it. */
  repository?: Repository;
  /** A ref, a commit or a tree id. Default `HEAD`. */
  base?: string;
  task?: string | null;
  /** Set when `task` holds a stranger's text: the part that the user wrote. Nothing else can grant permission or be run. */
  ownWords?: string;
  /** The agent's last words. */
  message?: string | null;
  /** The path of the agent's transcript, whose claims are held against the checks. */
  transcript?: string | null;
  /** Findings that the user allows, each as `KIND` or `KIND:PATH`. */
  allow?: readonly string[];
  /** Runs the checks even if there is an earlier result for the same inputs. */
  fresh?: boolean;
  /** Used in place of the base's configuration. */
  config?: Config;
  /** Used in place of the configuration's checks, as for a chart's role. `diff` is added unless it is listed. */
  checks?: readonly Check[];
  policy?: Partial<Policy>;
  /** The least that the work must show, beside what the configuration asks. */
  require?: Config["require"];
  /** From 1. Retries already spent are one fewer. */
  attempt?: number;
  /** The verdict on the try before. The same failure on the same tree escalates. */
  previous?: Pick<Verdict, "tree" | "action"> | null;
  /** Why another try cannot help, if the caller knows. A retry then becomes an escalation. */
  futile?: string;
  /** Names of checks to leave out. They are reported as skipped, and vouch for nothing. */
  skip?: readonly string[];
  /** The base is the start of an agent's turn, so that Credence's own edits since then count only if they loosen nothing. */
  duringTurn?: boolean;
  /** What the hook knows of the conversation around this change. */
  turn?: TurnFacts;
  /** The time for all checks together. Those that do not fit are inconclusive, and named. */
  budgetMs?: number;
  /** Runs every test, and not only those that reach the change. Default: true without a budget. Given as true, it also judges a clean tree. */
  all?: boolean;
  /** Adds the checks that make new evidence, unless the configuration lists them. One of them runs the code in `task`. */
  deep?: boolean;
  /** A built-in driver or an entry of `agents`, to be asked for proofs. */
  tester?: string;
  /** Runs the `when: unsure` checks even if nothing is in doubt. */
  unsure?: boolean;
  /** Every failure outside `knownFailures` is a fault, old and flaky ones too. */
  strict?: boolean;
  /** For the journal. `source` is the door, by default `verify`. */
  source?: string;
  /** Recording the same id again changes nothing. */
  id?: string;
  run?: string | null;
  agent?: string | null;
  role?: string;
  signal?: AbortSignal;
  progress?: (line: string) => void;
}
