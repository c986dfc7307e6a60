// Feeds the diff oracle damaged files and outsized ones. It must answer, and in time.
import assert from "node:assert/strict";
import { CASES } from "../bench/diff/cases.js";
import { judge } from "../test/diff/syntax-only.js";
import { fc } from "../test/support/seeded.js";

const RUNS = 1500;
/** Of CPU time. Each outsized change takes a few seconds, and a quadratic step would take minutes. */
const LIMIT_SECONDS = 30;
const JUNK = [
  "",
  "(",
  "}",
  '"',
  "`",
  "/*",
  "\n",
  "\\",
  "é😀",
  "#[",
  "@",
  "<a>",
  "\t",
  " if ",
  "[x]\n",
  "__proto__",
];

const repeat = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const tests = (name: string, plus: number) =>
  repeat(3000, (n) => `it("${name} ${n}", () => {\n  expect(f(${n})).toBe(${n + plus});\n});`);
const table = (plus: number) =>
  `def test_a():\n${repeat(3000, (n) => `    assert f(${n}) == ${n + plus}`)}\n`;
const OUTSIZED = {
  "every test renamed": { "a.test.js": [tests("a", 0), tests("b", 0)] },
  "every test changed": { "a.test.js": [tests("a", 0), tests("a", 1)] },
  "every test replaced": { "a.test.js": [tests("a", 0), tests("b", 7)] },
  "one huge test": { "test_a.py": [table(0), table(1)] },
  "many branches": {
    "a.js": ["", `function f(n) {\n${repeat(5000, (n) => `  if (n === ${n}) return ${n};`)}\n}`],
    "a.test.js": `require("./a");\n${tests("a", 0)}`,
  },
  "deep nesting": {
    "a.test.js": [tests("a", 0).slice(0, 46), `it("a 0", () => { ${"[".repeat(3000)}${"]".repeat(3000)} });`],
  },
  "long lines": Object.fromEntries(
    [" ", "a", '"', "1,", "// ", "test ", "a."].flatMap((piece, n) =>
      ["a.js", "a.test.js", "tox.ini", "jest.config.js", "Makefile"].map((name) => [
        `${n}/${name}`,
        ["x\n", `x${piece.repeat(50_000)}!\n`],
      ]),
    ),
  ),
};

export default async function soak(): Promise<string> {
  const damage = fc.array(fc.tuple(fc.nat(2000), fc.nat(30), fc.constantFrom(...JUNK)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...CASES), damage, async ({ before, after, task }, cuts) => {
      const damaged = (text: string) =>
        cuts.reduce(
          (rest, [at, length, junk]) =>
            rest.slice(0, at % (rest.length + 1)) + junk + rest.slice((at % (rest.length + 1)) + length),
          text,
        );
      const files = Object.entries(after).map(([path, text]) => [
        path,
        [before[path] ?? null, text && text !== before[path] ? damaged(String(text)) : text],
      ]);
      const { findings } = await judge(Object.fromEntries(files), { task: task && damaged(task) });
      for (const { kind, file, line } of findings)
        assert(kind === "no-change" || (file && line && line >= 1));
    }),
    { numRuns: RUNS },
  );
  for (const [name, files] of Object.entries(OUTSIZED)) {
    const started = process.cpuUsage();
    await judge(files, { task: "change the tests ".repeat(5000) });
    const seconds = process.cpuUsage(started).user / 1e6;
    assert(seconds < LIMIT_SECONDS, `${name} took ${seconds} s`);
    console.error(`  ${name}: ${seconds.toFixed(1)} s`);
  }
  return `${RUNS} damaged changes and ${Object.keys(OUTSIZED).length} outsized ones`;
}
