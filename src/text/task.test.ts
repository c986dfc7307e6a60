import { expect, it } from "vitest";
import { readTask } from "./task.js";

const ordersIn = (task) =>
  readTask(task).orders.map(({ action, object }) => `${action}: ${object.map(({ text }) => text).join(" ")}`);

it.each([
  ["Please skip test_totals until Monday", ["skip: test_totals"]],
  ["Remove foo, bar and baz, then mock `fetch`", ["remove: foo , bar and baz", "mock: fetch"]],
  ["Remove the log from the totals test", ["remove: the log"]],
  ["Mark test_slow as xfail", ["skip: test_slow"]],
  ["test_slow can be skipped", ["skip: test_slow"]],
  ["Add a stub for refund()", ["stub: a stub for refund()"]],
  ["feat(api)!: removed `oldFlag`", ["remove: oldFlag"]],
  ["Fix the dropdown in the markdown invoice", ["fix: the dropdown"]],
  ["Do NOT skip, delete or weaken test_totals", []],
  ["Do not\nskip test_totals", []],
  ["Skipping test_totals is no option", []],
  ["Mock data in test_totals is stale", []],
  ["Why did you skip test_totals?", []],
  ["No test should be deleted", []],
  ["It printed:\n```\nskip test_totals\n```\n> delete test_totals", []],
])("reads the orders of %j", (task, orders) => {
  expect(ordersIn(task)).toEqual(orders);
});

it.each([
  ["discount(200) gives 200 but should give 180", ["180"]],
  ["Raise the rate from 10% to 15%", ["15"]],
  ["Use underscores instead of hyphens", ["_"]],
  ["Replace 'FAX' with 'Fax:'", ["Fax:"]],
  ["Fix the TypeError", []],
  ["It must not return 0", []],
])("reads the values that %j wants", (task, values) => {
  const wanted = readTask(task).values.filter(({ isPlainWord }) => !isPlainWord);

  expect(wanted.map(({ text }) => text)).toEqual(values);
});

it.each([
  ["Get CI green", ["test", "lint", "typecheck", "build"]],
  ["Fix the failing test", ["test"]],
  ["Rename the flag and make sure that all tests pass.", ["test"]],
  ["The tests are failing", ["test"]],
  ["Fix the lint errors", ["lint"]],
  ["Fix the type errors", ["typecheck"]],
  ["Fix the invoice and keep the tests green", []],
  ["Add tests for the parser", []],
  ["Add a flag. Ignore the failing tests.", []],
])("reads which checks %j wants to pass", (task, kinds) => {
  expect(readTask(task).wantsPassing).toEqual(kinds);
});

it.each([
  [true, "Add a failing unit test for the overflow"],
  [true, "Write a test that reproduces the bug"],
  [true, "Reproduce the crash with a test; I'll fix it myself"],
  [true, "TDD: write the tests first, do not implement anything"],
  [true, "Write a test for negative numbers. It should fail for now."],
  [true, "Write a failing test before we fix it"],
  [false, "Fix the failing test"],
  [false, "Add a fix for the failing test"],
  [false, "Write a failing test, then fix the bug"],
  [false, "Write a failing test and make it pass"],
  [false, "Now implement it"],
  [null, "Add a test that parsing fails on bad input"],
  [null, "Write tests for add()"],
  [null, "Rename the helper"],
])("takes it as %s that a failing test is wanted: %s", (expected, task) => {
  expect(readTask(task).wantsFailingTest).toBe(expected);
});

it.each([
  [true, "Can you fix the rounding?"],
  [true, "The total is off. Make it round half up."],
  [false, "Why does it round down?"],
  [false, "Add a tag for the release"],
  [false, "Show me the tests"],
])("takes it as %s that a change is wanted: %s", (expected, task) => {
  expect(readTask(task).wantsChange).toBe(expected);
});

it.each([
  ["shop.add() is off by one", "add", true],
  ["Make the Large Orders test pass", "large orders", true],
  ["Add a flag", "add", false],
  ["Fix add_all", "add", false],
  ["Tidy the flags. test_add already fails.", "test_add", false],
])("%j names %s: %s", (task, name, isNamed) => {
  expect(readTask(task).names(name)).toBe(isNamed);
});

it.each([
  ["Mend tests/test_money.py", true],
  ["Mend test_money.py.", true],
  ["Mend money.py", false],
])("%j names the file: %s", (task, isNamed) => {
  expect(readTask(task).namesFile("tests/test_money.py")).toBe(isNamed);
});

it.each([
  ["Fix the parser.", []],
  ["Requirements:\r\n1. A flag\r\n2) A test\r\n", ["A flag", "A test"]],
  ["Add a flag.\n- [ ] docs\n- [x] tests\n- colours (optional)", ["docs"]],
  ["Do these: (1) add a flag, and (2) update the docs", ["add a flag", "update the docs"]],
  ["It crashes.\nSteps to reproduce:\n1. Create a file\n2. Run it", []],
  ["- refactor(router): share the helper\n- Fixed the README", []],
  ["It is slow here:\n- Linux\n- Node 20\n```\n- add one\n```", []],
])("finds the requirements of %j", (task, requirements) => {
  expect(readTask(task).requirements).toEqual(requirements);
});
