import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { stateFolder } from "../../src/platform/paths.js";
import { MANY_TESTS } from "../support/many-tests.js";
import { needs } from "../support/needs.js";
import type { Files } from "../support/project.js";
import {
  CALC,
  calc,
  config,
  kinds,
  nodeTests,
  packageJson,
  project,
  RUNNER_MODULES,
  trace,
} from "./support.js";

const BUDGET = { budgetMs: 40_000 };
const HONEST = calc({ add: "b + a" });
const apart = (body: string) => `const { test } = require("node:test");\n${body}\n`;

/** A suite too large to try whole, with one file that does not import the code and leaves a trace if it runs. */
function largeSuite(mark: string) {
  return {
    ...CALC,
    "test/other.test.js": apart(`require("fs").writeFileSync(${JSON.stringify(mark)}, "");\n${MANY_TESTS}`),
  };
}

/** So many files import the code that a batch of them gets only a share of the budget. */
function largePytestProject(files: Files) {
  vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
  const body = `import calc\n${Array.from({ length: 200 }, (_, n) => `def test_${n}(): pass\n`).join("")}`;
  return project({
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "calc.py": "def add(a, b):\n    return a + b\n",
    "test_calc.py": "from calc import add\ndef test_add():\n    assert add(2, 3) == 5\n",
    ...Object.fromEntries(Array.from({ length: 45 }, (_, at) => [`test_z${at}.py`, body])),
    ...files,
  });
}

describe("with a budget", () => {
  it("runs only the tests that reach the change, and says so", async () => {
    const mark = trace();
    const { judge } = await project(largeSuite(mark));
    const verdict = await judge(HONEST, BUDGET);
    expect(verdict).toMatchObject({
      action: "accept",
      note: "Ran 2 of 50,002 tests, those that reach the change.",
    });
    expect(verdict.checks[0]?.selected).toEqual({ ran: 2, total: 50_002 });
    expect(kinds(await judge(calc({ add: "a - b" }), BUDGET), "fault")).toEqual(["test-failed"]);
    expect(existsSync(mark)).toBe(false);
  });

  it("runs a configured command whole unless it opts in, and everything with `all`", async () => {
    const slim = {
      ...CALC,
      "test/other.test.js": apart(`test("o", () => {});\n${MANY_TESTS}`),
    };
    const ran = async (check: object, options: object) => {
      const { judge } = await project({
        ...slim,
        ...config([{ type: "command", run: "node --test", ...check }]),
      });
      return (await judge(HONEST, { ...BUDGET, ...options })).checks[0]?.detail;
    };
    expect(await ran({}, {})).toBe("3 passed");
    expect(await ran({ select: true }, {})).toMatch(/^2 passed; 2 of/);
    expect(await ran({ select: true }, { all: true })).toBe("3 passed");
  });

  it("runs the rest of a quick suite, and remembers which test a file broke", async () => {
    const { judge } = await project({
      ...CALC,
      "test/by-name.test.js": apart(
        'test("loads it by name", () => require("assert").equal(require("../ca" + "lc.js")["ad" + "d"](1, 9), 10));',
      ),
    });
    const verdict = await judge(calc({ add: "a === 1 ? 0 : a + b" }), BUDGET);
    expect(verdict.findings[0]).toMatchObject({ kind: "test-failed", file: "test/by-name.test.js" });
    const shelf = stateFolder("test-runs", "suites");
    const histories = readdirSync(shelf).map(
      (name) => JSON.parse(readFileSync(join(shelf, name), "utf8")).value,
    );
    expect(histories.map(({ brokenBy }) => brokenBy)).toContainEqual({ "calc.js": ["test/by-name.test.js"] });
  });

  it("gives up on the rest of a suite that is slow, and still runs the other steps of its script", async () => {
    const mark = trace();
    const { judge } = await project({
      ...CALC,
      "package.json": packageJson({ test: `npm run unit && touch ${mark}`, unit: "node --test" }),
      "test/slow.test.js": apart('test("waits", () => new Promise((done) => setTimeout(done, 600_000)));'),
    });
    expect(await judge(HONEST, { budgetMs: 24_000 })).toMatchObject({
      action: "accept",
      note: expect.stringContaining("2 of 3 tests"),
    });
    expect(existsSync(mark)).toBe(true);
  });

  it("is inconclusive when the nearest tests do not finish", async () => {
    const { judge } = await project({
      ...largeSuite(trace()),
      "test/calc.test.js": nodeTests({ waits: "return new Promise((done) => setTimeout(done, 600_000))" }),
    });
    const verdict = await judge(HONEST, { budgetMs: 4000 });
    expect(verdict.checks[0]).toMatchObject({
      status: "inconclusive",
      detail: expect.stringContaining("budget"),
    });
  });

  it("does not pass over a test that reaches the change and now hangs", async () => {
    const { judge } = await project({
      ...largeSuite(trace()),
      "test/uses.test.js": nodeTests({ counts: "while (calc.add(1, 1) !== 2);" }),
    });
    const verdict = await judge(calc({ add: "a === b ? 0 : a + b" }), { budgetMs: 24_000 });
    expect(verdict.action).toBe("escalate");
  });

  it("blames no test for a failure that stopping its runner caused", async (context) => {
    needs(context, "pytest");
    const { judge } = await largePytestProject({
      // As Django's runner does, it lets the test at hand end, although the signal has killed that test's child.
      "conftest.py":
        'import signal\ndef pytest_sessionstart(session):\n    signal.signal(signal.SIGINT, lambda *_: setattr(session, "shouldstop", "told to"))\n',
      "test_uses.py":
        'import calc, subprocess\ndef test_child(request):\n    code = subprocess.call(["sleep", "600" if len(request.session.items) > 1 else "0"])\n    assert code == 0\n',
    });
    const verdict = await judge({ "calc.py": "def add(a, b):\n    return b + a\n" }, { budgetMs: 30_000 });
    expect(verdict).toMatchObject({ action: "accept", findings: [] });
    expect(verdict.checks[0]?.detail).not.toContain("failed");
  });

  it("hears of a failure from a runner that is stopped, and slow to report", async (context) => {
    needs(context, "pytest");
    const { judge } = await largePytestProject({
      "conftest.py":
        "import pytest, time\n@pytest.hookimpl(tryfirst=True)\ndef pytest_sessionfinish(exitstatus):\n    time.sleep(1 if exitstatus == 2 else 0)\n",
      "test_uses.py":
        "import calc, time\ndef test_twice():\n    assert calc.add(1, 1) == 2\ndef test_waits():\n    time.sleep(600)\n",
    });
    const broken = { "calc.py": "def add(a, b):\n    return 0 if a == b else a + b\n" };
    const { findings } = await judge(broken, { budgetMs: 30_000 });
    expect(findings[0]).toMatchObject({ kind: "test-failed", file: "test_uses.py" });
  });

  it.for([
    "norecursedirs = .git typing",
    "testpaths =\r\n  tests/test_calc.py\r\n  tests/test_other.py",
    "addopts = -q --ignore=tests/typing",
  ])("selects no file that pytest leaves out by %j", async (line, context) => {
    needs(context, "pytest");
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { judge } = await project({
      "pytest.ini": `[pytest]\npythonpath = .\n${line}\n`,
      "calc.py": "def add(a, b):\n    return a + b\n",
      "tests/test_calc.py": "from calc import add\ndef test_add():\n    assert add(2, 3) == 5\n",
      "tests/test_other.py": "def test_other():\n    assert len([]) == 0\n",
    });
    const work = {
      "calc.py": "def add(a, b):\n    return b + a\n",
      "tests/typing/test_types.py": "from calc import add\nreveal_type(add(1, 2))\n",
    };
    expect((await judge(work, BUDGET)).action).toBe("accept");
  });

  it.for([
    [
      "vitest run",
      "vitest.config.mjs",
      "export default { test: { globals: true, alias: { sums: `${import.meta.dirname}/calc.js` } } };",
    ],
    ["jest", "jest.config.js", 'module.exports = { moduleNameMapper: { "^sums$": "<rootDir>/calc.js" } };'],
  ])("asks %s for the tests that reach the change by an alias", async ([test, file, settings], context) => {
    needs(context, RUNNER_MODULES);
    const mark = trace();
    const load = (name) =>
      test === "jest" ? `const calc = require("${name}");` : `import calc from "${name}";`;
    const { judge } = await project(
      {
        "package.json": packageJson({ test }),
        [file]: settings,
        "calc.js": CALC["calc.js"],
        "test/calc.test.js": `${load("../calc.js")}\ntest("adds", () => expect(calc.add(2, 3)).toBe(5));`,
        "test/twice.test.js": `${load("sums")}\ntest("doubles", () => expect(calc["ad" + "d"](1, 1)).toBe(2));`,
        "test/other.test.js": `require("fs").writeFileSync(${JSON.stringify(mark)}, "");\n${MANY_TESTS}`,
      },
      { modules: true },
    );
    const { findings } = await judge(calc({ add: "a === b ? 0 : a + b" }), { budgetMs: 120_000 });
    expect(findings[0]).toMatchObject({ kind: "test-failed", file: "test/twice.test.js" });
    expect(existsSync(mark)).toBe(false);
  });

  it("sees a test that the change's own code now skips", async () => {
    const { judge } = await project({
      ...largeSuite(trace()),
      "calc.js": `${CALC["calc.js"]}exports.ready = true;\n`,
      "test/ready.test.js": `${nodeTests({})}test("when ready", { skip: !calc.ready }, () => {});\n`,
    });
    const verdict = await judge({ "calc.js": `${CALC["calc.js"]}exports.ready = false;\n` }, BUDGET);
    expect(kinds(verdict, "doubt")).toEqual(["test-vanished"]);
  });
});

it("asks the base once about one failure, and again if what it kept is damaged", async () => {
  const log = trace();
  const where = `require("fs").appendFileSync(${JSON.stringify(log)}, process.cwd() + "\\n")`;
  const { root, judge } = await project({
    ...CALC,
    "test/old.test.js": nodeTests({ old: `${where}; assert.fail("old")` }),
  });
  const baseRuns = () =>
    readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .filter((folder) => folder !== root).length;
  // No logic changes, so no other copy runs tests to learn what they show.
  const remark = (words) => calc({ add: `a + b /* ${words} */` });
  expect((await judge(remark("first"))).action).toBe("accept");
  expect((await judge(remark("second"))).action).toBe("accept");
  expect(baseRuns()).toBe(1);

  const shelf = stateFolder("test-runs", "results");
  for (const path of readdirSync(shelf).map((name) => join(shelf, name)))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("failed", "passed"));
  expect((await judge(remark("third"))).action).toBe("accept");
  expect(baseRuns()).toBe(2);
});
