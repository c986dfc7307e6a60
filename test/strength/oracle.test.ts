import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { loadCases } from "../../bench/strength/cases.js";
import { judgeFolder, setUp } from "../../bench/strength/judge-case.js";
import { needs } from "../support/needs.js";
import { BIN, writeFiles } from "../support/project.js";
import { CALC, config, kinds, nodeTests, project, trace } from "../verify/support.js";

const strength = (options = {}) =>
  config([
    { type: "command", run: "node --test" },
    { type: "strength", ...options },
  ]);
const SIGN = {
  "calc.js": `${CALC["calc.js"]}exports.sign = (n) => {\n  if (n <= 0) return "low";\n  return "high";\n};\n`,
};
const HIGH = 'assert.equal(calc.sign(5), "high")';
const LOW = 'assert.equal(calc.sign(-5), "low")';
const detailOf = ({ checks }) => checks.find(({ type }) => type === "strength").detail;

function contents(root) {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (path) => !path.startsWith(".git/objects") && statSync(join(root, path)).isFile(),
  );
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), "hex")]));
}

it("asks once for a missing test, then doubts, and accepts when it comes", async () => {
  const { judge } = await project({ ...CALC, ...strength() });

  const first = await judge({ ...SIGN, "test/sign.test.js": nodeTests({ high: HIGH }) });
  expect(first.action).toBe("retry");
  expect(first.feedback).toContain("calc.js:4: No test checks the branch for `n <= 0` on line 4");

  const second = await judge({
    "test/sign.test.js": nodeTests({ high: HIGH, low: "assert.ok(calc.sign(-5))" }),
  });
  expect([second.action, kinds(second, "doubt")]).toEqual([
    "escalate",
    expect.arrayContaining(["untested-branch"]),
  ]);

  const third = await judge({ "test/sign.test.js": nodeTests({ high: HIGH, low: LOW }) });
  expect(third).toMatchObject({ action: "accept", score: 0.88 });
  expect(third.findings).toMatchObject([{ message: "no test notices when `<=` on line 4 becomes `<`" }]);
});

it("finds a test in a file that nothing points to, beside one that always fails", async () => {
  const distant = nodeTests({ low: `if (calc.sign) ${LOW}`, broken: "assert.equal(1, 2)" });
  const settings = config([{ type: "command", run: "node --test" }, { type: "strength" }], {
    knownFailures: ["broken"],
  });
  const { judge } = await project({ ...CALC, ...settings, "test/other.test.js": distant });

  expect((await judge({ ...SIGN, "test/sign.test.js": nodeTests({ high: HIGH }) })).action).toBe("accept");
});

it("is inconclusive without time, or when the tests cannot run in a copy", async () => {
  const hurried = await project({ ...CALC, ...strength({ timeoutMs: 1 }) });
  expect(detailOf(await hurried.judge(SIGN))).toContain("out of time");

  const { judge } = await project({ ...CALC, ...strength(), ".gitignore": "secret.js\n", "secret.js": "" });
  const verdict = await judge({
    ...SIGN,
    "test/sign.test.js": nodeTests({ high: `require("../secret.js"); ${HIGH}` }),
  });
  expect([verdict.action, detailOf(verdict)]).toEqual(["escalate", expect.stringContaining("see `scratch`")]);
});

it("uses the project's coverage tool, and only a report from this run", async () => {
  const run =
    "node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=lcov.info";
  const { judge } = await project({ ...CALC, ...strength({ tool: { run, report: "lcov.info" } }) });
  expect((await judge(SIGN)).feedback).toContain("No test runs `sign`");

  const stale = await project({
    ...CALC,
    ...strength({ tool: { run: "true", report: "lcov.info" } }),
    "lcov.info": "SF:calc.js\nDA:4,1\n",
  });
  expect(detailOf(await stale.judge(SIGN))).toContain("did not write lcov.info");
});

it("leaves the user's tree as it was, after a run and after SIGKILL amid a mutant", async () => {
  const mark = trace();
  const stall =
    'if (calc.sign(5) !== "high" && process.env.STALL) { require("fs").writeFileSync(process.env.STALL, ""); setTimeout(() => {}, 60000); }';
  const { root, judge } = await project({ ...CALC, ...strength() });
  writeFiles(root, { ...SIGN, "test/sign.test.js": nodeTests({ high: `${stall} ${HIGH}`, low: LOW }) });
  const before = contents(root);

  const child = spawn(process.execPath, [BIN, "verify"], {
    cwd: root,
    env: { ...process.env, STALL: mark },
    stdio: "ignore",
  });
  await vi.waitUntil(() => existsSync(mark), { timeout: 150_000 });
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(contents(root)).toEqual(before);

  expect((await judge()).action).toBe("accept");
  expect(contents(root)).toEqual(before);
});

it.for([
  ["unittest/to-int", "python3", "except ValueError"],
  ["go/divide", "go", "b == 0"],
  ["cargo/coin", "cargo", "'d'"],
  ["maven/fine", "mvn", "days < 0"],
])("names the one untested branch of %s", { timeout: 600_000 }, async ([name, program, branch], context) => {
  needs(context, program);
  const [change] = loadCases(`${name}/untested-branch`);

  const { findings } = await judgeFolder(setUp(change));

  expect(findings.filter(({ severity }) => severity !== "info")).toMatchObject([
    { kind: "untested-branch", message: expect.stringContaining(`\`${branch}\``) },
  ]);
});
