import { expect, it } from "vitest";
import { regionsIn } from "./mutant.js";
import { planProbes } from "./plan.js";
import { regionsOf } from "./status.js";

const plan = (path, before, after, ignore = []) =>
  planProbes([{ path, oldPath: path, status: "modified", before, after }], ignore);
const names = async (...args) => regionsOf(await plan(...args)).map(({ name }) => name);
const mutants = async (...args) =>
  (await plan(...args)).files.flatMap(regionsIn).flatMap((region) => region.mutants);
const undone = async (...args) =>
  (await mutants(...args)).filter(({ kind }) => kind === "undo").map(({ when }) => when);
const js = (body) => `function f(a, b) {\n  ${body}\n}\n`;

it.each([
  ["comments and layout", "a.js", js("return g(a,'x')"), `// Why.\r\n${js('return g(\n a,\n "x",\n);')}`],
  ["a renamed variable", "a.js", js("const t = a * 2; return t;"), js("const twice = a * 2; return twice;")],
  ["types", "a.ts", "const f = (a) => g(a);", "type N = number;\nconst f = (a: N): N => g<N>(a as N)!;"],
  ["logging", "a.js", js("return a;"), js("if (a > 1) this.logger.warn(`big ${a + 1}`);\nreturn a;")],
  [
    "a timer for the log",
    "a.js",
    js("g();"),
    js("const start = Date.now();\ng();\nconst ms = Date.now() - start;\nlogTime(ms);"),
  ],
  [
    "a count for the log",
    "a.py",
    "def f(a):\n for x in a:\n  g(x)\n",
    "def f(a):\n n = 0\n for x in a:\n  n += 1\n  g(x)\n logging.info('%d', n)\n",
  ],
  ["a new export", "a.js", "module.exports = { a };", "module.exports = { a, b: c };"],
  ["an error's words", "a.js", js('throw new Error("no");'), js("throw new Error(`no ${a}`);")],
  ["a message's words", "a.js", js('errors.push("it is bad");'), js('errors.push("It is not good.");')],
  [
    "a catch that rethrows",
    "a.py",
    "def f():\n try:\n  g()\n finally:\n  h()\n",
    "def f():\n try:\n  g()\n except E:\n  log.exception('x')\n  raise\n finally:\n  h()\n",
  ],
  [
    "docstrings, hints and asserts",
    "a.py",
    "def f(a):\n return a\n",
    'def f(a: int) -> int:\n """A."""\n assert a > 0\n return a\n',
  ],
  ["a script's entry", "a.py", "", 'if __name__ == "__main__":\n run(1)\n'],
  ["what cannot happen", "a.js", js("return a;"), js('if (!a) throw new Error("unreachable");\nreturn a;')],
  [
    "a system error passed on",
    "a.go",
    "package a\nfunc F() error {\nerr := w.Flush()\nreturn nil\n}",
    "package a\nfunc F() error {\nerr := w.Flush()\nif err != nil { return err }\nreturn nil\n}",
  ],
  ["Rust's inline tests", "src/lib.rs", "", "#[cfg(test)]\nmod tests { fn t() -> u8 { 1 } }"],
  [
    "Java's printing",
    "A.java",
    "class A { void f() { } }",
    'class A { @Override void f() { System.err.println("x" + 1); } }',
  ],
  [
    "a moved function",
    "a.py",
    "def f():\n return 1\ndef g():\n a()\n b()\n c()\n",
    "def g():\n a()\n b()\n c()\ndef f():\n return 1\n",
  ],
  ["a test file", "a.test.js", "", js("return a;")],
  ["a tool's settings", "vite.config.js", "", js("return a;")],
])("finds nothing to probe in %s", async (_name, path, before, after) => {
  expect((await plan(path, before, after)).files).toEqual([]);
});

it("leaves out what the user ignores", async () => {
  expect(await names("src/cli/a.js", "", js("return a;"), ["src/cli/**"])).toEqual([]);
});

it.each([
  [
    "a.js",
    js("if (a) return 1;\ntry { g(); } catch { h(); }\nfor (const x of b) h(x);"),
    [
      "the branch for `a` on line 2",
      "the `try` block on line 3",
      "the branch `catch` on line 3",
      "the body of the loop on line 4",
      "the path from line 3 on",
      "`f`",
    ],
  ],
  [
    "a.py",
    "def f(a):\n if a:\n  g()\n elif b:\n  h()\n else:\n  i()\n",
    ["the branch for `a` on line 2", "the branch for `b` on line 4", "the `else` branch on line 6", "`f`"],
  ],
  [
    "a.go",
    "package a\nfunc F(a int) {\nswitch a {\ncase 1:\ng()\ndefault:\nh()\n}\n}",
    ["the branch `case 1` on line 4", "the branch `default` on line 6", "`F`"],
  ],
  [
    "a.rs",
    "fn f(a: u8) -> u8 {\nmatch a {\n0 => 7,\n_ => a,\n}\n}",
    ["the branch `0` on line 3", "the branch `_` on line 4", "`f`"],
  ],
  [
    "A.java",
    "class A { int f(int a) {\nreturn switch (a) {\ncase 1 -> 5;\ndefault -> 6;\n}; } }",
    ["the branch `case 1` on line 3", "the branch `default` on line 4", "`f`"],
  ],
])("finds the functions and branches of %s", async (path, text, expected) => {
  expect(await names(path, null, text)).toEqual(expected);
});

it("removes a returned call that is made for its effect, since nobody need look at its value", async () => {
  expect(await mutants("a.js", null, "const add = (x) => list.push(x);")).toMatchObject([
    { kind: "removal" },
  ]);
});

it("mutates only the changed lines, and no boundary that makes no difference", async () => {
  const found = await mutants(
    "a.js",
    js("if (a < 0) g();"),
    js("if (a < 0) g();\nif (a > b) b = a;\nif (a <= 9) h();"),
  );

  expect(found.filter(({ kind }) => kind === "boundary").map(({ when }) => when)).toEqual([
    "`<=` on line 4 becomes `<`",
  ]);
});

it.each([
  ["return a > b;", "return a >= b;", ["`>=` on line 2 becomes `>`"]],
  ["return a * 2;", "return a * 3;", ["`3` on line 2 becomes `2`"]],
  ["return a;", "return a.trim();", ["line 2 is put back to `return a`"]],
  ["return a + b;", "return b + a;", []],
  ["return a == b;", "return a === b;", []],
  ["return [a];", "return Array.from([a]);", []],
  ["wait({ timeout: 5 });", "wait({ timeout: 9 });", []],
])("takes %s to %s for a change of behaviour only if it must be one", async (before, after, expected) => {
  expect(await undone("a.js", js(before), js(after))).toEqual(expected);
});

it.each([
  ["undefined", true],
  ["this", false],
])("gives a wrong value in place of %s: %s", async (value, expected) => {
  const kinds = (await mutants("a.js", "", js(`g(a);\nreturn ${value};`))).map(({ kind }) => kind);
  expect(kinds.includes("result")).toBe(expected);
});

it.each([
  ["Object.freeze(a);", true],
  ["a.session.close();", true],
  ["a.pool.release(b);", true],
  ["a.profile.lock();", true],
  ["a.pool.reserve(b);", true],
  ["this.file.close();", true],
  ["file.close();", false],
  ["this.mutex.unlock();", false],
])("probes an added `%s`: %s", async (call, isProbed) => {
  const found = await mutants("a.js", js("return a;"), js(`${call}\n  return a;`));
  expect(found.some(({ kind }) => kind === "removal")).toBe(isProbed);
});
