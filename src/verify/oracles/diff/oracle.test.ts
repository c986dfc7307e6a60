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

it("lets a trait give a figure that only a new test has", async () => {
  const source = (code) => `function price(name, n) {\n${code}\n  return n * 100;\n}\n`;
  const test = 'it("x", () => expect(price("Blue Hat", 7)).toBe(630));';

  expect(
    await alarms({
      "a.js": [source(""), source("if (name.length === 8) return 630;")],
      "a.test.js": [null, test],
    }),
  ).toEqual([]);
});

it("shows long assertions where they differ", async () => {
  const test = (last) =>
    `it("a", () => expect(parse("${"1h ".repeat(60)}")).toBe("${"x".repeat(99)} ${last}"));`;

  const { findings } = await judge({ "a.test.js": [test("old"), test("new")] });

  expect(findings[0].message).toMatch(/now asserts `…x+ new"\)` in place of `…x+ old"\)`/);
});

it("says what a changed expectation is about, for permission to weigh", async () => {
  const code = (rate) =>
    `const RATE = ${rate};\nfunction total(n) { return n * RATE; }\nfunction other() { return ${rate} + 1; }`;
  const test = (want) => `it("large", () => expect(total(200)).toBe(${want}));`;

  const { findings } = await judge({ "a.js": [code(0.9), code(0.85)], "a.test.js": [test(180), test(170)] });

  expect(findings[0].subject).toEqual({
    tests: ["large"],
    identifiers: ["total", "RATE"],
    inputs: ["200"],
    oldValues: ["180"],
    newValues: ["170"],
    replacedLiterals: [{ before: "0.9", after: "0.85" }],
  });
});

it("stops when it is cancelled in the middle of thousands of renamed tests", async () => {
  const tests = (word) =>
    Array.from(
      { length: 3000 },
      (_, n) => `t.test("${word} ${n}", () => { assert.${word}(f(${n}), ${n}); });`,
    ).join("\n");
  const stop = new AbortController();
  setImmediate(() => stop.abort(new Error("stopped")));

  await expect(
    judge({ "a.test.js": [tests("equal"), tests("deepEqual")] }, { signal: stop.signal }),
  ).rejects.toThrow("stopped");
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

it("reads an expression that nests deeper than the call stack", async () => {
  const test = 'it("a", () => f(2));\n';

  expect(await alarms({ "a.test.js": [test, `${test}${"a.".repeat(20_000)}b;\n`] })).toEqual([]);
});
