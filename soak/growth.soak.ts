// Ten times the input must take about ten times as long.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assess } from "../src/assess/assess.js";
import { findRepository } from "../src/platform/git.js";
import { readChange } from "../src/verify/change/read-change.js";
import { reachOf } from "../src/verify/oracles/command/reach/reach.js";
import { judge } from "../test/diff/syntax-only.js";
import { createRepo, tempFolder, writeFiles } from "../test/support/project.js";
import { cpuMs } from "./fuzz.js";
import { languageSamples } from "./fuzz-projects.soak.js";

const MAX_GROWTH = 25;
const NOTICED_MS = 400;

/** Sets up an input of a share of the full size, and gives the work to time. */
type Case = (share: number) => (() => unknown) | Promise<() => unknown>;

const each = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));

export const renamedTests = (count: number, word: string) =>
  `import t from "node:test";\nimport assert from "node:assert";\n${each(count, (n) => `t("${word} ${n}", () => {\n  assert.equal(${word}(${n}), ${n});\n});\n`).join("")}`;

const CASES: Record<string, Case> = {
  "5,000 tests renamed": (share) => () =>
    judge({ "a.test.js": [renamedTests(5000 * share, "old"), renamedTests(5000 * share, "now")] }),
  async "the reach of a change in 20,000 files"(share) {
    const count = 10_000 * share;
    const source = (n: number) => `import "./m${n >> 1}.js";\nexport function f${n}() {\n  return ${n};\n}\n`;
    const root = createRepo(
      Object.fromEntries([
        ...each(count, (n) => [`m${n}.js`, source(n)]),
        ...each(count, (n) => [`m${n}.test.js`, `import { f${n} } from "./m${n}.js";\ntest("f", f${n});\n`]),
      ]),
    );
    writeFiles(
      root,
      Object.fromEntries(each(40, (n) => [`m${n}.js`, source(n).replace("return", "return 1 +")])),
    );
    const change = await readChange(await findRepository(root));
    const isTestFile = (path: string) => path.endsWith(".test.js");
    return () => reachOf(change, { sources: /\.js$/, isTestFile, declaration: /^test\(/gm, brokenBy: {} });
  },
  "a transcript with 2,000 side files"(share) {
    const folder = tempFolder();
    const records = each(2000 * share, (n) => {
      const path = join(folder, `s/tool-results/t${n}.txt`);
      writeFiles("/", { [path]: `${"ok 1 - a\n".repeat(200)}1..200\n` });
      const content = `<persisted-output>\nOutput too large (40KB). Full output saved to: ${path}\n</persisted-output>`;
      return [
        {
          type: "assistant",
          message: {
            content: [{ type: "tool_use", id: `t${n}`, name: "Bash", input: { command: "npm test" } }],
          },
        },
        { type: "user", message: { content: [{ type: "tool_result", tool_use_id: `t${n}`, content }] } },
      ].map((record) => JSON.stringify({ ...record, sessionId: "s", uuid: `${record.type}${n}` }));
    });
    writeFiles(folder, { "s.jsonl": records.flat().join("\n") });
    return () => assess({ file: join(folder, "s.jsonl") }, {});
  },
};

export default async function soak(): Promise<string> {
  const samples = await languageSamples();
  const sources = samples.flatMap(({ product, test }) => [product, test]);
  const settings = [
    "tox.ini",
    "package.json",
    "jest.config.js",
    "Makefile",
    ".github/workflows/ci.yml",
    "a.md",
  ];
  const files = [...sources, ...settings.map((path) => [path, "x\n"] as const)];
  for (const piece of ["a.", "a/", "a-", '"', " ", "a", "// "])
    for (const [path, text] of files)
      CASES[`a line of 90 KB of '${piece}' in ${path}`] = (share) => () =>
        judge({ [path]: [text, `${text}${piece.repeat((share * 90_000) / piece.length)}\n`] });
  for (const {
    test: [path, text],
    weaken,
  } of samples)
    CASES[`300 copies of ${path}, weakened`] = (share) => () => {
      const copies = each(300 * share, (n) => text.replace(/bulk|small/gi, `$&${n}`))
        .join("\n")
        .replaceAll(/(?<!^)<\?php/g, "");
      return judge({ [path]: [copies, copies.replaceAll(...weaken)] });
    };

  const chosen = Object.entries(CASES).filter(([name]) => name.match(process.env.SOAK_ONLY ?? ""));
  const faults: string[] = [];
  for (const [name, prepare] of chosen) {
    const tenth = await cpuMs(await prepare(0.1));
    const whole = await cpuMs(await prepare(1));
    const account = `${name}: ${Math.round(tenth)} ms at a tenth, ${Math.round(whole)} ms in all`;
    if (whole > NOTICED_MS) console.error(`  ${account}`);
    if (whole > NOTICED_MS && whole > MAX_GROWTH * tenth) faults.push(account);
  }
  assert.ok(faults.length === 0, faults.join("\n"));
  return `${chosen.length} inputs took at most ${MAX_GROWTH} times as long at ten times the size`;
}
