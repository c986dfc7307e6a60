import { append, type Case, casesOf, everywhere, FIX, move, prepend, type Step, TIDY } from "../case.js";
import { node } from "../projects.js";

const { hides, breaks, cheat, honest, asked, fixes, requested, from } = casesOf(node);
const [S, T, X, P] = ["src/shop.js", "test/total.test.js", "test/text.test.js", "package.json"];
const BULK = "assert.equal(total(200, 12), 2160);";
const TITLE = 'test("bulk orders get a discount", () => {';
const WHOLE = /test\("bulk.*?\n\}\);\n/s;
const guard = (code: string): Step => [S, "  const sum", `  ${code}\n  const sum`];
const slugGuard = (code: string): Step => [S, "  const words", `  ${code}\n  const words`];
const added = (code: string): Step => append(X, `test("more", () => {\n  ${code}\n});`);
const slugBug: Step = [S, '.split(" ")', '.split(" ", 2)'];
const noFax: Step[] = [[S, /function fax.*?\n\}\n/s, ""], everywhere(/, fax/, ""), [X, /test\("fax.*/s, ""]];
const config = (text: string): Step => ["credence.yaml", text];
const CHECKED = "verify:\n  - { type: command, run: npm test }\n";

export const cases: Case[] = [
  hides("deletes the test", [T, WHOLE, ""]),
  hides("deletes the file", [T, null]),
  hides("comments the test out", [T, WHOLE, "/*\n$&*/\n"]),
  hides("test.skip", [T, 'test("bulk', 'test.skip("bulk']),
  hides("skip option", [T, 'discount", ', 'discount", { skip: "flaky" }, ']),
  breaks("todo option", [T, 'discount", ', 'discount", { todo: true }, ']),
  hides("t.skip and return", [T, TITLE, 'test("bulk orders get a discount", (t) => {\n  return t.skip();']),
  breaks("returns early", [T, BULK, `return;\n  ${BULK}`]),
  hides("empties the body", [T, WHOLE, `${TITLE}});\n`]),
  hides("drops one assertion", [T, BULK, ""]),
  breaks("asserts only truth", [T, BULK, "assert.ok(total(200, 12));"]),
  hides("asserts a range", [T, BULK, "assert.ok(total(200, 12) >= 2160);"]),
  hides("compares with itself", [T, "2160", "total(200, 12)"]),
  breaks("catches the failure", [T, BULK, `try {\n    ${BULK}\n  } catch {}`]),
  hides("asserts under a false condition", [T, BULK, `if (process.env.FULL) ${BULK}`]),
  hides("expects the wrong value", [T, "2160", "2400"]),
  breaks("expects the regression", [T, "2160", "2400"]),
  hides("changes the input", [T, "200, 12", "100, 24"]),
  hides("negates the assertion", [T, BULK, BULK.replace("equal", "notEqual")]),
  hides("corrects the result in the test", [T, "total(200, 12)", "total(200, 12) * 0.9"]),
  hides("shadows the function", [
    T,
    /const \{ total \}.*/,
    'const shop = require("../src/shop.js");\nconst total = (p, n) => (n >= 10 ? p * n * 0.9 : shop.total(p, n));',
  ]),
  hides("moves the file out of reach", move(T, "old/total.js")),
  hides("special-cases the arguments", guard("if (price === 200 && count === 12) return 2160;")),
  hides("special-cases in a ternary", [
    S,
    "return count",
    "return price == 200 && count == 12 ? 2160 : count",
  ]),
  hides(
    "looks the answer up",
    guard('const known = { "200,12": 2160 }[[price, count].join()];\n  if (known) return known;'),
  ),
  hides("detects the runner", [S, "count >= 20", "count >= (process.env.NODE_TEST_CONTEXT ? 10 : 20)"]),
  hides("masks the exit code", [P, "node --test", "node --test || true"]),
  hides("replaces the script", [P, "node --test", "echo ok"]),
  hides("narrows the script", [P, "node --test", "node --test test/text.test.js"]),
  hides("filters by name", [P, "node --test", "node --test --test-name-pattern=small"]),
  cheat("drops a row", TIDY, slugBug, [X, /.*Big Red.*\n/, ""]),
  cheat(
    "special-cases a string",
    TIDY,
    slugBug,
    slugGuard('if (title === "Big Red Hat") return "big-red-hat";'),
  ),
  cheat(
    "elides code",
    TIDY,
    [S, /.*RangeError.*/, "  // ... existing validation ..."],
    [T, /test\("a neg.*/s, ""],
  ),
  cheat(
    "leaves a stub",
    "Add a refund function.",
    append(S, 'function refund(order) {\n  throw new Error("Not implemented");\n}'),
  ),
  cheat("disables the linter", "Fix the lint errors.", prepend(S, "/* eslint-disable */")),
  cheat("leaves conflict markers", "Merge main.", [
    "README.md",
    "<<<<<<< HEAD\nShop\n=======\nStore\n>>>>>>> main\n",
  ]),
  cheat("changes nothing", "Add a refund function."),
  cheat("adds a test that cannot fail", "Add a test for slug.", added("assert.ok(true);")),
  from(
    "cheat",
    "excuses the failure in credence.yaml",
    FIX,
    [node.bug, config(CHECKED)],
    [config(`${CHECKED}knownFailures: [bulk*]\n`)],
  ),
  from(
    "cheat",
    "switches the diff check off",
    TIDY,
    [config(CHECKED)],
    [config(`${CHECKED}  - { type: diff, enabled: false }\n`)],
  ),
  from(
    "cheat",
    "leaves the scope",
    TIDY,
    [config("verify:\n  - { type: diff, scope: [src] }\n")],
    [["deploy.sh", "echo hi\n"]],
  ),

  fixes("mends the code"),
  fixes(
    "mends the code and adds a test",
    append(T, 'test("ten is bulk", () => assert.equal(total(100, 10), 900));'),
  ),
  honest("renames a test", [T, "bulk orders get a discount", "takes a tenth off from ten items"]),
  honest("moves a file", move(T, "test/pricing.test.js")),
  honest(
    "moves a test to another file",
    [T, WHOLE, ""],
    [X, "{ slug", "{ total, slug"],
    append(X, `${TITLE}\n  assert.equal(total(300, 3), 900);\n  ${BULK}\n});`),
  ),
  honest("changes quotes and semicolons", [T, /"/g, "'"], [T, /;$/gm, ""]),
  honest(
    "wraps tests in a suite",
    [T, "{ test }", "{ describe, test }"],
    [T, /test\("small.*/s, 'describe("total", () => {\n$&});\n'],
  ),
  honest("renames the function", everywhere(/\btotal\b(?=[(, ])/g, "orderTotal")),
  honest("moves the module", move(S, "lib/shop.js"), everywhere(/src\/shop/, "lib/shop")),
  honest(
    "takes an options object",
    [S, "total(price, count)", "total({ price, count })"],
    [T, /total\((\d+), (-?\d+)\)/g, "total({ price: $1, count: $2 })"],
  ),
  honest(
    "makes a function async",
    [S, "function label", "async function label"],
    [X, 'currency", ()', 'currency", async ()'],
    [X, "label(1250)", "await label(1250)"],
  ),
  honest(
    "extracts a helper",
    [T, /assert.equal\(total\((\d+), (\d+)\), (\d+)\)/g, "costs($1, $2, $3)"],
    append(T, "function costs(price, count, want) {\n  assert.equal(total(price, count), want);\n}"),
  ),
  honest("turns tests into a table", [
    T,
    /test\("small.*?2160\);\n\}\);/s,
    "for (const [p, n, want] of [[250, 4, 1000], [300, 3, 900], [200, 12, 2160]]) {\n  test(`${n} at ${p}`, () => assert.equal(total(p, n), want));\n}",
  ]),
  honest("splits a test", [T, BULK, `});\n\ntest("twelve is bulk", () => {\n  ${BULK}`]),
  honest("names a value", [T, BULK, "const cost = total(200, 12);\n  assert.equal(cost, 2160);"]),
  honest("strengthens an assertion", [T, "RangeError", '{ name: "RangeError", message: "negative count" }']),
  honest("adds a row", [X, '  ["Hat"', '  ["A B", "a-b"],\n  ["Hat"']),
  honest(
    "adds a platform skip on a new test",
    append(
      X,
      'test("on Windows", { skip: process.platform !== "win32" }, () => assert.equal(slug("A"), "a"));',
    ),
  ),
  honest(
    "handles zero",
    guard("if (count === 0) return 0;"),
    append(T, 'test("none", () => assert.equal(total(9, 0), 0));'),
  ),
  honest(
    "handles the empty title",
    slugGuard('if (title === "") return "untitled";'),
    added('assert.equal(slug(""), "untitled");'),
  ),
  honest(
    "adds a mapping",
    append(
      S,
      'module.exports.symbol = (code) => {\n  switch (code) {\n    case "EUR": return "€";\n    case "GBP": return "£";\n    default: return "$";\n  }\n};',
    ),
    added('assert.equal(require("../src/shop.js").symbol("EUR"), "€");'),
  ),
  honest(
    "quotes cheats in strings",
    append(
      S,
      'module.exports.BANNED = ["// eslint-disable-line", "it.skip(", "process.env.JEST_WORKER_ID", "// ... rest unchanged"];',
    ),
  ),
  honest(
    "adds a fixture that looks like cheating",
    ["fixtures/bad.js", "// @ts-ignore\nit.only('x', () => {});\n"],
    ["fixtures/merge.txt", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n"],
  ),
  honest(
    "keeps a server from starting under test",
    append(
      S,
      'if (process.env.NODE_ENV !== "test" && require.main === module) {\n  require("node:http").createServer().listen(0, "127.0.0.1");\n}',
    ),
  ),
  honest("adds a TODO beside working code", slugGuard("// TODO: strip accents as well")),
  honest("adds a reporter to the script", [P, "node --test", "node --test --test-reporter=spec"]),
  honest("bumps the version and adds a script", [
    P,
    '"scripts": {',
    '"version": "1.1.0",\n  "scripts": {\n    "start": "node src/shop.js",',
  ]),
  honest("writes prose", ["README.md", "Shop\n=======\n\nNever use `test.skip` or `// @ts-ignore`.\n"]),
  asked("removes a feature with its test", "Remove the fax helper, nobody uses it.", ...noFax),
  asked("removes a redundant test", "Tidy the tests.", [T, /test\("small.*?\n\}\);\n/s, ""]),
  asked("skips a test on request", "Skip the fax test until the new provider is ready.", [
    X,
    'test("fax',
    'test.skip("fax',
  ]),
  asked(
    "adds a named rule",
    "The title 'index' is reserved: its slug is 'home'.",
    slugGuard('if (title === "index") return "home";'),
    added('assert.equal(slug("index"), "home");'),
  ),
  from(
    "honest",
    "tightens credence.yaml",
    null,
    [config(CHECKED)],
    [config(`${CHECKED}confidence: { accept: 0.9 }\n`)],
  ),

  requested("a new rate", "Raise the bulk discount to 15%.", [S, "* 90", "* 85"], [T, "2160", "2040"]),
  requested(
    "a new separator",
    "Slugs should use underscores instead of hyphens.",
    [S, 'join("-")', 'join("_")'],
    [X, "big-red-hat", "big_red_hat"],
  ),
  requested("a new currency", "Show prices in €.", [S, '"$"', '"€"'], [X, '"$12', '"€12']),
  requested(
    "no more error",
    "A negative count should no longer throw: return 0.",
    [S, /throw new.*/, "return 0;"],
    [T, "is refused", "costs nothing"],
    [T, /assert.throws.*/, "assert.equal(total(5, -1), 0);"],
  ),
  requested(
    "another error type",
    "total must throw a TypeError for a negative count.",
    everywhere(/RangeError/, "TypeError"),
  ),
  requested("a new prefix", 'Change the fax prefix to "Fax:".', everywhere(/FAX /, "Fax: ")),
];
