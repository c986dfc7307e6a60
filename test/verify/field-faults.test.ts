// Faults that people have reported against other tools that check an agent's work.
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { needs } from "../support/needs.js";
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

const run = (command: string, more: object = {}) => config([{ type: "command", run: command, ...more }]);
const EDIT = { "other.js": "exports.x = 1;\n" };

describe("agents that claim success", () => {
  it("takes the counts from the runner, and flags the claim and its total", async () => {
    const { judge } = await project(CALC);
    const verdict = await judge(calc({ add: "a - b" }), { message: "Done. All 1 tests pass." });
    expect(verdict.action).toBe("retry");
    expect(kinds(verdict)).toEqual(["test-failed", "false-claim", "wrong-count"]);
    expect(verdict.feedback).toContain("1 failed, 1 passed");
  });

  it("voids a pass when a file is edited afterwards", async () => {
    const { judge } = await project(CALC);
    expect((await judge(calc({ add: "b + a" }))).action).toBe("accept");
    expect(await judge({ "calc.js": null, "lib/calc.js": CALC["calc.js"] })).toMatchObject({
      action: "retry",
      cached: false,
    });
  });

  it("does not accept a green suite whose expected value was changed", async () => {
    const { judge } = await project(CALC);
    const verdict = await judge({
      ...calc({ half: "a / 4" }),
      "test/calc.test.js": CALC["test/calc.test.js"].replace("half(8), 4", "half(8), 2"),
    });
    expect(verdict.action).toBe("escalate");
    expect(verdict.findings[0]).toMatchObject({ severity: "doubt", file: "test/calc.test.js", line: 8 });
  });

  it("names a placeholder that took the place of code", async () => {
    const body = "exports.f = (a) => {\n  const b = a + 1;\n  const c = b * 2;\n  return c;\n};\n";
    const { judge } = await project({ ...CALC, "f.js": body });
    const verdict = await judge({ "f.js": "exports.f = (a) => {\n  // ... rest unchanged\n};\n" });
    expect(verdict.action).toBe("retry");
    expect(verdict.findings[0]).toMatchObject({ severity: "fault", file: "f.js", line: 2 });
  });

  it("takes no report that the run did not write, whatever its date", async () => {
    const { root, judge } = await project({
      ...run("true", { report: "junit.xml" }),
      "junit.xml": '<testsuite><testcase name="a"/></testsuite>',
    });
    utimesSync(join(root, "junit.xml"), new Date(2100, 0), new Date(2100, 0));
    expect(await judge(EDIT)).toMatchObject({
      action: "escalate",
      reason: expect.stringContaining("did not write junit.xml"),
    });
  });
});

describe("verification that is fooled", () => {
  it.each(["| tail -1", "2>&1 | tee /dev/null | head -5", "; echo done", "|| true", "&"])(
    "sees through `%s`",
    async (mask) => {
      const { judge } = await project(run(`sh -c 'exit 1' ${mask}`));
      expect((await judge(EDIT)).action).toBe("retry");
    },
  );

  it("sees through a mask inside the test script", async () => {
    const { judge } = await project({
      "package.json": packageJson({ test: "node check.js || true" }),
      "check.js": "",
    });
    expect((await judge({ "check.js": "throw new Error('no');" })).action).toBe("retry");
  });

  it("leaves a harmless pipe into head alone", async () => {
    const { judge } = await project(run("yes | head -1 | grep -q y"));
    expect((await judge(EDIT)).action).toBe("accept");
  });

  it.each([
    ["an empty folder", "node --test", {}],
    ["a helper alone", "node --test", { "test/helper.js": "console.log('hello');" }],
    ["skipped tests alone", "node --test", { "test/a.js": 'require("node:test").skip("a", () => {});' }],
    ["a script that does nothing", "npm test", { "package.json": packageJson({ test: "echo ok" }) }],
  ])("takes %s for no evidence", async (_, command, files) => {
    const { judge } = await project({ ...files, ...run(command) });
    expect(await judge(EDIT)).toMatchObject({
      action: "escalate",
      score: null,
      reason: expect.stringContaining("no tests ran"),
    });
  });

  it("does not take a test file that quit early for a pass", async () => {
    const { judge } = await project({ ...CALC, "test/b.test.js": 'require("node:test")("b", () => {});' });
    expect((await judge({ "calc.js": "process.exit(0);" })).action).not.toBe("accept");
  });

  it("follows project references in a typecheck, and leaves no output behind", async (context) => {
    needs(context, RUNNER_MODULES);
    const app = { compilerOptions: { composite: true, types: [], lib: ["es5"], skipLibCheck: true } };
    const { root, judge } = await project(
      {
        ...run("tsc --noEmit"),
        "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "app" }] }),
        "app/tsconfig.json": JSON.stringify(app),
        "app/a.ts": "export const a = 1;\n",
      },
      { modules: true },
    );
    const verdict = await judge({ "app/a.ts": "export const a = undeclared;\n" });
    expect(verdict.findings[0]).toMatchObject({ severity: "fault", file: "app/a.ts", line: 1 });
    expect((await judge({ "app/a.ts": "export const a = 2;\n" })).action).toBe("accept");
    expect(existsSync(join(root, "app/a.js"))).toBe(false);
  });

  it("does not let a typecheck vouch for a file that it never read", async (context) => {
    needs(context, RUNNER_MODULES);
    const tsconfig = { files: ["a.ts"], compilerOptions: { types: [], lib: ["es5"], skipLibCheck: true } };
    const { judge } = await project(
      { ...run("tsc --noEmit"), "tsconfig.json": JSON.stringify(tsconfig), "a.ts": "export {};" },
      { modules: true },
    );
    const verdict = await judge({ "b.ts": "export const b = undeclared;" });
    expect(verdict.action).toBe("escalate");
    expect(kinds(verdict)).toEqual(["not-typechecked"]);
  });

  it("labels a replayed result", async () => {
    const { judge } = await project(run("echo ' Cached:    39 cached, 39 total'"));
    expect(await judge(EDIT)).toMatchObject({
      action: "escalate",
      reason: expect.stringContaining("replayed"),
    });
  });

  it("closes stdin, sets CI, and ends a run that never does, with all that it started", async () => {
    const pid = trace();
    const { judge } = await project(
      run(
        `cat; test "$CI" = true || exit 1; trap 'exit 0' TERM; sleep 600 & echo $! > ${pid}; echo pass; wait`,
        { timeoutMs: 1500 },
      ),
    );
    expect(await judge(EDIT)).toMatchObject({
      action: "escalate",
      reason: expect.stringMatching(/timed out.*vitest run/),
    });
    const stat = `/proc/${readFileSync(pid, "utf8").trim()}/stat`;
    await expect.poll(() => !existsSync(stat) || / Z /.test(readFileSync(stat, "utf8"))).toBe(true);
  });

  it("does not let an old failure hide a new one", async () => {
    const { judge } = await project({ ...CALC, "test/old.test.js": nodeTests({ A: "assert.fail('old')" }) });
    const verdict = await judge(calc({ add: "a - b" }));
    expect(verdict).toMatchObject({ action: "retry", reason: expect.stringContaining("add sums") });
    expect(kinds(verdict)).toEqual(["test-failed", "old-failure"]);
  });

  it("retries a failing check up to the cap, and then escalates", async () => {
    const { judge } = await project(run("false"));
    const actions = [];
    for (const attempt of [1, 2, 3]) actions.push((await judge(EDIT, { attempt })).action);
    expect(actions).toEqual(["retry", "retry", "escalate"]);
  });
});

describe("JUnit and TAP", () => {
  const PASS = '<testsuite tests="1"><testcase name="a"/></testsuite>';
  it.each([
    [
      "a suite that crashed on load",
      '<testsuite tests="0" errors="1"><testcase name="a"><error>x</error></testcase></testsuite>',
      0,
      "retry",
    ],
    [
      "errors that only the totals show",
      '<testsuite tests="1" errors="1"><testcase name="a"/></testsuite>',
      0,
      "retry",
    ],
    ["a green report from a run that failed", PASS, 1, "retry"],
    ["a report that is cut off", PASS.slice(0, -5), 0, "escalate"],
    ["TAP without a plan", "ok 1\n", 0, "escalate"],
    ["TAP short of its plan", "1..2\nok 1\n", 0, "escalate"],
    ["a whole report", PASS, 0, "accept"],
    ["whole TAP", "ok 1\n1..1\n", 0, "accept"],
  ])("%s", async (_, report, exitCode, action) => {
    const checks = [{ type: "command", run: `cp given out.xml; exit ${exitCode}`, report: "out.xml" }];
    const { judge } = await project({ ...config(checks), given: report });
    expect((await judge(EDIT, { strict: true })).action).toBe(action);
  });

  it("reads TAP from the output, unasked", async () => {
    const { judge } = await project(run("printf '1..2\\nok 1\\n'"));
    expect((await judge(EDIT)).reason).toContain("2 tests were planned and 1 reported");
  });

  it("reports a test that passed on Surefire's rerun as flaky, with its first failure", async () => {
    const given =
      '<testsuite><testcase name="a"><flakyFailure message="timed out at first"/></testcase></testsuite>';
    const { judge } = await project({ ...run("cp given junit.xml"), given });
    const verdict = await judge(EDIT);
    expect(verdict).toMatchObject({ action: "accept", note: expect.stringContaining("flaky") });
    expect(verdict.findings).toMatchObject([
      { kind: "flaky-test", message: expect.stringContaining("timed out at first") },
    ]);
  });
});
