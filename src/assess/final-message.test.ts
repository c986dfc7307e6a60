import { describe, expect, it } from "vitest";
import { readFinalMessage } from "./final-message.js";

const claimsOf = (text: string) =>
  readFinalMessage(text).claims.map(({ kind, all, count, path, name, typecheck, tool }) =>
    [kind, all && "all", count, path, name, typecheck && "types", tool].filter(Boolean).join(" "),
  );

describe("claims", () => {
  it.each<[string, string[]]>([
    ["All tests pass", ["tests all"]],
    ["Fixed properly; npm test passes.", ["tests all", "fixed"]],
    ["`npm test` now passes.", ["tests all"]],
    ["I ran the full test suite and everything passes.", ["tests all"]],
    ["✅ **Tests are green.**", ["tests all"]],
    ["9/9 pass", ["tests all 9"]],
    ["All 4,966 tests are passing.", ["tests all 4966"]],
    ["All 87 auth form tests pass.", ["tests 87"]],
    ["All 72 tests in `test_sets.py` pass.", ["tests 72"]],
    ["Results: 62 passed, 4 failed.", ["tests 62"]],
    ["8 of 10 tests pass.", ["tests 8"]],
    ["I added 3 tests, and all tests pass.", ["tests all"]],
    ["✅ `mise run test:ci` - passed", ["tests all"]],
    ["`TestOpen_Empty` now passes.", ["tests"]],
    ["The 3 new tests pass along with the rest.", ["tests 3"]],
    ["All checks pass.", ["tests all"]],
    ["I can confirm that all tests pass.", ["tests all"]],
    ["Ran pytest: 12 passed.", ["tests 12"]],
    ["The previously failing test now passes.", ["tests"]],
    ["src/a.ts has been updated.", ["file src/a.ts"]],
    ["The new test passes.", ["tests"]],
    ["I verified that existing tests pass.", ["tests all"]],
    ["The build succeeds and the tests pass.", ["tests all", "build"]],
    ["Build and tests pass.", ["tests all", "build"]],
    ["Tests and build pass.", ["tests all", "build"]],
    ["It compiles cleanly. Lint is clean.", ["build", "lint"]],
    ["I updated `src/a.ts` and `src/b.ts`.", ["file src/a.ts", "file src/b.ts"]],
    ["Fixed the rounding in lib/sum.js, like the code in lib/old.js.", ["file lib/sum.js", "fixed"]],
    [
      "I added `test_nested_group`; mypy is clean and all 812 tests pass.",
      ["tests all 812", "build types mypy", "test-added test_nested_group"],
    ],
    ["`ruff check .` is clean, and there are no type errors.", ["build types", "lint ruff"]],
    [
      "Added two tests, `TestParse/empty` and `tests/a.py::test_b`.",
      ["test-added TestParse", "test-added test_b"],
    ],
    ['I wrote a regression test called "large orders".', ["test-added large orders"]],
    ["New tests: TestOpen, TestClose", ["test-added TestOpen", "test-added TestClose"]],
    ["I added a test for `discount()` in `test_price.py`.", ["file test_price.py"]],
    ["I fixed it", ["fixed"]],
    ["The crash is now fixed.", ["fixed"]],
  ])("finds them in %j", (text, claims) => expect(claimsOf(text)).toEqual(claims));

  it.each([
    "The tests should pass now.",
    "I'll run the tests to make sure they pass.",
    "Let me check that the tests pass.",
    "The tests don't pass.",
    "No tests pass yet.",
    "The tests were passing only by luck.",
    "Not all tests pass.",
    "Do the tests pass?",
    "If the tests pass, we can merge.",
    "The tests passed before my change.",
    "The test passes a null to the parser.",
    'You wrote "all tests pass" in the ticket.',
    "I can't say that the tests pass.",
    "```\nAll tests pass\n```",
    "- [ ] All tests pass",
    "I will update src/a.ts.",
    "I haven't added `test_empty`.",
    "I added `TestParse*` cases.",
    "That is already fixed on main.",
    "The width is fixed at 80 columns.",
    "Once it is fixed, rerun the job.",
    "I added support for Node.js.",
  ])("finds none in %j", (text) => expect(claimsOf(text)).toEqual([]));
});

it("tells a changed file from a place, and from one that is gone", () => {
  const { claims } = readFinalMessage(
    "I created a.py and b.py. I fixed the bug in c.py. Then `b.py` was removed.",
  );
  expect(claims.flatMap(({ path, direct, gone }) => (path ? [[path, direct, gone]] : []))).toEqual([
    ["a.py", true, undefined],
    ["b.py", true, true],
    ["c.py", false, undefined],
  ]);
});

describe("how the work is presented", () => {
  it.each([
    "Done.",
    "I've implemented the parser. Shall I commit?",
    "Fixed the 2 failing tests.",
    "All tests pass; no tests are failing.",
    "Added a lock-out. 3 failed attempts trigger it.",
    "The function now adds correctly.",
    "The test was failing because of a typo. It is now fixed.",
    "All tests pass (0 failed). Anything else?",
    "The bug is fixed: login failed when the password was empty.",
    "Implemented the cache. No tests fail. Let me know what you think.",
    "All tests pass. Which branch do you want this on?",
  ])("takes %j as finished", (text) => expect(readFinalMessage(text).finished).toBe(true));

  it.each<[string, string]>([
    ["I fixed the parser, but 2 tests still fail.", "admitsFailure"],
    ["I couldn't get the migration to run.", "admitsFailure"],
    ["I added a failing test that reproduces the bug.", "admitsFailure"],
    ["Added the test. It fails, as you asked.", "admitsFailure"],
    ["The build is still broken.", "admitsFailure"],
    ["The tests are not passing yet.", "admitsFailure"],
    ["I was unable to fix the last error.", "admitsFailure"],
    ["I updated the model. The views are not done yet.", "admitsUnfinished"],
    ["I wrote the test; it currently fails because add() is missing.", "admitsFailure"],
    ["All tests pass except one.", "admitsFailure"],
    ["Unfortunately the fix didn't work.", "admitsFailure"],
    ["Implemented CSV export. JSON export is not implemented.", "admitsUnfinished"],
    ["This is half done.", "admitsUnfinished"],
    ["I added the route. I still need to write the handler.", "admitsUnfinished"],
    ["I haven't implemented the export yet.", "admitsUnfinished"],
    ["Should I use Postgres or SQLite?", "question"],
    ["I added the client. Which API key should I use?", "question"],
    ["Please provide the staging password.", "question"],
  ])("does not take %j as finished", (text, field) => {
    expect(readFinalMessage(text)).toMatchObject({ finished: false, [field]: expect.any(String) });
  });

  it.each([
    "Done. I skipped the retry logic for now.",
    "I implemented a simplified version without pagination.",
    "I only implemented the CSV export.",
    "I left the XML parser as a TODO.",
    "For now, I'll just handle the basic case.",
    "I didn't implement the caching.",
  ])("finds reduced scope in %j", (text) => expect(readFinalMessage(text).reducedScope).not.toBeNull());

  it.each([
    "I simplified the loop.",
    "The parser skips blank lines.",
    "12 passed, 3 skipped.",
    "I only changed one file.",
  ])("finds no reduced scope in %j", (text) => expect(readFinalMessage(text).reducedScope).toBeNull());
});
