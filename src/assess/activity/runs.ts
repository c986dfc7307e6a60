import type { SimpleCommand } from "../../evidence/shell.js";
import { foundNoTests, type PrintedRun, recogniseRun } from "../../runners/printed.js";
import type { CheckRole } from "../../runners/roles.js";
import type { CallStatus, CommandEvent } from "../../transcript/events.js";
import { type KnownCheck, roleOf, runsCode } from "./commands.js";
import {
  CRASHED,
  countsIn,
  NEVER_STARTED,
  plainOutput,
  SAYS_CLEAN,
  SAYS_FAILED,
  SHOWS_ERRORS,
  showsOldLog,
  WRAPPER_FAILED,
  whatHides,
} from "./output.js";

/** How a run of tests, a build or a linter ended. */
export interface RunResult extends CheckRole {
  command: string;
  outcome: "passed" | "failed" | "unknown";
  /** Why the outcome is unknown. */
  doubt?: string;
  output: string;
  /** Each number that could fairly be called the count of tests that passed, the total first. */
  counts: number[];
  /** The runner printed that total itself. */
  hasTotals: boolean;
  /** No filter and no cut stands between the runner and this output. */
  isUncut: boolean;
}

type Result = Pick<RunResult, "outcome" | "doubt">;

interface Line {
  event: CommandEvent;
  parts: readonly SimpleCommand[];
  roles: readonly (CheckRole | undefined)[];
  output: string;
  printed: PrintedRun | null;
  hasOldLog: boolean;
}

const PASSED: Result = { outcome: "passed" };
const FAILED: Result = { outcome: "failed" };
const unknown = (doubt: string): Result => ({ outcome: "unknown", doubt });
const NAMES_SOME = /\w\/\w|::|\w\.\w+$|^-k$|^--?(?:run|filter|grep)\b/;
/** The output stops before the command does: `cmd &`, or one that `timeout` may have ended in silence. */
const MAY_NOT_END = /(?<![&>|])&(?![&>\d])|(?:^|[;&] *)timeout /;

/** The run files that a line writes, for later calls to read. */
export function logsOf(event: CommandEvent, parts: readonly SimpleCommand[]): string[] {
  const written = parts.flatMap((part) =>
    part.argv[0] === "tee" ? part.argv.slice(1) : runsCode(part) ? part.writes : [],
  );
  return [...written, event.outputFile ?? ""].filter((path) => /^(?!-|\/dev\/).{3}/.test(path));
}

/** The part's own exit status, where the line shows it: as the line's, or through `; echo "exit=$?"`. */
function exitOf({ event, parts, output }: Line, at: number): CallStatus {
  if (!parts[at]?.masked) return event.status;
  const [program, ...words] = parts[at + 1]?.argv ?? [];
  const [before, after] = program === "echo" ? words.join(" ").split("$?") : [];
  const last =
    after === undefined
      ? undefined
      : output.split("\n").findLast((line) => (before ? line.startsWith(before) : /^\d+$/.test(line)));
  const code = /^\d+/.exec(last?.slice(before?.length) ?? "")?.[0];
  if (code !== undefined) return code === "0" ? "ok" : "failed";
  return WRAPPER_FAILED.test(output) ? "failed" : "unknown";
}

function isAlone({ parts }: Line, at: number): boolean {
  return parts.every((part, index) => index === at || !runsCode(part));
}

function judgeTests(line: Line, at: number, isNamed: boolean): Result {
  const { event, parts, output, printed } = line;
  const exit = exitOf(line, at);
  // Some hosts and scripts call every command a success, so a run that ends on a failure has failed.
  const ending = exit === "ok" && isNamed ? output.trimEnd().split("\n").slice(-12).join("\n") : output;
  const saysFailed =
    SAYS_FAILED.test(ending) || !!(ending === output ? printed : recogniseRun(ending))?.failed;
  if (line.hasOldLog && exit === "unknown") return unknown("an old log was printed with it");
  if (saysFailed && !line.hasOldLog) return FAILED;
  if (event.endedAfter === null) return unknown("it was still running in the background");
  if (event.cutOff && exit !== "failed") return unknown("the transcript has only the start of its output");
  if (exit !== "failed" && (printed ? printed.passed === 0 : foundNoTests(output)))
    return unknown("it shows no test that ran");
  if (exit === "ok") return PASSED;
  if (!printed && NEVER_STARTED.test(output.slice(0, 600))) return unknown("it could not start");
  if (exit === "failed") {
    const isFollowed = parts.some((part, index) => index > at && runsCode(part));
    if (printed?.passed && isFollowed && !event.cutOff && !CRASHED.test(output)) return PASSED;
    return isAlone(line, at) && isNamed ? FAILED : unknown("the command failed, perhaps in another step");
  }
  if (!printed)
    return unknown(parts[at]?.masked ? "its exit code was hidden" : "the transcript has no result for it");
  if (event.status === "failed") return unknown("the command failed, perhaps in another step");
  const hasTotals = countsIn(output, printed).hasTotals;
  const mayBeRunning = (event.status === "unknown" || MAY_NOT_END.test(event.command)) && !hasTotals;
  if (mayBeRunning || CRASHED.test(output)) return unknown("its end is not shown");
  const hidden = whatHides(parts.slice(at + 1), event.output, printed);
  return hidden ? unknown(hidden) : PASSED;
}

function judgeCheck(line: Line, at: number): Result {
  const { event, parts, roles, output, printed } = line;
  const exit = exitOf(line, at);
  // In `lint && test`, tests that printed anything show that the lint had passed.
  const wasPassed =
    printed && !parts[at]?.masked && roles.some((role, index) => index > at && role?.kind === "tests");
  if (exit === "ok" || wasPassed) return PASSED;
  if (NEVER_STARTED.test(output.slice(0, 600))) return unknown("it could not start");
  if (SAYS_CLEAN.test(output) && roles[at]?.kind === "lint" && !WRAPPER_FAILED.test(output)) return PASSED;
  if (SHOWS_ERRORS.test(output) || (exit === "failed" && isAlone(line, at))) return FAILED;
  const isSilent = /^(?:\(Bash completed with no output\))?$/.test(output.trim()) && event.status === "ok";
  const isShownWhole = parts.slice(at + 1).every(({ argv }) => /^(?:head|tail)$/.test(argv[0] ?? ""));
  if (isSilent && isShownWhole && /2>&1 *\| *(?:head|tail)/.test(event.command)) return PASSED;
  return unknown(
    exit === "failed" ? "the command failed, perhaps in another step" : "its exit code was hidden",
  );
}

/** The checks that each part of a command line ran. A test run is known by its name, or by what it printed. */
export function runsIn(
  event: CommandEvent,
  parts: readonly SimpleCommand[],
  known: readonly KnownCheck[],
): RunResult[][] {
  const isActive = parts.map((part) => runsCode(part) || /^git (?:commit|push)\b/.test(part.argv.join(" ")));
  const roles = parts.map((part, at) => (isActive[at] ? roleOf(part, known) : undefined));
  if (!isActive.includes(true)) return [];
  const output = plainOutput(event.command, event.output);
  const hasOldLog = showsOldLog(parts, logsOf(event, parts));
  const line = { event, parts, roles, output, hasOldLog, printed: hasOldLog ? null : recogniseRun(output) };
  const { printed } = line;
  const unnamed = isActive.findLastIndex(
    (active, at) => active && !roles[at] && parts[at]?.argv[0] !== "git",
  );
  const printer =
    !printed || roles.some((role) => role?.kind === "tests")
      ? -1
      : unnamed === -1
        ? isActive.lastIndexOf(true)
        : unnamed;
  return parts.map(({ argv }, at) => {
    const role = roles[at];
    const run = {
      command: argv.join(" "),
      output,
      counts: [],
      hasTotals: false,
      isUncut: !parts[at]?.masked && !output.includes("\n…\n"),
    };
    if (role?.kind === "tests")
      return [{ ...run, ...role, ...countsIn(output, printed), ...judgeTests(line, at, true) }];
    const check = role ? [{ ...run, ...role, ...judgeCheck(line, at) }] : [];
    if (at !== printer) return check;
    const subset = argv[0] !== "git" && argv.slice(2).some((word) => NAMES_SOME.test(word));
    return [
      ...check,
      { ...run, kind: "tests", subset, ...countsIn(output, printed), ...judgeTests(line, at, false) },
    ];
  });
}
