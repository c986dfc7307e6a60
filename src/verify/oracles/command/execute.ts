import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { type ProcessResult, runShell } from "../../../platform/process.js";
import { buildCache } from "../../../platform/scratch.js";
import { temporaryFolder } from "../../../platform/temporary.js";
import { collectReport } from "../../../runners/command/collect.js";
import { type CommandShape, describeCommand } from "../../../runners/command/describe.js";
import { identify, plainText, type Results } from "../../../runners/command/identify.js";
import { prepareLaunch } from "../../../runners/command/launch.js";
import { keepingGoing } from "../../../runners/command/narrow.js";
import type { LinesRun } from "../../../runners/runner.js";
import type { CommandContext } from "./context.js";
import { withResource } from "./resource.js";

const DEFAULT_TIMEOUT_MS = 10 * 60_000;

/** The working folder, or a copy. */
export interface Place {
  root: string;
  env: NodeJS.ProcessEnv;
  /** A copy's folder for build output. */
  cache?: string;
  /** It holds code that a stranger may have written, so that no command there gets the user's keys. */
  untrusted?: boolean;
}

/** For a runner that is stopped at its share of the budget. Killed sooner, it would take its failures with it. */
const REPORT_MS = 5000;

/** One run of one command. */
export interface Run extends Pick<ProcessResult, "kind" | "exitCode" | "signal" | "durationMs"> {
  shape: CommandShape;
  /** Both streams as they came, without colours, and with paths from the root. */
  output: string;
  results: Results | null;
  /** Those of the watched files that it did not compile or load, if its runner can tell. */
  notLoaded?: string[];
  linesRun?: LinesRun;
  timeoutMs: number;
  /** It was stopped at a limit that the budget set, and not the check. */
  outOfBudget: boolean;
}

export interface RunChanges {
  /** Gives the line to run in place of the check's own. */
  rewrite?(shape: CommandShape): string | null;
  timeoutMs?: number;
  /** Source files, from the root, with their changed lines. It finds out what is loaded and run of them. */
  watch?: ReadonlyMap<string, readonly number[]>;
  /** Ends the run early, with no result. */
  stop?: AbortSignal;
  /** Its share of the budget. */
  limitMs?: number;
  env?: Readonly<Record<string, string>>;
}

/** Runs a command check once, and reads what it says of its tests. */
export function execute(
  check: CommandCheck,
  place: Place,
  session: Pick<CommandContext, "signal" | "deadline" | "progress">,
  changes: RunChanges = {},
): Promise<Run> {
  return withResource(check.resource, session, async () => {
    const { root } = place;
    const folder = resolve(root, check.cwd ?? "");
    const shape = describeCommand(check, root);
    const own = changes.timeoutMs ?? check.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const timeoutMs = Math.max(1, Math.min(own, changes.limitMs ?? own, session.deadline - Date.now()));
    const { path: probes, remove } = temporaryFolder("credence-report");
    try {
      const startedAt = statSync(probes).ctimeMs;
      const watch = [...(changes.watch ?? [])].map(([path, lines]) => [join(root, path), lines] as const);
      const asked = {
        line: changes.rewrite?.(shape) ?? keepingGoing(shape) ?? shape.line,
        folder,
        env: { ...place.env, ...check.env, ...changes.env },
        reports: check.report ? null : probes,
        watched: watch.map(([path]) => path),
        changedLines: Object.fromEntries(watch),
        cache: place.cache ?? buildCache(root),
      };
      const launch = prepareLaunch(shape, asked, { ...place, isCopy: place.cache !== undefined });
      const { line, env } = launch;
      const hasTimeToReport =
        changes.limitMs === timeoutMs && session.deadline - Date.now() > timeoutMs + REPORT_MS;
      const limits = {
        timeoutMs,
        graceMs: hasTimeToReport ? REPORT_MS : undefined,
        maxOutputBytes: 32 * 1024 * 1024,
        signal: AbortSignal.any([session.signal, changes.stop ?? session.signal]),
      };
      // A runner that is interrupted still reports what it ran, if the shell waits for it.
      const [trap, stopSignal] =
        shape.direct && shape.runners.length > 0 ? ["trap : INT; ", "SIGINT" as const] : [""];
      const ended = await runShell(`exec 2>&1; ${trap}${line}`, { cwd: folder, env, stopSignal, ...limits });
      session.signal.throwIfAborted();
      const { kind, exitCode, signal, durationMs } = ended;
      const printed = stripVTControlCharacters(ended.stdout + ended.stderr);
      const sources = { shape, folder, declared: check.report, probes, startedAt, output: printed };
      const report = kind === "exited" || stopSignal ? await collectReport(sources) : null;
      // What the interruption itself broke is no failure.
      if (report && kind !== "exited")
        report.tests = report.tests.filter(
          ({ didNotLoad, message }) => !didNotLoad && !/interrupt|SIGINT|cancel/i.test(message),
        );
      const [runner, another] = asked.watched.length > 0 ? shape.runners : [];
      const missed = another ? null : await runner?.notLoaded?.(launch, printed);
      const lines = another ? undefined : runner?.linesRun?.(launch);
      const read = {
        linesRun: new Map(watch.map(([path]) => [relative(root, path), lines?.get(path) ?? null])),
        notLoaded: missed?.map((path) => relative(root, path)),
        output: plainText(printed, root),
        results: report && identify(report, root, folder),
      };
      return {
        kind,
        exitCode,
        signal,
        durationMs,
        shape,
        ...read,
        timeoutMs,
        outOfBudget: kind === "timed-out" && timeoutMs < own,
      };
    } finally {
      await remove();
    }
  });
}
