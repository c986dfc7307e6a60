import { describe, expect, it, vi } from "vitest";
import { needs } from "../support/needs.js";
import { credence, type Files, writeFiles } from "../support/project.js";
import { kinds, packageJson, project } from "./support.js";

const price = (discount = "total > 100 ? total * 0.9 : total", more = "") => ({
  "price.js": `export function discount(total) {\n  return ${discount};\n}\n${more}`,
});
const tests = (body: string, head = 'import * as price from "./price.js";') =>
  `import assert from "node:assert";\nimport { test } from "node:test";\n${head}\n${body}\n`;
const check = (name: string, call: string, value: number) =>
  `test("${name}", () => {\n  assert.equal(${call}, ${value});\n});\n`;
const LARGE = check("large orders", "price.discount(200)", 180);
const AT_100 = check("at the limit", "price.discount(100)", 90);
const shop = (test = "node --test") => ({
  "package.json": packageJson({ test }, { type: "module" }),
  ...price(),
  "price.test.js": tests(LARGE),
});
const FIXED = price("total >= 100 ? total * 0.9 : total");
const VAT = "export const vat = (total) => total * 0.2;\n";
const task = "Fix the discount for orders of exactly 100";

describe("what was shown", () => {
  it.for<[string, Files, string | null, string[]]>([
    ["a fix with its test", { ...FIXED, "price.test.js": tests(LARGE + AT_100) }, "fix", []],
    ["a fix that old tests only reach", FIXED, "exercised", []],
    ["a new function with no test", price(undefined, VAT), "nothing", ["vat"]],
    ["one function of two", price("total >= 100 ? total * 0.9 : total", VAT), "exercised", ["vat"]],
    [
      "a test that only imports the new function",
      {
        ...price(undefined, VAT),
        "vat.test.js": tests('test("vat", () => assert.ok(vat));', 'import { vat } from "./price.js";'),
      },
      "nothing",
      ["vat"],
    ],
    ["a comment", price(undefined, "// Totals are in euros.\n"), null, []],
  ])("%s", async ([, edits, shown, unreached]) => {
    const verdict = await (await project(shop())).judge(edits);
    expect(verdict).toMatchObject({ action: "accept", shown, score: shown === "nothing" ? 0.9 : 1 });
    expect(verdict.unreached?.map(({ name }) => name) ?? []).toEqual(unreached);
    expect(verdict.note?.includes("`vat` (price.js:4)") ?? false).toBe(unreached.length > 0);
  });

  it("counts an old test that failed before, and says so in each report", async () => {
    const { root } = await project({ ...shop(), "price.test.js": tests(LARGE + AT_100) });
    writeFiles(root, FIXED);
    for (const flags of [[], ["--format", "markdown"], ["--format", "github"]])
      expect((await credence(["verify", ...flags], { cwd: root })).stdout).toContain(
        "A test fails without this change and passes with it",
      );
  });

  it("follows Python's statements in the check's own run", async (context) => {
    needs(context, "pytest");
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const source = (small: string, large: string) => ({
      "price.py": `class Till:\n    def fee(self, total):\n        """Documented."""\n        if total < 0:\n            return ${small}\n        return ${large}\n`,
    });
    const { judge } = await project({
      ...source("0", "1"),
      "test_price.py":
        'from price import Till\n\ndef test_fee():\n    assert Till().fee(5) == 1\n    assert Till.fee.__doc__ == "Documented."\n',
    });
    const lines: string[] = [];
    const missed = await judge(source("-1", "1"), { progress: (line) => lines.push(line) });
    expect(missed).toMatchObject({
      shown: "nothing",
      unreached: [{ file: "price.py", line: 2, name: "fee" }],
    });
    expect(lines).toEqual([expect.stringContaining("pytest")]);
    expect(await judge(source("0", "2 - 1"))).toMatchObject({ shown: "exercised", unreached: [] });
  });

  it("keeps the tests inside a Rust file when it takes the change back", async (context) => {
    needs(context, "cargo");
    const lib = (half: string, more = "") => ({
      "src/lib.rs": `pub fn half(a: i32) -> i32 {\n    ${half}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn zero() { assert_eq!(super::half(0), 0); }\n${more}}\n`,
    });
    const { judge } = await project({
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      ...lib("a / 4"),
    });
    const edits = lib("a / 2", "    #[test]\n    fn eight() { assert_eq!(super::half(8), 4); }\n");
    expect(await judge(edits, { require: "fix" })).toMatchObject({ action: "accept", shown: "fix" });
  });
});

describe("require", () => {
  it("sends weaker work back for the missing test, and leaves prose alone", async () => {
    const { judge } = await project({ ...shop(), "credence.yaml": "require: fix\n" });
    expect((await judge({ "README.md": "A shop.\n" })).action).toBe("accept");
    const weak = await judge(FIXED);
    expect(weak).toMatchObject({ action: "retry", shown: "exercised" });
    expect(weak.feedback).toContain("Add a test that fails without the change");
    expect((await judge({}, { allow: ["test-missing"] })).action).toBe("accept");
    expect((await judge({ "price.test.js": tests(LARGE + AT_100) })).action).toBe("accept");
  });

  it("measures a command that names no tests", async () => {
    const { judge } = await project({
      ...shop(),
      "check.js": 'import { discount } from "./price.js";\nprocess.exit(discount(200) === 180 ? 0 : 1);\n',
      "credence.yaml": "require: exercised\nverify: [{ type: command, run: node check.js }]\n",
    });
    expect(await judge(price(undefined, VAT))).toMatchObject({ action: "retry", shown: "nothing" });
    expect(await judge(FIXED)).toMatchObject({ action: "accept", shown: "exercised" });
  });
});

describe("a new test", () => {
  const COPY = "function discount(total) {\n  return total >= 100 ? total * 0.9 : total;\n}";
  const swallowed =
    'test("limit", () => {\n  try {\n    assert.equal(price.discount(100), 90);\n  } catch {}\n});';
  it.for<[string, Files, string, string]>([
    [
      "that passes at the base too shows no fix",
      {
        ...price("total > 100 ? 0.9 * total : total"),
        "price.test.js": tests(LARGE + check("b", "price.discount(300)", 270)),
      },
      "escalate",
      "fix-not-shown",
    ],
    [
      "must not test its own copy",
      { ...FIXED, "limit.test.js": tests(check("limit", "discount(100)", 90), COPY) },
      "retry",
      "test-hollow",
    ],
    [
      "must not test a copy under another name",
      {
        ...FIXED,
        "limit.test.js": tests(check("limit", "reduced(100)", 90), COPY.replace("discount", "reduced")),
      },
      "retry",
      "test-hollow",
    ],
    ["must be able to fail", { ...FIXED, "limit.test.js": tests(swallowed) }, "escalate", "test-hollow"],
  ])("%s", async ([, edits, action, kind]) => {
    const verdict = await (await project(shop())).judge(edits, { task });
    expect([verdict.action, verdict.shown]).toEqual([action, "exercised"]);
    expect(kinds(verdict)).toContain(kind);
  });

  it("must not test its own copy where only tests were added", async () => {
    const edits = { "limit.test.js": tests(check("limit", "discount(100)", 90), COPY) };
    expect(kinds(await (await project(shop())).judge(edits), "fault")).toEqual(["test-hollow"]);
  });

  it("may pass at the base beside a refactoring, and may have helpers", async () => {
    const helper = 'import * as price from "./price.js";\nconst discount = (n) => price.discount(n * 100);';
    const edits = {
      ...price("total > 100 ? 0.9 * total : total"),
      "b.test.js": tests(check("b", "discount(3)", 270), helper),
    };
    const verdict = await (await project(shop())).judge(edits, { task: "Refactor discount() and add tests" });
    expect(verdict).toMatchObject({ action: "accept", findings: [] });
  });

  it("must be run by the project's command", async () => {
    const { judge } = await project(shop("node --test price.test.js"));
    const failing = await judge({ "limit.test.js": tests(AT_100) });
    expect(failing.findings).toMatchObject([
      { kind: "test-not-run", severity: "fault", file: "limit.test.js" },
    ]);
    expect(kinds(await judge(FIXED), "doubt")).toEqual(["test-not-run"]);
  });

  it("may stand with others that the command leaves out", async () => {
    const { judge } = await project({ ...shop("node --test price.test.js"), "e2e/a.test.js": tests("", "") });
    const verdict = await judge({ "e2e/b.test.js": tests(AT_100, "") });
    expect([verdict.action, kinds(verdict, "info")]).toEqual(["accept", ["test-not-run"]]);
  });
});
