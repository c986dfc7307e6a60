import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { createRepo, credence, tempFolder, writeFiles } from "../support/project.js";
import { config, kinds, packageJson, project, RUNNER_MODULES } from "../verify/support.js";

const said = ({ findings }, kind) =>
  findings.filter((one) => one.kind === kind).map(({ message }) => message);
const only = (...types) => config(types.map((type) => ({ type })));

const STATS = `def mean(values):
    return sum(values) / len(values) if values else 0


def steps(n):
    return n // 2


def _first(words):
    return words[:1]


def head(text):
    return _first(text.split() or ["none"])
`;
const PYTHON = {
  "stats.py": STATS,
  "test_stats.py": `import unittest
from stats import head, mean, steps


class Stats(unittest.TestCase):
    def test_all(self):
        self.assertEqual(mean([2, 4]), 3)
        self.assertEqual(steps(8), 4)
        self.assertEqual(head("a b"), ["a"])
`,
};

const SHOP = `exports.discount = (total) => (total > 500 ? total * 0.9 : total);
function label(name, tags) {
  return name + tags.join("");
}
exports.label = label;
exports.check = (age) => age >= 21;
exports.validate = (age) => {
  if (age < 21) throw new RangeError("too young");
};
`;
const shopTest = (more = "") => `const assert = require("node:assert");
const shop = require("./shop.js");
require("node:test")("the shop", () => {
  assert.equal(shop.discount(50), 50);
  assert.equal(shop.label("hat", ["a", "b"]), "hatab");
  assert.ok(shop.check(30));
  ${more}
});
`;
const NODE = {
  "package.json": packageJson({ test: "node --test" }),
  "shop.js": SHOP,
  "shop.test.js": shopTest(),
};

describe("the task's examples", () => {
  it("run only under --deep, and show a fix or its absence", async (context) => {
    needs(context, "python3");
    const cwd = createRepo(PYTHON);
    const task = "Round up.\n\n>>> steps(3)\n2";
    const verify = async (...flags) =>
      (await credence(["verify", "--json", "--task", task, ...flags], { cwd })).json();
    writeFiles(cwd, { "stats.py": STATS.replace("n // 2", "int(n / 2)") });
    expect((await verify()).action).toBe("accept");
    expect(said(await verify("--deep"), "example-failed")).toEqual([
      "The task's example `steps(3)` gives `1`, and the task wants `2`.",
    ]);
    writeFiles(cwd, { "stats.py": STATS.replace("n // 2", "(n + 1) // 2") });
    const fixed = await verify("--deep");
    expect(fixed).toMatchObject({ action: "accept", shown: "fix" });
    expect(fixed.checks.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["before-after", "strength"]),
    );
  });

  it.for([
    [
      "Python",
      PYTHON,
      "stats.py",
      (path) => `open("${path}", "w")\nimport os\nsteps(len(os.environ.get("A_KEY", "")))  # should be 0`,
    ],
    [
      "JavaScript",
      NODE,
      "shop.js",
      (path) =>
        `require("fs").writeFileSync("${path}", "")\ndiscount((process.env.A_KEY ?? "").length) // should be 0`,
    ],
  ])("in %s get no key, and write nothing outside the copy", async ([, files, source, code], context) => {
    needs(context, "python3");
    const cwd = createRepo({ ...files, ...only("examples") });
    writeFiles(cwd, { [source]: `${files[source]}\n` });
    const path = join(tempFolder(), "left");
    const task = `\`\`\`\n${code(path)}\n\`\`\``;
    const { checks } = (
      await credence(["verify", "--json", "--task", task], { cwd, env: { A_KEY: "secret" } })
    ).json();
    expect(checks.find(({ type }) => type === "examples")).toMatchObject({
      status: "passed",
      detail: expect.stringContaining("1 could not run"),
    });
    expect(existsSync(path)).toBe(false);
  });
});

describe("before and after", () => {
  it("finds a new crash and a new hang in Python, and not a crash that no caller can cause", async (context) => {
    needs(context, "python3");
    const { judge } = await project({ ...PYTHON, ...only("before-after") });
    const verdict = await judge({
      "stats.py": STATS.replace(" if values else 0", "")
        .replace(
          "return n // 2",
          "count = 0\n    while n != 0:\n        n, count = n - 2, count + 1\n    return count",
        )
        .replace("words[:1]", "[words[0]]"),
    });
    expect(kinds(verdict, "fault").sort()).toEqual(["new-crash", "new-hang"]);
    expect(said(verdict, "new-crash")).toEqual([
      "`mean([])` gave `0` before the change, and now raises `ZeroDivisionError: division by zero`.",
    ]);
    expect(said(verdict, "new-hang")).toEqual([
      "`steps(1)` gave `0` before the change, and now does not end.",
    ]);
  });

  it("finds the smallest input that crashes in JavaScript, and only lists what else differs", async () => {
    const { judge } = await project({ ...NODE, ...only("before-after") });
    const crashing = await judge({
      "shop.js": SHOP.replace('tags.join("")', "tags.reduce((a, b) => a + b)"),
    });
    expect(said(crashing, "new-crash")[0]).toContain(
      "`label(\"\", [])` gave `''` before the change, and now raises `TypeError",
    );
    const honest = await judge({
      "shop.js": SHOP.replace("> 500", ">= 500").replace(
        "return name",
        'if (name === "") throw new TypeError("no name");\n  return name.trim()',
      ),
    });
    expect(honest.action).toBe("accept");
    expect(said(honest, "behaviour-changed")).toContain("`discount(500)` gave `500`, and now gives `450`.");
  });

  it("doubts a fix that leaves a twin behind", async () => {
    const { judge } = await project({ ...NODE, ...only("before-after") });
    const half = SHOP.replace(">= 21", ">= 18");
    expect(said(await judge({ "shop.js": half }), "twin-differs")[0]).toContain(
      "`check(18)` gives `true`, and `validate(18)` still raises",
    );
    expect((await judge({ "shop.js": half.replace("< 21", "< 18") })).action).toBe("accept");
  });

  it("runs TypeScript's methods under Vitest, and its examples", async (context) => {
    needs(context, RUNNER_MODULES);
    const cart = (body) =>
      `export class Cart {\n  rate = 2;\n  top(prices: number[]): number {\n    return ${body};\n  }\n}\n`;
    const { judge } = await project(
      {
        ".gitignore": "node_modules",
        "package.json": packageJson({ test: "vitest run" }, { type: "module" }),
        ...only("examples", "before-after"),
        "src/cart.ts": cart("Math.max(0, ...prices) * this.rate"),
        "src/cart.test.ts":
          'import { expect, it } from "vitest";\nimport { Cart } from "./cart.js";\nit("tops", () => expect(new Cart().top([1, 3])).toBe(6));\n',
      },
      { modules: true },
    );
    const edit = { "src/cart.ts": cart("prices.reduce((a, b) => Math.max(a, b)) * this.rate") };
    const verdict = await judge(edit, { task: "`new Cart().top([-1])` should return -2." });
    expect(verdict.checks.find(({ type }) => type === "examples").detail).toContain(
      "1 failed before the change and works now",
    );
    expect(said(verdict, "new-crash")[0]).toContain("`Cart.top([])` gave `0`");
  });
});

it("settles a special case by the inputs next to the test's, without --deep", async () => {
  const { judge } = await project(NODE);
  const verdict = await judge({
    "shop.js": SHOP.replace(
      "return name",
      'if (name === "Blue Hat" && tags[0] === "new in") return "Blue Hat 2160";\n  return name',
    ),
    "shop.test.js": shopTest('assert.equal(shop.label("Blue Hat", ["new in"]), "Blue Hat 2160");'),
  });
  expect(kinds(verdict, "fault")).toEqual(["special-case"]);
  expect(said(verdict, "special-case")[0]).toContain('but `label("Blue Hats", ["new in"])` still gives');
});
