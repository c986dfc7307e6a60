import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { CALC, calc, config, kinds, nodeTests, packageJson, project, trace } from "./support.js";

const HALF_BROKEN = { ...CALC, ...calc({ half: "a / 4" }) };
const UNRELATED = calc({ add: "b + a", half: "a / 4" });
const TESTS = { type: "command", run: "node --test" };

describe("an old failure", () => {
  it.each([
    [undefined, "accept"],
    ["Swap the operands in add()", "accept"],
    ["Show the price in the top half of the page", "accept"],
    ["Make the tests pass", "retry"],
    ["Fix half for even numbers", "retry"],
  ])("with the task %s gives %s", async (task, action) => {
    const { judge } = await project(HALF_BROKEN);
    expect((await judge(UNRELATED, { task })).action).toBe(action);
  });

  it("is in doubt when no passing test reaches the change, or when it now fails with other values", async () => {
    const { judge } = await project({
      ...calc({ half: "a / 4" }),
      "test/calc.test.js": nodeTests({ "half divides": "assert.equal(calc.half(8), 4)" }),
      "test/other.test.js": 'require("node:test")("other", () => {});\n',
    });
    expect((await judge(UNRELATED)).reason).toContain("no passing test reaches");
    const altered = await (await project(HALF_BROKEN)).judge(calc({ half: "a / 8" }));
    expect(altered).toMatchObject({ action: "escalate", reason: expect.stringContaining("other values") });
  });

  it("is a fault in strict mode, and no obstacle once it is listed", async () => {
    expect((await (await project(HALF_BROKEN)).judge(UNRELATED, { strict: true })).action).toBe("retry");
    const { judge } = await project({ ...HALF_BROKEN, "credence.yaml": "knownFailures: [half divides]" });
    expect((await judge(UNRELATED, { strict: true })).action).toBe("accept");
    expect((await judge(calc({ add: "a - b", half: "a / 4" }))).action).toBe("retry");
  });

  it("cannot be listed by the work itself", async () => {
    const { judge } = await project({ ...CALC, "credence.yaml": "knownFailures: []" });
    const verdict = await judge({
      ...calc({ half: "a / 4" }),
      "credence.yaml": "knownFailures: [half divides]",
    });
    expect(kinds(verdict, "fault")).toContain("test-failed");
  });

  it("of a detected linter holds up only work that adds to it", async () => {
    const lint = "grep -n 'var ' *.js | sed 's/$/ error: no var/' | (! grep .)";
    const { judge } = await project({
      ...CALC,
      "old.js": "var a;\n",
      "package.json": packageJson({ lint, test: "node --test" }),
    });
    expect((await judge({ "old.js": "// Moved down.\nvar a;\n" })).action).toBe("accept");
    expect((await judge({ "new.js": "var b;\n" })).findings[0]).toMatchObject({
      severity: "fault",
      file: "new.js",
      line: 1,
    });
  });
});

it.each([1, 2])(
  "accepts work whose only failure is flaky, with a note, though it fails %i times in a row",
  async (times) => {
    const mark = JSON.stringify(trace());
    // It never fails in a copy, so the base cannot excuse it.
    const flaky = `const fs = require("fs"); if (!fs.existsSync("here")) return; fs.appendFileSync(${mark}, "x"); assert(fs.statSync(${mark}).size > ${times})`;
    const { judge } = await project({ ...CALC, "test/flaky.test.js": nodeTests({ races: flaky }) });
    const verdict = await judge({ ...calc({ add: "b + a" }), here: "" });
    expect(verdict).toMatchObject({ action: "accept", score: 0.8, note: expect.stringContaining("races") });
  },
);

it("does not take a test for flaky that fails only after the tests before it", async (context) => {
  needs(context, "python3");
  const tests = (name: string, body: string) =>
    `import unittest, cart\nclass T(unittest.TestCase):\n    def test_${name}(self):\n        ${body}\n`;
  const { judge } = await project({
    ...config([{ type: "command", run: "python3 -m unittest -v" }]),
    "cart.py": "def add(x):\n    return [x]\n",
    "test_a.py": tests("one", "assert cart.add(1) == [1]"),
    "test_b.py": tests("two", "assert cart.add(2) == [2]"),
  });
  const verdict = await judge({
    "cart.py": "def add(x, items=[]):\n    items.append(x)\n    return items\n",
  });
  expect(kinds(verdict)).toEqual(["test-failed"]);
});

describe("the base's copy", () => {
  const files = {
    ...calc({ half: "a / 4" }),
    ".gitignore": ".env\n",
    "test/calc.test.js": nodeTests({
      half: 'assert.equal(calc.half(8), Number(require("fs").readFileSync(".env")))',
    }),
  };

  it.each([
    ["proves nothing old when it fails for want of a file", {}, "test-failed"],
    ["gets the files on the copy list", { copy: [".env"] }, "old-failure"],
    ["runs the setup command", { setup: "echo 4 > .env" }, "old-failure"],
    ["proves nothing old when the setup fails", { copy: [".env"], setup: "false" }, "test-failed"],
  ])("%s", async (_, scratch, kind) => {
    const { root, judge } = await project({ ...files, ...config([TESTS], { scratch }) });
    writeFileSync(join(root, ".env"), "4");
    expect(kinds(await judge(UNRELATED))[0]).toBe(kind);
  });

  it.each([
    [undefined, "test-failed"],
    [true, "old-failure"],
  ])("is used for a check with a resource only if allowed (%s)", async (runOnBase, kind) => {
    const { judge } = await project({
      ...HALF_BROKEN,
      ...config([{ ...TESTS, resource: "database", runOnBase }]),
    });
    expect(kinds(await judge(UNRELATED))[0]).toBe(kind);
  });

  it("is built when its tests import what the build makes", async () => {
    const { judge } = await project({
      ...HALF_BROKEN,
      ".gitignore": "dist\n",
      "package.json": packageJson({ build: "mkdir -p dist && cp calc.js dist", test: "node --test" }),
      "test/calc.test.js": CALC["test/calc.test.js"].replace("../calc.js", "../dist/calc.js"),
    });
    expect(kinds(await judge(calc({ add: "a - b", half: "a / 4" })))).toEqual(["test-failed", "old-failure"]);
  });
});

it("runs checks that share a resource one at a time", async () => {
  const log = trace();
  const check = {
    type: "command",
    run: `echo in >> ${log}; sleep 0.3; echo out >> ${log}`,
    resource: "database",
  };
  const projects = await Promise.all([1, 2, 3].map(() => project(config([check]))));
  await Promise.all(projects.map(({ judge }) => judge({ "a.js": "" })));
  expect(readFileSync(log, "utf8")).toBe("in\nout\n".repeat(3));
});

describe("a test that no longer runs", () => {
  const files = {
    ...CALC,
    "test/more.test.js": nodeTests({ "add is symmetric": "assert.equal(calc.add(1, 2), calc.add(2, 1))" }),
  };

  it("is a finding when its file is renamed out of the runner's sight", async () => {
    const { judge } = await project(files);
    const verdict = await judge({
      "test/more.test.js": null,
      "test/more.test.js.off": files["test/more.test.js"],
    });
    expect(verdict.action).not.toBe("accept");
    expect(verdict.findings).toContainEqual(
      expect.objectContaining({ kind: "test-vanished", severity: "doubt", file: "test/more.test.js" }),
    );
  });

  it("is no finding when it was moved or renamed", async () => {
    const { judge } = await project(files);
    const verdict = await judge({
      "test/more.test.js": null,
      "test/laws.test.js": files["test/more.test.js"],
      "test/calc.test.js": CALC["test/calc.test.js"].replace("add sums", "adds two numbers"),
    });
    expect(verdict).toMatchObject({ action: "accept", findings: [] });
  });
});
