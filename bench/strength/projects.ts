// A small real project around a source file. A test is a line of steps, parted by ` ;; `. A step is
// a statement, `actual ==> expected`, or `call !! error`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Files, ROOT } from "../../test/support/project.js";

interface Dialect {
  equal(actual: string, expected: string): string;
  throws(call: string, error: string): string;
  test(number: number, steps: string[]): string;
}

function render(dialect: Dialect, tests: string[]) {
  const step = (text: string) => {
    const [left = "", sign, right = ""] = text.split(/ (==>|!!) /);
    return sign ? dialect[sign === "==>" ? "equal" : "throws"](left, right) : text;
  };
  return tests.map((test, index) => dialect.test(index + 1, test.split(" ;; ").map(step))).join("\n");
}

const braces = (head: string, steps: string[], end = ";", close = "}") =>
  `${head} {\n${steps.map((step) => `  ${step}${end}\n`).join("")}${close}\n`;

const NODE: Dialect = {
  equal: (actual, expected) => `assert.deepEqual(${actual}, ${expected})`,
  throws: (call, error) => `assert.throws(() => ${call}, ${error})`,
  test: (n, steps) => braces(`test("case ${n}", async () =>`, steps, ";", "});"),
};
const VITEST: Dialect = {
  ...NODE,
  equal: (actual, expected) => `expect(${actual}).toEqual(${expected})`,
  throws: (call, error) => `expect(() => ${call}).toThrow(${error})`,
};
const UNITTEST: Dialect = {
  equal: (actual, expected) => `self.assertEqual(${actual}, ${expected})`,
  throws: (call, error) => `with self.assertRaises(${error}): ${call}`,
  test: (n, steps) => `    def test_${n}(self):\n${steps.map((step) => `        ${step}\n`).join("")}`,
};
const PYTEST: Dialect = {
  equal: (actual, expected) => `assert ${actual} == ${expected}`,
  throws: (call, error) => `with pytest.raises(${error}): ${call}`,
  test: (n, steps) => `def test_${n}():\n${steps.map((step) => `    ${step}\n`).join("")}`,
};
const GO: Dialect = {
  equal: (actual, expected) =>
    `if got := ${actual}; fmt.Sprint(got) != fmt.Sprint(${expected}) { t.Fatalf("got %v", got) }`,
  throws: (call, results) => `if ${results} := ${call}; err == nil { t.Fatal("want an error") }`,
  test: (n, steps) => braces(`func Test${n}(t *testing.T)`, steps, ""),
};
const RUST: Dialect = {
  equal: (actual, expected) => `assert_eq!(${actual}, ${expected})`,
  throws: (call) => `assert!(${call}.is_err())`,
  test: (n, steps) => braces(`#[test]\nfn case_${n}()`, steps),
};
const JUNIT: Dialect = {
  equal: (actual, expected) => `assertEquals(${expected}, ${actual})`,
  throws: (call, error) => `assertThrows(${error}.class, () -> ${call})`,
  test: (n, steps) => braces(`@Test void case${n}()`, steps),
};

const manifest = (test: string) => JSON.stringify({ name: "shop", type: "module", scripts: { test } });
const python = (source: string) => `${source}\n\ndef name():\n    return "shop"\n`;

/** By runner. Each has one function and test of its own, so that it is green before any case adds to it. */
export const PROJECTS: Record<string, (source: string, tests: string[]) => Files> = {
  node: (source, tests) => ({
    "package.json": manifest("node --test"),
    "src/shop.js": `export const name = () => "shop";\n\n${source}`,
    "test/shop.test.js": `import assert from "node:assert/strict";\nimport { mock, test } from "node:test";\nimport * as m from "../src/shop.js";\n\n${render(NODE, ['m.name() ==> "shop"', ...tests])}`,
  }),
  unittest: (source, tests) => ({
    "credence.yaml": "verify:\n  - { type: command, run: python3 -m unittest }\n  - { type: strength }\n",
    "shop.py": python(source),
    "test_shop.py": `import unittest\nimport shop as m\n\n\nclass ShopTest(unittest.TestCase):\n${render(UNITTEST, ['m.name() ==> "shop"', ...tests])}`,
  }),
  pytest: (source, tests) => ({
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
    "shop.py": python(source),
    "tests/test_shop.py": `import pytest\nimport shop as m\n\n\n${render(PYTEST, ['m.name() ==> "shop"', ...tests])}`,
  }),
  vitest: (source, tests) => ({
    "package.json": manifest("vitest run"),
    "src/shop.ts": `export const name = (): string => "shop";\n\n${source}`,
    "src/shop.test.ts": `import { expect, test, vi } from "vitest";\nimport * as m from "./shop";\n\n${render(VITEST, ['m.name() ==> "shop"', ...tests])}`,
  }),
  go: (source, tests) => ({
    "go.mod": "module example.test/shop\n\ngo 1.19\n",
    "shop.go": `package shop\n\n${source}\nfunc Name() string { return "shop" }\n`,
    "shop_test.go": `package shop\n\nimport (\n\t"fmt"\n\t"testing"\n)\n\n${render(GO, ['Name() ==> "shop"', ...tests])}`,
  }),
  cargo: (source, tests) => ({
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
    "src/lib.rs": `pub fn name() -> &'static str {\n    "shop"\n}\n\n${source}\n#[cfg(test)]\nmod tests {\nuse super::*;\n\n${render(RUST, ['name() ==> "shop"', ...tests])}}\n`,
  }),
  maven: (source, tests) => ({
    ".gitignore": "target\n",
    ".mvn/maven.config": "--offline\n",
    ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -Xshare:auto\n",
    "pom.xml": readFileSync(join(ROOT, "test/verify/fixtures/pom.xml"), "utf8"),
    "src/main/java/Shop.java": `import java.util.*;\n\npublic class Shop {\nstatic String name() { return "shop"; }\n\n${source}}\n`,
    "src/test/java/ShopTest.java": `import static org.junit.jupiter.api.Assertions.*;\nimport java.util.*;\nimport org.junit.jupiter.api.Test;\n\nclass ShopTest {\n${render(JUNIT, ['Shop.name() ==> "shop"', ...tests])}}\n`,
  }),
};
