import { existsSync } from "node:fs";
import { lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, posix, resolve } from "node:path";
import { isWithin } from "../../plan/detect/project.js";
import type { Scratch, TrialResult } from "../oracle.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { type Copy, mayRunInCopy, withCopy } from "./copy.js";
import { describeCommand, readSmallFile } from "./describe.js";
import type { Run } from "./execute.js";
import { narrowed } from "./narrow.js";
import { countWith, outcomeOf, testsWith } from "./outcome.js";
import { RUNNERS } from "./runners.js";

const WORST_FIRST: readonly TrialResult["status"][] = [
  "failed",
  "broken",
  "timed-out",
  "inconclusive",
  "passed",
];
const DID_NOT_COMPILE =
  /\b(SyntaxError|IndentationError|error TS\d+|could not compile|COMPILATION ERROR|Compilation failed)\b/;
const DID_NOT_LOAD = /SyntaxError|ReferenceError|Cannot find (module|package)|does not provide an export/;

function statusOf(run: Run): TrialResult["status"] {
  if (run.kind === "timed-out") return "timed-out";
  const { status } = outcomeOf(run);
  if (status !== "failed") return status;
  if (run.shape.kind === "build") return "broken";
  if (countWith(run, "failed") === 0) {
    const saidNothing =
      run.shape.runners.length > 0 && !run.results?.incomplete && countWith(run, "passed") === 0;
    return saidNothing || DID_NOT_COMPILE.test(run.output) ? "broken" : "failed";
  }
  // A script of bare assertions fails as a whole file, and that is a real failure.
  const isReal = testsWith(run, "failed").some(
    ({ didNotLoad, message }) =>
      !didNotLoad || (/AssertionError/.test(message) && !DID_NOT_LOAD.test(message)),
  );
  return isReal || run.results?.unnamed.failed ? "failed" : "broken";
}

async function write(copy: Copy, path: string, content: string | null): Promise<void> {
  const target = resolve(copy.root, path);
  if (!target.startsWith(`${copy.root}/`)) throw new Error(`${path} is outside the project`);
  // A link may lead out of the copy, so it is replaced and never written through.
  if (content === null || (await lstat(target).catch(() => null))?.isSymbolicLink())
    await rm(target, { force: true });
  if (content !== null) {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content);
  }
  copy.touched();
  // Maven goes by times and keeps the classes of deleted sources.
  const module = /^(.*)\/src\/(?:main|test)\/.*$/.exec(target)?.[1];
  if (!module || !existsSync(join(module, "pom.xml"))) return;
  await Promise.all(
    ["classes", "test-classes", "maven-status"].map((name) =>
      rm(join(module, "target", name), { recursive: true, force: true }),
    ),
  );
}

/** The checks to run, each with those of the wanted files that are its own. */
function select(
  shop: CommandContext,
  root: string,
  wanted: readonly string[],
): { check: PlannedCommand; files: string[] }[] {
  const usable = shop.commands
    .filter(mayRunInCopy)
    .map((check) => ({ check, shape: describeCommand(check, root) }));
  const tests = usable.filter(({ shape }) => shape.kind === "test");
  const candidates = tests.length > 0 ? tests : usable.filter(({ shape }) => shape.kind === "other");
  const owners = candidates.flatMap(({ check, shape: { runners } }) => {
    const folder = posix.normalize(check.cwd ?? "").replace(/^\.$|\/$/, "");
    const own = wanted.filter(
      (file) =>
        isWithin(file, folder) &&
        (runners.length === 0 || runners.some((name) => RUNNERS[name].files.test(file))),
    );
    return own.length > 0
      ? [{ check, files: own.map((file) => posix.relative(`/${folder}`, `/${file}`)) }]
      : [];
  });
  return owners.length > 0
    ? owners
    : candidates.filter(({ check }) => check.applies).map(({ check }) => ({ check, files: [] }));
}

/** Lends a copy of one side to an oracle that tries things out. */
export function withScratch<T>(
  shop: CommandContext,
  side: "base" | "work",
  use: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  return withCopy(shop, side, (copy) =>
    use({
      root: copy.root,
      write: (path, content) => write(copy, path, content),
      async runTests({ only = [], stopAtFirstFailure: bail, timeoutMs, env } = {}) {
        const wanted = only.every(({ file }) => file) ? [...new Set(only.map(({ file }) => file ?? ""))] : [];
        const present = wanted.filter((file) => existsSync(join(copy.root, file)));
        const runs: Run[] = [];
        for (const { check, files } of select(shop, copy.root, present)) {
          const alone =
            bail &&
            present.length === 1 &&
            files.length === 1 &&
            readSmallFile(join(copy.root, present[0] ?? ""))?.includes("node:test");
          const run = await copy.run(check, {
            timeoutMs,
            env,
            rewrite: (shape) => narrowed(shape, { files, bail, alone }),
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
