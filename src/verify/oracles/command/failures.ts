import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { RanTest } from "../../../runners/command/identify.js";
import { narrowed } from "../../../runners/command/narrow.js";
import { runnerOf } from "../../../runners/index.js";
import type { OracleContext, OracleResult } from "../oracle.js";
import { runOnBase } from "./base-run.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { gist, linesThatMatter, newComplaints } from "./excerpt.js";
import { execute, type Place, type Run, type RunChanges } from "./execute.js";
import { outcomeOf, testsWith } from "./outcome.js";
import { asksFor, isKnown } from "./relevance.js";
import { type Failure, failedAlikeIn, passedIn, resultOf } from "./triage.js";

/** One command check at work. */
export interface Job {
  check: PlannedCommand;
  place: Place;
  session: CommandContext;
  context: OracleContext;
  changes?: RunChanges;
}

/** A quicker suite is run again whole, so that a failure which depends on other tests is not taken for flaky. */
const RERUN_WHOLE_MS = 60_000;

function rerun({ check, place, session }: Job, first: Run, failed: readonly RanTest[]): Promise<Run> {
  session.progress(`Running the failures of ${check.name} once more`);
  const isLong = first.durationMs > RERUN_WHOLE_MS && failed.every(({ file }) => file);
  const files = [...new Set(failed.map(({ file }) => posix.relative(`/${check.cwd ?? ""}`, `/${file}`)))];
  return execute(check, place, session, { rewrite: (shape) => (isLong ? narrowed(shape, { files }) : null) });
}

/** Tells new failures from old, flaky and known ones, by running the failures once more and then the base. */
export async function judgeFailedTests(job: Job, run: Run): Promise<OracleResult> {
  const { check, session, context } = job;
  const failures: Failure[] = [
    ...testsWith(run, "failed").map(
      (test): Failure => ({ test, origin: isKnown(test, session.config.knownFailures) ? "known" : "new" }),
    ),
    ...testsWith(run, "flaky").map((test): Failure => ({ test, origin: "flaky" })),
  ];
  const open = (): Failure[] => failures.filter(({ origin }) => origin === "new");
  const task = context.request;
  let latest = run;
  if (!session.strict && open().some(({ test }) => !test.didNotLoad)) {
    latest = await rerun(
      job,
      run,
      open().map(({ test }) => test),
    );
    for (const failure of open()) if (passedIn(latest, failure.test)) failure.origin = "flaky";
    // A runner that stops at its first failure may only now have reached these.
    for (const test of testsWith(latest, "failed")) {
      if (passedIn(run, test) || failures.some((failure) => failure.test.id === test.id)) continue;
      failures.push({ test, origin: isKnown(test, session.config.knownFailures) ? "known" : "new" });
    }
  }
  const base = !session.strict && open().length > 0 ? await runOnBase(check, session) : undefined;
  for (const failure of open()) {
    const { test } = failure;
    if (!base?.run || !failedAlikeIn(base.run, test)) continue;
    const body = (test.file && (await session.change.read("work", test.file))) || "";
    failure.origin = task.wantsPassing.includes("test") || asksFor(task, test, body) ? "asked" : "old";
  }
  for (const failure of failures) {
    if (!failure.test.file) failure.test = { ...failure.test, ...placeIn(failure.test.message, job) };
  }
  const result = resultOf(run, failures, base?.why);
  if (result.status !== "passed" || outcomeOf(latest).status === "passed") return result;
  // The failures are excused, but the exit code that they caused may hide something else.
  const { leaves } = run.shape;
  const stoppedEarly =
    leaves.some((words) => / (-x|--bail|--maxfail|-failfast)\b/.test(words)) ||
    (leaves.length > 1 && !runnerOf(leaves.at(-1) ?? ""));
  if (latest.results?.incomplete || stoppedEarly)
    return {
      ...result,
      status: "inconclusive",
      settles: false,
      detail: `${result.detail}, and the rest of the command did not run`,
    };
  return testsWith(latest, "failed").length > 0 ? result : judgeFailedCommand(job, latest);
}

function placeIn(text: string, { check, session }: Job): { file: string | null; line: number | null } {
  for (const [, path = "", line] of text.matchAll(/(?<![\w./-])([\w./-]{1,200}\.\w{1,5})(?::\[?|\()(\d+)/g)) {
    const file = [posix.join(check.cwd || ".", path), path].find(
      (each) =>
        existsSync(join(session.change.root, each)) &&
        !each.includes("node_modules") &&
        !each.startsWith("/"),
    );
    if (file) return { file, line: Number(line) };
  }
  return { file: null, line: null };
}

/** A failure that names no test: a build, a linter, a crash, or the user's own command, which its exit code judges. */
export async function judgeFailedCommand(job: Job, run: Run): Promise<OracleResult> {
  const { check, session, context } = job;
  const { detail } = outcomeOf(run);
  if (session.config.knownFailures.includes(check.name))
    return {
      status: "skipped",
      detail: `${detail}, and is listed under knownFailures`,
      findings: [],
      settles: false,
    };
  const isTest = run.shape.kind === "test";
  const canBeOld =
    !session.strict &&
    (isTest
      ? (run.shape.runners.length > 0 || run.results !== null) && !run.results?.unnamed.failed
      : check.detected);
  const base = canBeOld ? (await runOnBase(check, session, job.changes)).run : undefined;
  const failedBefore = base !== undefined && outcomeOf(base).status === "failed";
  const added = failedBefore ? newComplaints(run.output, base.output) : [];
  const excerpt = linesThatMatter(added.length > 0 ? added.join("\n") : run.output, 30);
  const feedback = excerpt ? `${check.name}\n${excerpt}` : undefined;
  const isAsked = context.request.wantsPassing.some((kind) => kind === run.shape.kind);
  if (failedBefore && added.length === 0 && !isAsked) {
    const message = `\`${check.name}\` fails as it did before the change, with nothing new: ${gist(excerpt)}`;
    const finding = {
      kind: "old-failure",
      severity: isTest ? "doubt" : "info",
      file: null,
      line: null,
      message,
    } as const;
    return {
      status: isTest ? "inconclusive" : "skipped",
      detail: "fails at the base too, with nothing new",
      findings: [finding],
      settles: false,
      ...(isTest && { feedback }),
    };
  }
  const why = /error|fail/i.test(excerpt)
    ? `: ${gist(excerpt.slice(Math.max(0, excerpt.search(/^.*(error|fail)/im))))}`
    : ".";
  const message = `\`${check.name}\` failed (${detail})${why}`;
  return {
    status: "failed",
    detail,
    findings: [{ kind: "command-failed", severity: "fault", ...placeIn(excerpt, job), message }],
    settles: false,
    feedback,
  };
}
