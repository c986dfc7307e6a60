import type { Spend } from "../../platform/budget.js";
import type { Check } from "../../platform/config/check.js";
import type { Config } from "../../platform/config/config.js";
import type { Database } from "../../platform/store/database.js";
import type { Proof } from "../../records/proof.js";
import type { CheckResult, CheckStatus, Finding, Shown, Tier, Unreached } from "../../records/verdict.js";
import type { Task } from "../../text/task.js";
import type { Change } from "../change/change.js";
import type { CommandContext } from "./command/context.js";

export interface TestCase {
  /** Stable between runs and between copies of the project. */
  id: string;
  name: string;
  file: string | null;
  status: "passed" | "failed" | "skipped" | "flaky";
  message: string;
  durationMs?: number | null;
  /** It stands for a whole file or package that failed to load. */
  didNotLoad?: boolean;
}

export interface TrialResult {
  /** `broken`: it did not compile or load, so the tests said nothing. */
  status: "passed" | "failed" | "broken" | "timed-out" | "inconclusive";
  tests: TestCase[];
  output: string;
  durationMs: number;
}

/** A disposable copy of the project, with its dependencies, in which imports resolve inside the copy. */
export interface Scratch {
  readonly root: string;
  /** Null deletes the file. Throws if the path leads out of the copy, also by a link. */
  write(path: string, content: string | null): Promise<void>;
  /** Runs the project's tests that the change can affect, narrowed to `only` where the runner allows. */
  runTests(options?: {
    only?: readonly { file: string | null; name?: string }[];
    stopAtFirstFailure?: boolean;
    timeoutMs?: number;
    /** Ends the run early, with no result. */
    stop?: AbortSignal;
    /** Added to the environment of the run. */
    env?: Readonly<Record<string, string>>;
  }): Promise<TrialResult>;
  /**
   * Runs a shell line that a stranger may have written, with the project's own programs first on PATH
   * and none of the user's keys. Nothing that runs in this copy afterwards gets them either.
   */
  runUntrusted(
    line: string,
    options: { timeoutMs: number; cwd?: string; env?: Readonly<Record<string, string>> },
  ): Promise<TrialResult & { exitCode: number | null }>;
}

export interface OracleContext {
  change: Change;
  config: Config;
  task: string | null;
  /** What the task asks. */
  request: Task;
  /** The agent's last words. Data, never a verdict. */
  message: string | null;
  db: Database;
  /** The run or conversation, and who did the work. */
  run: string | null;
  agent: string | null;
  /** From 1. */
  attempt: number;
  /** What the checks before this one gave. */
  checks: readonly CheckResult[];
  findings: readonly Finding[];
  /** Each test that the command checks ran on the work. */
  tests: readonly TestCase[];
  /** When time is up, in milliseconds since 1970. Infinity without a budget. */
  deadline: number;
  /** The end of the budget, where `deadline` is earlier so that a large change can still be read. */
  endsAt?: number;
  signal: AbortSignal;
  progress(line: string): void;
  /** For the command oracle. Others use `withScratch`. */
  commandContext?: CommandContext;
  /** Lends a copy of one side, and removes it afterwards. Throws if none can be made. */
  withScratch<T>(side: "base" | "work", use: (scratch: Scratch) => Promise<T>): Promise<T>;
}

/** What a finding is about. A task excuses the finding only by naming one of these, or its file. */
export interface Subject {
  /** The tests that were altered, or that an altered fixture or setting silences, as the source names them. */
  tests?: string[];
  /** Whole identifiers: the code that is gone with its test, what is mocked or left a stub, the rule that is suppressed. */
  identifiers?: string[];
  /** The expected values that went and those that came, without quotation marks. */
  oldValues?: string[];
  newValues?: string[];
  /** The test's own literals that stayed as they were, or those that a special case singles out. */
  inputs?: string[];
  /** Set only when the changed code that the test reaches differs in nothing but these literals. */
  replacedLiterals?: { before: string; after: string }[];
}

/** A finding as its oracle raises it, with no regard to the task. `verify/permission` decides whether it was asked for. */
export interface RaisedFinding extends Finding {
  subject?: Subject;
}

export interface OracleResult {
  status: CheckStatus;
  /** For a pass. Default 1. */
  score?: number;
  detail: string;
  findings: RaisedFinding[];
  timedOut?: boolean;
  selected?: CheckResult["selected"];
  /** What whoever accepts the work should know. */
  note?: string;
  /** Whether a pass is evidence that the work is right. A clean diff or a clean lint is not. */
  settles: boolean;
  /** What this check showed of the change. The verdict takes the strongest. */
  shown?: Shown;
  unreached?: Unreached[];
  /** A passing reviewer clears the open doubts. A person also overrules faults. */
  clears?: "doubts" | "all";
  /** The lines that matter for the next try, beyond the findings' own messages. */
  feedback?: string;
  tests?: TestCase[];
  proofs?: Proof[];
  spend?: Spend;
}

export interface Oracle<C extends Check = Check> {
  tier: Tier;
  /** The ladder treats a throw as inconclusive. */
  run(check: C, context: OracleContext): Promise<OracleResult>;
}
