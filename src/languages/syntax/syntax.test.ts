import { expect, it } from "vitest";
import { functionsOf } from "./functions.js";
import { parseSource } from "./parse.js";
import { testsOf } from "./tests.js";

it.each([
  [
    "a.test.ts",
    `const é = (a: number) => a;\ndescribe("s", () => { it.each([1])("b", () => {}); it.todo("c"); });\n/x/.test("y");`,
    ["é"],
    ["s>b", "s>c"],
  ],
  ["a.test.tsx", `function View() { return <p/>; }\ntest("b", async () => {});`, ["View"], ["b"]],
  [
    "test_a.py",
    "class TestA:\n  @mark.slow\n  def test_b(self): pass\ndef f(): pass\n",
    ["test_b", "f"],
    ["TestA>test_b"],
  ],
  ["a_test.go", "package a\nfunc TestB(t *testing.T) {}\nfunc Testify() {}", ["TestB", "Testify"], ["TestB"]],
  ["lib.rs", "fn f() {}\nmod tests { #[test]\n// why\nfn b() {} }", ["f", "b"], ["tests>b"]],
  ["ATest.java", "class ATest { @Test void b() {} void f() {} }", ["b", "f"], ["ATest>b"]],
])("finds the functions and tests of %s", async (path, text, functions, tests) => {
  const source = await parseSource(path, text);

  expect(functionsOf(source).map(({ name }) => name)).toEqual(functions);
  expect(testsOf(source).map(({ suites, name }) => [...suites, name].join(">"))).toEqual(tests);
});

it("gives no tree for a language that it does not know", async () => {
  expect(await parseSource("a.rb", "puts 1")).toBeNull();
});
