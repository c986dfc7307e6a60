import { expect, it } from "vitest";
import { languageOf } from "../../../languages/index.js";
import { readExamples } from "./read.js";

const fenced = (code, label = "") => `\`\`\`${label}\n${code}\n\`\`\``;

/** Each step as `code`, then `mood:value` or `mood!Error` for each thing stated. */
async function read(path, task) {
  const steps = await readExamples(task, {
    path,
    probing: languageOf(path).probing,
    defined: new Set(["own"]),
  });
  return steps.map(({ code, stated }) =>
    [code, ...stated.map(({ mood, isError, text }) => `${mood}${isError ? "!" : ":"}${text}`)].join(" | "),
  );
}

it.each([
  ["a doctest", fenced(">>> a = f(1)\n>>> a\n[1,\n 2]"), ["a = f(1)", "a | unclear:[1,\n 2]"]],
  ["one without fences, from Windows", "See\r\n>>> f(1)\r\n'3'\r\nAnd so on.", ["f(1) | unclear:'3'"]],
  ["one that is called wrong", `${fenced(">>> f(1)\n3")}\nThis is wrong.`, ["f(1) | observed:3"]],
  ["a loop", ">>> for a in b:\n...     f(a)\n1", ["for a in b:\n    f(a) | unclear:1"]],
  [
    "a notebook's cell",
    fenced("In [1]: a = 1\n        f(a)\nOut[1]: 2", "julia"),
    ["a = 1\nf(a) | observed:2"],
  ],
  [
    "a pasted error",
    '>>> f([])\nTraceback (most recent call last):\n  File "a.py", line 2, in f\n    return g(a)\nKeyError: 1\nPlease fix.',
    ["f([]) | observed!KeyError"],
  ],
  [
    "a traceback alone",
    fenced(
      'Traceback (most recent call last):\n  File "r.py", line 3, in <module>\n    f("")\n  File "a.py", line 2, in f\n    g(a)\nIndexError: no',
    ),
    ['f("")'],
  ],
  [
    "a script with comments",
    fenced("import a\nf(\n  1,\n)  # => 2\ng(1)  # gives 3, should be 4", "py"),
    ["import a", "f(\n  1,\n)  # => 2 | unclear:2", "g(1)  # gives 3, should be 4 | wanted:4 | observed:3"],
  ],
  ["a result after the code", `${fenced("print(f(1))")}\nExpected output: \`2\``, ["print(f(1)) | wanted:2"]],
  [
    "blocks of output",
    `${fenced("print(f(1))\nprint(f(2))")}\nActual output:\n${fenced("a(1)\n2")}\n**Expected behaviour**\n${fenced("1\n2")}`,
    ["print(f(1)) | observed:a(1) | wanted:1", "print(f(2)) | observed:2 | wanted:2"],
  ],
  ["a wish far from the code", "f(1) gives 2.\nA\nB\nC\nIt should return 3.", ["f(1) | unclear:2"]],
  ["a wish after what has no value", "import a\nIt should return 3.", ["import a"]],
  ["a test", fenced("def test_a():\n    assert f(1)"), ["def test_a():\n    assert f(1)", "test_a()"]],
  [
    "a call in a sentence",
    "`f(2, [1])` should return `[]`, but g(3).a gives 4.",
    ["f(2, [1]) | wanted:[]", "g(3).a | unclear:4"],
  ],
  ["two results", "f(200) returns 200 instead of 180.", ["f(200) | unclear:200 | unclear:180"]],
  ["an error that is wanted", "`f(-1)` should raise a ValueError.", ["f(-1) | wanted!ValueError"]],
  ["an error that is not", "`f([])` should not crash.", ["f([]) | observed!"]],
  ["a call of which nothing is said", "Never call `wipe('/')`. Fix parse() too.", []],
  ["a count that is no result", "f(1) should return 3 items.", []],
  ["the project's own code, quoted", fenced("def own(a):\n    return g(a)\n\nown(1)"), ["own(1)"]],
  ["other languages", `${fenced("f(1)", "js")}\n${fenced("+ f(1)", "diff")}\n${fenced("rm(a)", "sh")}`, []],
  ["prose", "Description\n(last modified by Sam)\nNote: see (a)\nIt is import related.", []],
])("reads %s in Python", async (_name, task, steps) => {
  expect(await read("a.py", task)).toEqual(steps);
});

it.each([
  [
    "a session",
    fenced("> f('a')\n'b'\n> f()\nUncaught TypeError: no\n    at f (a.js:1:1)"),
    ["f('a') | unclear:'b'", "f() | observed!TypeError"],
  ],
  [
    "a script",
    fenced('import { f } from "a";\nawait f(1); // expected: 2', "ts"),
    ['import { f } from "a";', "await f(1); // expected: 2 | wanted:2"],
  ],
  ["a quotation", "> it fails (sometimes)", []],
  [
    "the project's own code, quoted",
    fenced("export function own(a) {\n  return g(a);\n}\nconst own = (a) => g(a);"),
    [],
  ],
])("reads %s in JavaScript", async (_name, task, steps) => {
  expect(await read("a.js", task)).toEqual(steps);
});
