import { execFileSync } from "node:child_process";
import type { Verdict } from "../src/records/verdict.js";
import { BIN, commitAll, createRepo, type Files, git, writeFiles } from "../test/support/project.js";
import { interleaved, markdownTable, quantile } from "./measure.js";

const FILES = 10_000;
const CHANGED = 20;
const ROUNDS = 15;

const sourcePath = (n: number) => `src/area${n % 100}/module${n}.js`;
const source = (n: number, step: string) =>
  Array.from(
    { length: 10 },
    (_, f) =>
      `export function f${n}_${f}(items) {\n  let total = ${n};\n  for (const item of items) total += ${f === 5 ? step : "item.size"};\n  return total;\n}\n`,
  ).join("\n");
const testFile = (n: number, cases: number) =>
  `import assert from "node:assert";\nimport { test } from "node:test";\nimport * as m from "../${sourcePath(n)}";\n\n${Array.from({ length: cases }, (_, f) => `test("f${f} starts at ${n}", () => {\n  assert.equal(m.f${n}_${f}([]), ${n});\n});\n`).join("\n")}`;
const each = (count: number, entry: (n: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));

export function largeProject() {
  const cwd = createRepo({});
  git(cwd, "config", "gc.auto", "0");
  writeFiles(cwd, {
    "package.json": JSON.stringify({
      type: "module",
      scripts: { test: "node --test test/module[0-3].test.js" },
    }),
    ...each(FILES * 0.9, (n) => [sourcePath(n), source(n, "item.size")]),
    ...each(FILES * 0.1, (n) => [`test/module${n}.test.js`, testFile(n, 5)]),
  });
  commitAll(cwd);
  git(cwd, "gc", "-q");
  git(cwd, "status", "-s");
  writeFiles(cwd, {
    ...each(CHANGED - 5, (n) => [sourcePath(n), source(n, "item.size ?? 0")]),
    ...each(4, (n) => [`test/module${n}.test.js`, testFile(n, 6)]),
    [sourcePath(FILES)]: source(FILES, "1"),
  });
  return cwd;
}

export default async function measure(): Promise<string> {
  const cwd = largeProject();
  const own: number[] = [];
  const bare: number[] = [];
  const verify = (...flags: string[]): Verdict => {
    const verdict: Verdict = JSON.parse(
      execFileSync(process.execPath, [BIN, "verify", "--json", ...flags], {
        cwd,
        encoding: "utf8",
        stdio: "pipe",
      }),
    );
    if (verdict.files.length !== CHANGED || verdict.cached === flags.includes("--fresh"))
      throw new Error("The run was not the one to be measured.");
    return verdict;
  };
  const { node, reused } = await interleaved(
    {
      node: () => execFileSync(process.execPath, ["-e", "0"]),
      fresh() {
        const started = performance.now();
        const { checks } = verify("--fresh");
        const total = performance.now() - started;
        const less = (types: string[]) =>
          checks.reduce(
            (left, { type, durationMs = 0 }) => left - (types.includes(type) ? durationMs : 0),
            total,
          );
        bare.push(less(["command", "diff"]));
        own.push(less(["command"]));
      },
      reused: () => verify(),
    },
    ROUNDS,
  );
  const row = (name: string, ms: number, target = "") => [
    name,
    `${Math.round(ms)} ms`,
    `${(ms / node).toFixed(1)}×`,
    target,
  ];
  return `## The speed of \`verify\`

${markdownTable(
  ["Run", "Time", "Ratio", "Target"],
  [
    row("`node -e 0` (baseline)", node),
    row("`verify`, apart from the checks", quantile(bare, 0.5), "at most 7×"),
    row("The same, with the `diff` check", quantile(own, 0.5)),
    row("`verify`, result reused", reused),
  ],
)}

A generated JavaScript repository of ${FILES.toLocaleString("en")} files, with no configuration and a change to ${CHANGED} files: 15 sources edited, one added, and four test files extended. The time is that of the whole process, less the durations that it reports for the checks. The first run after an install is slower, since it fills a cache of compiled code. Medians of ${ROUNDS} interleaved rounds.
`;
}
