// Whether a patch breaks an existing test, found without Credence: the project's own runner runs the tests
// that any agent ran on that task, as they stand at the base, with and without the patch.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Label, RUNS, readJsonLines } from "../outcomes/runs.js";
import { resetTo } from "./checkout.js";
import { saved } from "./judge.js";
import { OPTIONS } from "./options.js";
import type { Patch } from "./patches.js";
import { CACHE, sh, slug } from "./shell.js";
import { timed } from "./timed.js";

export interface Truth {
  /** What was run. Empty for the whole suite. */
  targets: string[];
  /** The tests that pass at the base and fail, twice, with the patch. */
  broken: string[];
}

interface Suite {
  /** The target that a word of a command names, and its path. */
  target(word: string): [target: string, path: string] | undefined;
  command: string;
  /** The tests that failed, by the names that the runner takes. */
  failures(output: string): string[];
  ran: RegExp;
  testFiles: string;
}

const SUITES: Record<Patch["package"], Suite> = {
  django: {
    target(word) {
      const [label] = word.replace(/^tests\//, "").match(/^\w+/) ?? [];
      return label ? [label, `tests/${label}/__init__.py`] : undefined;
    },
    command: "tests/runtests.py --parallel=1 --noinput",
    failures: (output) =>
      [...output.matchAll(/^(?:FAIL|ERROR): (\w+) \(([\w.]+)\)/gm)].map(([, test, owner]) =>
        test?.startsWith("test") ? `${owner}.${test}` : `${owner}`,
      ),
    ran: /^Ran \d+ test/m,
    testFiles: "tests",
  },
  sympy: {
    target(word) {
      const [path] = word.match(/^sympy\/[\w/]+\/test_\w+\.py/) ?? [];
      return path ? [path, path] : undefined;
    },
    command: "-m pytest -q -rfE --tb=no -p no:cacheprovider --continue-on-collection-errors -m not(slow)",
    failures: (output) => [...output.matchAll(/^(?:FAILED|ERROR) (\S+)/gm)].map(([, test]) => `${test}`),
    ran: / in [\d.]+s/,
    testFiles: "':(glob)**/tests/**'",
  },
};

/** Those that were run most often come first. */
function agentsTargets({ taskId, package: name }: Patch, cwd: string): string[] {
  const words = readJsonLines<Label>(join(RUNS, "labels.jsonl"))
    .filter(({ task_id }) => task_id === taskId)
    .map(({ file }) => gunzipSync(readFileSync(join(RUNS, file))).toString())
    .flatMap((text) => [...text.matchAll(/(?:runtests\.py|bin\/test|pytest) ([\w ./=:-]+)/g)])
    .flatMap(([, rest = ""]) => rest.split(" "));
  const found = words
    .map(SUITES[name].target)
    .flatMap((pair) => (pair && existsSync(join(cwd, pair[1])) ? [pair[0]] : []));
  const count = (target: string): number => found.filter((each) => each === target).length;
  return [...new Set(found)].sort((a, b) => count(b) - count(a));
}

function failing(cwd: string, { command, failures, ran }: Suite, targets: readonly string[]): string[] {
  const words = [".venv/bin/python", ...command.split(" "), ...targets];
  const { stdout, stderr } = timed(cwd, words, OPTIONS.whole ? 4 * 3600 : 900, { PYTHONHASHSEED: "0" });
  // A runner that died ran none of its targets.
  return ran.test(stdout + stderr) ? [...new Set(failures(stdout + stderr))] : [...targets];
}

function brokenIn(patch: Patch, targets: readonly string[]): string[] {
  const suite = SUITES[patch.package];
  const { cwd } = patch.lay(OPTIONS.work);
  sh(cwd, `git checkout -q HEAD -- ${suite.testFiles}`);
  const first = failing(cwd, suite, targets);
  const twice = first.length > 0 ? failing(cwd, suite, first) : [];
  resetTo(cwd, patch.version);
  const old = twice.length > 0 ? failing(cwd, suite, twice) : [];
  return twice.filter((test) => !old.includes(test));
}

function measure(patch: Patch): Truth {
  if (OPTIONS.whole) return { targets: [], broken: brokenIn(patch, []) };
  const all = agentsTargets(patch, patch.lay(OPTIONS.work).cwd);
  // One broken test settles it.
  for (const targets of [all.slice(0, 1), all.slice(1)]) {
    const broken = targets.length > 0 ? brokenIn(patch, targets) : [];
    if (broken.length > 0) return { targets, broken };
  }
  return { targets: all, broken: [] };
}

export function truthOf(patch: Patch): Truth | undefined {
  const folder = join(CACHE, OPTIONS.whole ? "truth-whole" : "truth");
  return saved(join(folder, `${slug(patch.id)}.json`), () => measure(patch));
}
