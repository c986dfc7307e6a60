import { expect, it } from "vitest";
import { readTask } from "../../../text/task.js";
import { asksFor, isKnown } from "./relevance.js";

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
  ["Mend tests/test_money.py", true],
  ["test_add_rounds fails since Monday", true],
  ["Fix money.py", true],
  ["Fix add for negative numbers", true],
  ["The invoice rounds wrongly when you add a coupon", false],
  ["Print the money in bold", false],
  ["Add a --verbose flag", false],
  ["Tidy up cli.py", false],
  ["Tidy up the flags. test_add_rounds[2] already fails.", false],
])("%s names the test or its source: %s", (task, names) => {
  expect(asksFor(readTask(task), test, BODY)).toBe(names);
});
