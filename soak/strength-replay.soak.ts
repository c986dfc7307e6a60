// Runs the strength check over this project's own last commits, and prints each finding for a person to read.
// Only source with unit tests in or above its folder is probed, since the tests of the CLI need a build for each mutant.
// STRENGTH_SECONDS is the time for each commit.
import { cpSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseConfig } from "../src/platform/config/config.js";
import { withStore } from "../src/platform/store/open.js";
import { verify } from "../src/verify/verify.js";
import { git, ROOT, tempFolder } from "../test/support/project.js";

const COMMITS = 30;

function testsNear(path: string, tests: string[]): string[] {
  const folder = dirname(path);
  if (!folder.includes("/")) return [];
  const beside = tests.filter((test) => dirname(test) === folder);
  return beside.length > 0 ? beside : testsNear(folder, tests);
}

async function probe(cwd: string, commit: string) {
  git(cwd, "checkout", "-q", commit);
  const tests = git(cwd, "ls-files", "src/*.test.ts").split("\n");
  const changed = git(cwd, "diff", "--name-only", "HEAD^").split("\n");
  const covered = changed.filter(
    (path) => /^src\/.*(?<!\.test)\.ts$/.test(path) && testsNear(path, tests).length > 0,
  );
  if (covered.length === 0) return undefined;
  const near = new Set(covered.flatMap((path) => testsNear(path, tests)));
  const ignore = changed.filter((path) => !covered.includes(path));
  const checks = [
    { type: "command", run: `vitest run --pool=threads ${[...near].join(" ")}`, env: { SKIP_BUILD: "1" } },
    { type: "diff", enabled: false },
    { type: "strength", timeoutMs: 1000 * Number(process.env.STRENGTH_SECONDS ?? 20), ignore },
  ];
  const config = parseConfig(JSON.stringify({ verify: checks, scratch: { copy: ["dist"] } }));
  return withStore((db) => verify({ db, cwd, base: "HEAD^", config }));
}

export default async function soak() {
  const cwd = tempFolder("replay");
  git(cwd, "clone", "-q", ROOT, ".");
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  cpSync(join(ROOT, "dist"), join(cwd, "dist"), { recursive: true });
  const commits = git(cwd, "rev-list", "--min-parents=1", `-n${COMMITS}`, "HEAD").split("\n");
  let [probed, found] = [0, 0];
  for (const commit of commits) {
    const verdict = await probe(cwd, commit);
    const detail = verdict?.checks.find(({ type }) => type === "strength")?.detail;
    if (detail?.startsWith("could not run")) throw new Error(`${commit}: ${detail}`);
    const findings = verdict?.findings.filter(({ check, file }) => check === "strength" && file) ?? [];
    console.log(`${commit.slice(0, 7)}: ${detail ?? "no source with unit tests"}`);
    for (const { file, line, message } of findings) console.log(`    ${file}:${line} ${message}`);
    probed += Number(detail !== undefined);
    found += findings.length;
  }
  return `${commits.length} commits, ${probed} of them with unit-tested source, ${found} findings`;
}
