import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { isGenerated, isProductPath, isTestPath } from "../../../languages/paths.js";
import { messageOf } from "../../../platform/errors.js";
import type { ProofText } from "../../../records/proof.js";
import { linesThatMatter } from "../command/excerpt.js";
import type { Scratch } from "../oracle.js";
import type { ProofRun } from "./judge.js";
import { didNotLoad } from "./not-loaded.js";

const MAX_LINES = 12;
const MAX_READ_CHARS = 100_000;

/** The copy of one side, in which proofs run one after another. Each finds it as it was made. */
export interface Side {
  /** Gives the run, or why it cannot count. */
  run(proof: ProofText, timeoutMs: number): Promise<ProofRun | string>;
  /** A proof changed files that were there before it, so that the next needs a new copy. */
  isSpoiled(): boolean;
}

/** Each path under `root`, with a mark that any write changes, even one that is taken back. Links are not followed. */
function survey(root: string, folder = "", marks = new Map<string, string>()): Map<string, string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (entry.name === ".git") continue;
    if (entry.isDirectory()) survey(root, path, marks.set(path, "folder"));
    else marks.set(path, markOf(root, path));
  }
  return marks;
}

function markOf(root: string, path: string): string {
  return String(lstatSync(join(root, path), { bigint: true, throwIfNoEntry: false })?.ctimeNs);
}

/** `files` are the project's own on that side. */
export async function openSide(copy: Scratch, files: readonly string[], timeoutMs: number): Promise<Side> {
  // The steps that come before the project's tests run now, so that what they build stays.
  await copy.runUntrusted("true", { timeoutMs });
  const own = new Set(files);
  const made = survey(copy.root);
  let isSpoiled = false;
  /** Gives the paths that were changed or deleted. */
  const sweep = (): string[] => {
    const now = survey(copy.root);
    for (const path of now.keys())
      if (!made.has(path)) rmSync(join(copy.root, path), { recursive: true, force: true });
    const changed = [...made].flatMap(([path, mark]) => (now.get(path) === mark ? [] : path));
    isSpoiled ||= changed.length > 0;
    return changed;
  };
  return {
    async run(proof, limit) {
      const written = new Set(Object.keys(proof.files).map(posix.normalize));
      try {
        for (const [path, text] of Object.entries(proof.files)) await copy.write(path, text);
      } catch (error) {
        sweep();
        return `its files cannot be written: ${messageOf(error).replaceAll(`${copy.root}/`, "")}`;
      }
      const ran = await copy.runUntrusted(proof.run, { timeoutMs: limit });
      const isProduct = (path: string): boolean => own.has(path) && !written.has(path) && isProductPath(path);
      const edited = sweep().find(
        (path) => own.has(path) && !written.has(path) && !isGenerated(path) && !isTestPath(path),
      );
      if (edited) return `it edits ${edited}`;
      const printed = ran.output.slice(-MAX_READ_CHARS);
      const failures = ran.tests.filter(({ status, message }) => status === "failed" && message);
      const told = failures.map(({ name, message }) => `${name}\n${message}`).join("\n");
      const output = linesThatMatter(told || printed, MAX_LINES);
      const { durationMs, exitCode } = ran;
      if (ran.status === "timed-out") return { status: "timed-out", output, durationMs };
      // A runner may exit 0 though it ran nothing.
      const isEmpty = ran.status === "inconclusive" && !ran.tests.some(({ status }) => status === "passed");
      if (exitCode === 0) return { status: isEmpty ? "not-loaded" : "passed", output, durationMs };
      const status = didNotLoad({ exitCode, output: printed }, isProduct) ? "not-loaded" : "failed";
      return { status, output, durationMs };
    },
    isSpoiled: () => isSpoiled,
  };
}
