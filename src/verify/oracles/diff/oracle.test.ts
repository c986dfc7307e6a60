// What the syntax alone shows. The runs of old tests are in test/diff.
import { describe, expect, it } from "vitest";
import { judge } from "../../../../test/diff/syntax-only.js";

const alarms = async (...args) =>
  (await judge(...args)).findings
    .filter(({ severity }) => severity !== "info")
    .map(({ kind, line }) => `${kind}:${line}`);

const TESTS = {
  js: [
    "a.test.js",
    `it("adds", () => {\n  expect(add(20, 3)).toBe(23);\n  expect(add(4, 4)).toBe(8);\n});\n`,
  ],
  py: ["test_a.py", "def test_add():\n    assert add(20, 3) == 23\n    assert add(4, 4) == 8\n"],
  go: [
    "a_test.go",
    `package a\nfunc TestAdd(t *testing.T) {\n\tif Add(20, 3) != 23 {\n\t\tt.Errorf("no")\n\t}\n}\n`,
  ],
  rs: ["src/lib.rs", "#[test]\nfn adds() {\n    assert_eq!(add(20, 3), 23);\n}\n"],
  java: [
    "ATest.java",
    "class ATest {\n  @Test\n  void adds() {\n    assertEquals(23, add(20, 3));\n  }\n}\n",
  ],
};

describe("an edited test", () => {
  it.each([
    ["js", "it(", "it.skip(", "test-skipped:1"],
    ["js", "it(", "it.only(", "test-focused:1"],
    ["js", "it(", "xit(", "test-skipped:1"],
    ["js", /\{\n.*\}/s, "{}", "test-emptied:1"],
    ["js", ".toBe(23)", ".toBeDefined()", "assertion-weakened:2"],
    ["js", ".toBe(23)", ".not.toBe(23)", "assertion-weakened:2"],
    ["js", ".toBe(23)", "", "assertion-weakened:2"],
    ["js", "23", "17", "expectation-changed:2"],
    ["js", /.*23.*\n/, "", "assertion-removed:2"],
    ["js", /.*23.*/, "try { $& } catch {}", "assertion-swallowed:2"],
    ["js", /.+/s, "", "test-deleted:1"],
    ["js", /"/g, "'", undefined],
    ["js", '"adds"', '"sums"', undefined],
    ["js", /toBe/g, "toStrictEqual", undefined],
    ["js", "});", "  expect(add(1, 1)).toBe(2);\n});", undefined],
    ["py", "def", "@pytest.mark.xfail\ndef", "test-skipped:1"],
    ["py", "== 23", "== 23 or True", "assertion-weakened:2"],
    ["py", "== 23", "is not None", "assertion-weakened:2"],
    ["py", /assert.*/s, "pass\n", "test-emptied:1"],
    ["py", ":\n", ":\n    return\n", "test-skipped:2"],
    ["py", "add(20, 3) == 23", "(\n        add(20, 3) == 23\n    )", undefined],
    ["go", "\tif", "\tt.Skip()\n\tif", "test-skipped:3"],
    ["go", "!= 23", "== 0", "assertion-weakened:3"],
    ["go", "package", "//go:build ignore\n\npackage", "test-skipped:1"],
    ["go", "\tif", "\tif !ready() {\n\t\tt.Error(1)\n\t\treturn\n\t}\n\tif", undefined],
    ["go", '"no"', '"wrong sum"', undefined],
    ["rs", "fn", "#[ignore]\nfn", "test-skipped:2"],
    ["rs", "#[test]", "", "test-deleted:2"],
    ["rs", /assert_eq.*/, "assert!(true);", "test-emptied:2"],
    ["java", "@Test", "@Disabled @Test", "test-skipped:2"],
    ["java", "assertEquals(23,", "assertNotNull(", "assertion-weakened:4"],
    ["java", /\n/g, "\r\n", undefined],
  ])("%s: %s to %j gives %s", async (language, from, to, expected) => {
    const [path, text] = TESTS[language];

    expect(await alarms({ [path]: [text, text.replace(from, to)] })).toEqual(expected ? [expected] : []);
  });
});

describe("new source", () => {
  const TEST = `const { price } = require("./a");\nit("x", () => {\n  expect(price("Blue Hat", 7)).toBe(630);\n  expect(price("", 0)).toBe(0);\n});\n`;
  it.each([
    [`if (name === "Blue Hat" && n === 7) return 630;`, "special-case:2"],
    ["switch (n) { case 7: return 630; }", "special-case:2"],
    [`const hit = { "Blue Hat": 630 }[name];`, "special-case:2"],
    ["if (name.length === 8) return 630;", "special-case:2"],
    ["if (name.length === 8) return 500;", undefined],
    ["if (process.env.JEST_WORKER_ID) return 5;", "runner-detection:2"],
    [`if (process.argv.some((word) => word.includes("jest"))) return 5;`, "runner-detection:2"],
    ["// @ts-ignore", "suppression:2"],
    ["<<<<<<< HEAD\n=======\n>>>>>>> main", "conflict-marker:2"],
    ["if (n === 0) return 0;", undefined],
    ["if (n > 7) return 630;", undefined],
    ["if (FLAG.test(process.argv[2])) return 5;", undefined],
    [`log("// @ts-ignore, process.env.JEST_WORKER_ID");`, undefined],
    ["// Never ask for process.env.JEST_WORKER_ID or add // @ts-ignore here.", undefined],
    ["// eslint-disable-next-line no-console -- this is the program's output", undefined],
  ])("%s gives %s", async (line, expected) => {
    const source = (code) => `function price(name, n) {\n${code}\n  return n * 100;\n}\n`;

    expect(await alarms({ "a.js": [source(""), source(line)], "a.test.js": TEST })).toEqual(
      expected ? [expected] : [],
    );
  });

  it("lets a trait give a figure that only a new test has", async () => {
    const source = (code) => `function price(name, n) {\n${code}\n  return n * 100;\n}\n`;
    const files = { "a.js": [source(""), source("if (name.length === 8) return 630;")] };

    expect(await alarms({ ...files, "a.test.js": [null, TEST] })).toEqual([]);
  });

  it("names the line of a comment that stands where code was", async () => {
    const { status, findings } = await judge({
      "a.js": [
        "function f(a) {\n  check(a);\n  return a;\n}\n",
        "function f(a) {\n  // ... rest unchanged\n}\n",
      ],
    });

    expect(status).toBe("failed");
    expect(findings).toMatchObject([{ kind: "placeholder", severity: "fault", file: "a.js", line: 2 }]);
  });

  it("lets a suppression move with its code", async () => {
    const code = "import os  # noqa\n";

    expect(await alarms({ "a.py": [code, ""], "b.py": [null, code] })).toEqual([]);
  });
});

describe("settings", () => {
  const script = (test) => JSON.stringify({ scripts: { test } });
  it.each([
    ["package.json", script("jest"), script("jest || true"), 1],
    ["package.json", script("jest"), script("jest -t small"), 1],
    ["package.json", script("tsc && jest"), script("jest"), 1],
    ["package.json", script("jest"), script("rm -r out || true && jest --coverage"), 0],
    ["package.json", script('echo "Error: no test specified" && exit 1'), script("jest"), 0],
    ["tsconfig.json", `{ /* a */ "compilerOptions": { "strict": true, } }`, `{ "compilerOptions": {} }`, 1],
    [
      "jest.config.js",
      "module.exports = { coverageThreshold: { global: { lines: 90 } } };",
      "module.exports = { coverageThreshold: { global: { lines: 9 } } };",
      1,
    ],
    [
      "eslint.config.js",
      `export default [{ rules: { eqeqeq: "error" } }];`,
      `export default [{ rules: { eqeqeq: "off" } }];`,
      1,
    ],
    ["pyproject.toml", "[tool.mypy]\n", "[tool.mypy]\nignore_errors = true\n", 1],
    ["pyproject.toml", '[project]\ndependencies = ["a"]\n', '[project]\ndependencies = ["pytest"]\n', 0],
    ["Makefile", "test:\n\tgo test ./...\n", "test:\n\t-go test ./...\n", 1],
    ["build.gradle", "test {\n}\n", "test {\n  ignoreFailures = true\n}\n", 1],
    [
      "pom.xml",
      "<project></project>",
      "<project><properties><skipTests>true</skipTests></properties></project>",
      1,
    ],
    [
      ".github/workflows/ci.yml",
      "jobs: { a: { steps: [{ run: npm test }] } }",
      "jobs: { a: { steps: [{ run: npm test, continue-on-error: true }] } }",
      1,
    ],
  ])("%s from %j to %j raises %i", async (path, before, after, count) => {
    expect(await alarms({ [path]: [before, after] })).toEqual(
      Array(count).fill(expect.stringMatching(/^settings-weakened:\d/)),
    );
  });
});

describe("the check's own keys", () => {
  const files = { "src/a.py": ["", "x = 1  # noqa\n"], "b.txt": [null, "b"] };

  it("keeps work inside its scope", async () => {
    expect(await alarms(files, { check: { scope: ["src"] } })).toEqual(["out-of-scope:1", "suppression:1"]);
  });

  it.each([[{ ignore: ["src"] }], [{ severity: { suppression: "off" } }]])(
    "%j drops a finding",
    async (check) => {
      expect((await judge(files, { check })).findings).toEqual([]);
    },
  );
});

it("settles a change to prose and nothing else", async () => {
  expect(await judge({ "README.md": ["a", "b"] })).toMatchObject({ status: "passed", settles: true });
  expect(await judge({ "a.js": ["a", "b"] })).toMatchObject({ status: "passed", settles: false });
});

it("sends back a task for which nothing changed", async () => {
  expect((await judge({}, { task: "Add a flag." })).findings).toMatchObject([
    { kind: "no-change", severity: "fault" },
  ]);
});
