import { expect, it } from "vitest";
import { asksThatTestsPass, isKnown, namesTest } from "./relevance.js";

const test = {
  id: "tests/test_money.py::Totals::test_add_rounds[2]",
  name: "test_add_rounds[2]",
  file: "tests/test_money.py",
};
const BODY = "from shop.pricing import add\n\ndef test_add_rounds():\n    assert add(1, 2) == 3\n";

it.each([
  [test.id, true],
  ["tests/test_money.py::Totals::test_add_rounds", true],
  ["test_add_rounds", true],
  ["tests/test_money.py", true],
  ["*::Totals::*", true],
  ["test_add", false],
  ["rounds*", false],
])("the known failure %s covers the test: %s", (entry, covers) => {
  expect(isKnown(test, [entry])).toBe(covers);
});

it.each([
  ["Get CI green", true],
  ["Fix the failing test", true],
  ["Rename the flag and make sure that all tests pass.", true],
  ["Add tests for the parser", false],
  ["Add a flag. Ignore the failing tests.", false],
])("%s asks that the tests pass: %s", (task, asks) => {
  expect(asksThatTestsPass(task)).toBe(asks);
});

it.each([
  ["Mend tests/test_money.py", true],
  ["Fix the bug in shop/pricing.py", true],
  ["Fix add for negative numbers", true],
  ["add() is off by one", true],
  ["Money is rounded wrongly in the money module", true],
  ["Add a --verbose flag", false],
  ["Tidy up cli.py", false],
  ["Tidy up the flags. test_add_rounds[2] already fails.", false],
])("%s names the test or its source: %s", (task, names) => {
  expect(namesTest(task, test, BODY)).toBe(names);
});
