// Installs StrykerJS on first use. STRENGTH_CASES=pattern picks other changes than the usual sample.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { changedRanges } from "../src/evidence/diff-lines.js";
import { runProcess } from "../src/platform/process.js";
import type { Verdict } from "../src/records/verdict.js";
import { onlineEnv } from "../test/support/certificates.js";
import { TOOLS } from "../test/support/places.js";
import { credence, writeFiles } from "../test/support/project.js";
import { markdownTable } from "./measure.js";
import { type Case, loadCases } from "./strength/cases.js";
import { setUp } from "./strength/judge-case.js";

const VERSION = "9.6.1";
const STRYKER = join(TOOLS, `stryker-${VERSION}`);
const PACKAGES = join(STRYKER, "node_modules/@stryker-mutator");
const SOURCE = "src/shop.js";
const SAMPLE = 12;

function installStryker() {
  if (existsSync(join(PACKAGES, "tap-runner"))) return;
  const names = ["core", "tap-runner"].map((name) => `@stryker-mutator/${name}@${VERSION}`);
  execFileSync(
    "npm",
    ["install", "--prefix", STRYKER, "--no-audit", "--no-fund", "--loglevel=error", ...names],
    { env: onlineEnv() },
  );
}

async function timed<T>(work: () => Promise<T>) {
  const started = performance.now();
  const value = await work();
  return { value, seconds: (performance.now() - started) / 1000 };
}

async function runStryker(change: Case, testRunner: "tap" | "command") {
  const cwd = setUp(change);
  const ranges = changedRanges(String(change.base[SOURCE]), String(change.work[SOURCE]));
  const config = {
    testRunner,
    plugins: testRunner === "tap" ? [join(PACKAGES, "tap-runner/dist/src/index.js")] : [],
    commandRunner: { command: "node --test" },
    mutate: ranges.map(({ start, end }) => `${SOURCE}:${start}-${end}`),
    reporters: ["json"],
  };
  writeFiles(cwd, { "stryker.config.json": JSON.stringify(config) });
  const argv = [process.execPath, join(PACKAGES, "core/bin/stryker.js"), "run"];
  const { value, seconds } = await timed(() => runProcess(argv, { cwd, timeoutMs: 600_000 }));
  if (value.exitCode !== 0) throw new Error(`Stryker failed on ${change.id}: ${value.stdout}${value.stderr}`);
  const report = JSON.parse(readFileSync(join(cwd, "reports/mutation/mutation.json"), "utf8"));
  const mutants: { status: string }[] = report.files[SOURCE]?.mutants ?? [];
  const survivors = mutants.filter(({ status }) => status === "Survived" || status === "NoCoverage");
  return { seconds, survivors: survivors.length };
}

async function runCredence(change: Case) {
  const cwd = setUp(change);
  const { value, seconds } = await timed(() => credence(["verify", "--json"], { cwd }));
  const { action, checks }: Verdict = value.json();
  const [, caught, tried] =
    /caught (\d+) of (\d+)/.exec(checks.find(({ type }) => type === "strength")?.detail ?? "") ?? [];
  return { seconds, action, survivors: Number(tried ?? 0) - Number(caught ?? 0) };
}

export default async function measure() {
  installStryker();
  const all = loadCases().filter(({ runner, kind }) => runner === "node" && kind !== "harmless");
  const changes = process.env.STRENGTH_CASES
    ? all
    : Array.from({ length: SAMPLE }, (_, n) => all[Math.floor((n * all.length) / SAMPLE)] as Case);
  // The first run of each fills its caches.
  await runCredence(all[0] as Case);
  await runStryker(all[0] as Case, "tap");
  const total = { ours: 0, tap: 0, command: 0 };
  const survivors = { ours: 0, tap: 0 };
  for (const change of changes) {
    const [ours, tap, command] = [
      await runCredence(change),
      await runStryker(change, "tap"),
      await runStryker(change, "command"),
    ];
    total.ours += ours.seconds;
    total.tap += tap.seconds;
    total.command += command.seconds;
    survivors.ours += ours.survivors;
    survivors.tap += tap.survivors;
    console.error(change.id, ours.action, ...[ours, tap, command].map(({ seconds }) => seconds.toFixed(1)));
  }
  const row = (name: string, seconds: number, found = "") => [
    name,
    `${(seconds / changes.length).toFixed(1)} s`,
    `${(seconds / total.ours).toFixed(1)}×`,
    found,
  ];
  return `## Test strength beside StrykerJS

The whole of \`credence verify\` against \`stryker run\` ${VERSION} limited to the changed lines, taking turns on ${changes.length} evenly spaced node:test changes of the benchmark above, after one run of each to warm up. Stryker has its default concurrency, and its TAP runner skips mutants that no test covers. Credence stops once it has a verdict, so it lists fewer survivors. The target is that Stryker takes 3× as long.

${markdownTable(
  ["Tool", "Mean time", "Ratio", "Survivors"],
  [
    row("Credence", total.ours, `${survivors.ours}`),
    row("Stryker, TAP runner", total.tap, `${survivors.tap}`),
    row("Stryker, command runner", total.command),
  ],
)}
`;
}
