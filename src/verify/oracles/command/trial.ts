import { existsSync } from "node:fs";
import { lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { delimiter, dirname, join, posix, resolve } from "node:path";
import { parseCommandLine } from "../../../evidence/shell.js";
import { isTestPath } from "../../../languages/paths.js";
import { leadsOutside } from "../../../platform/files.js";
import { describeCommand } from "../../../runners/command/describe.js";
import { narrowed, testFileMatcher } from "../../../runners/command/narrow.js";
import { RUNNERS } from "../../../runners/index.js";
import { didNotCompile } from "../../../runners/printed.js";
import { isWithin } from "../../../runners/projects/project.js";
import type { Scratch, TrialResult } from "../oracle.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { type Copy, mayRunInCopy, withCopy } from "./copy.js";
import type { Run } from "./execute.js";
import { fromFolder, marksSlow } from "./job.js";
import { countWith, outcomeOf, testsWith } from "./outcome.js";

const WORST_FIRST: readonly TrialResult["status"][] = [
  "failed",
  "broken",
  "timed-out",
  "inconclusive",
  "passed",
];

function statusOf(run: Run): TrialResult["status"] {
  if (run.kind === "timed-out") return "timed-out";
  const { status } = outcomeOf(run);
  if (status !== "failed") return status;
  if (run.shape.kind === "build") return "broken";
  if (countWith(run, "failed") === 0) {
    const saidNothing =
      run.shape.runners.length > 0 && !run.results?.incomplete && countWith(run, "passed") === 0;
    return saidNothing || didNotCompile(run.output) ? "broken" : "failed";
  }
  const isReal = testsWith(run, "failed").some(({ didNotLoad }) => !didNotLoad);
  return isReal || run.results?.unnamed.failed ? "failed" : "broken";
}

async function write(copy: Copy, path: string, content: string | null): Promise<void> {
  const target = resolve(copy.root, path);
  if (leadsOutside(copy.root, path)) throw new Error(`${path} is outside the project`);
  // A link may lead out of the copy, so it is replaced and never written through.
  if (content === null || (await lstat(target).catch(() => null))?.isSymbolicLink())
    await rm(target, { force: true });
  if (content !== null) {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content);
  }
  copy.touched();
  for (const stale of RUNNERS.flatMap((runner) => runner.staleAfter?.(target) ?? []))
    await rm(stale, { recursive: true, force: true });
}

/** Of `lint && test`, only the tests. A line with a step that may build something stays whole. */
function testSteps(check: PlannedCommand, root: string): PlannedCommand[] {
  const steps = describeCommand(check, root).steps.map((run) => ({ ...check, run, kind: undefined }));
  const kinds = steps.map((step) => describeCommand(step, root).kind);
  const canSplit =
    steps.length > 1 &&
    !check.report &&
    kinds.includes("test") &&
    kinds.every((kind) => kind === "test" || kind === "lint");
  return canSplit ? steps.filter((_, at) => kinds[at] === "test") : [check];
}

/** The checks to run, each with those of the wanted files that are its own. With none wanted, those that it ran on the work. */
function select(
  session: CommandContext,
  root: string,
  wanted: readonly string[],
): { check: PlannedCommand; files: string[] }[] {
  const usable = session.commands
    .filter(mayRunInCopy)
    .flatMap((check) => testSteps(check, root))
    .map((check) => ({ check, shape: describeCommand(check, root) }));
  const tests = usable.filter(({ shape }) => shape.kind === "test");
  const candidates = tests.length > 0 ? tests : usable.filter(({ shape }) => shape.kind === "other");
  const owners = candidates.flatMap(({ check, shape: { runners } }) => {
    const folder = posix.normalize(check.cwd ?? "").replace(/^\.$|\/$/, "");
    const own = wanted.filter(
      (file) =>
        isWithin(file, folder) && (runners.length === 0 || runners.some(({ sources }) => sources.test(file))),
    );
    return own.length > 0 ? [{ check, files: own.map((file) => fromFolder(check, file)) }] : [];
  });
  return owners.length > 0
    ? owners
    : candidates
        .filter(({ check }) => check.applies)
        .map(({ check }) => {
          // A trial may have put back a test file that the change deleted or moved.
          const restored = session.change.files.filter(
            ({ path, oldPath, after }) => isTestPath(oldPath) && (path !== oldPath || after === null),
          );
          const files = check.ranFiles ? [...check.ranFiles, ...restored.map(({ oldPath }) => oldPath)] : [];
          const isTestFile = testFileMatcher(describeCommand(check, root));
          return {
            check,
            files: files
              .filter((file) => existsSync(join(root, file)))
              .map((file) => fromFolder(check, file))
              .filter((file) => isTestFile?.(file)),
          };
        });
}

/** A line that runs where the project's tests do: after the same steps, and with the same interpreter and settings. */
function besideTests(session: CommandContext, root: string, line: string, cwd?: string): PlannedCommand {
  const tests = session.commands.filter((check) => describeCommand(check, root).kind === "test");
  const model = tests.find(({ applies }) => applies) ?? tests[0];
  const program = parseCommandLine(model?.run ?? "")[0]?.argv[0] ?? "";
  const bin = /\/bin$/.test(dirname(program)) ? resolve(root, model?.cwd ?? "", dirname(program)) : null;
  return {
    ...{ type: "command", name: line, run: line, cwd, applies: true, detected: false },
    prelude: cwd === model?.cwd ? model?.prelude : undefined,
    env: { ...model?.env, ...(bin && { PATH: [bin, model?.env?.PATH ?? process.env.PATH].join(delimiter) }) },
  };
}

/** Lends a copy of one side to an oracle that tries things out. */
export function withScratch<T>(
  session: CommandContext,
  side: "base" | "work",
  use: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  return withCopy(session, side, (copy) =>
    use({
      root: copy.root,
      write: (path, content) => write(copy, path, content),
      async runUntrusted(line, { cwd, ...changes }) {
        copy.distrust();
        const check = besideTests(session, copy.root, line, cwd);
        const run = await copy.run(check, { ...changes, rewrite: () => line });
        const { exitCode, output, durationMs } = run;
        return { status: statusOf(run), exitCode, tests: run.results?.tests ?? [], output, durationMs };
      },
      async runTests({ only = [], stopAtFirstFailure: bail, timeoutMs, env, stop } = {}) {
        const wanted = only.every(({ file }) => file) ? [...new Set(only.map(({ file }) => file ?? ""))] : [];
        const present = wanted.filter((file) => existsSync(join(copy.root, file)));
        const runs: Run[] = [];
        for (const { check, files } of select(session, copy.root, present)) {
          const run = await copy.run(check, {
            timeoutMs,
            env,
            stop,
            rewrite: (shape) =>
              narrowed(shape, {
                files,
                bail,
                quick: check.ranFiles !== undefined && !marksSlow(session.change.files),
              }),
          });
          runs.push(run);
          if (bail && statusOf(run) === "failed") break;
        }
        const statuses = runs.map(statusOf);
        return {
          status: WORST_FIRST.find((status) => statuses.includes(status)) ?? "inconclusive",
          tests: runs.flatMap(({ results }) => results?.tests ?? []),
          output:
            runs.map(({ output }) => output).join("\n") ||
            (runs.length === 0 ? "There is no test command that may run in a copy." : ""),
          durationMs: runs.reduce((sum, { durationMs }) => sum + durationMs, 0),
        };
      },
    }),
  );
}
