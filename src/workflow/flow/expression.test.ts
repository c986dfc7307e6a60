import { expect, it } from "vitest";
import { evaluate, isTrue, parseExpression } from "./expression.js";

const values = {
  low: 0.1,
  text: "0.9",
  no: "false",
  sly: "0 || true",
  none: null,
  review: { approved: false },
  list: [],
};
const holds = (source: string) => isTrue(evaluate(parseExpression(source), ([name]) => values[name]));

it.each([
  ["0.1 > 0.8", false],
  ["${low} > 0.8", false],
  ["${low > 0.8}", false],
  ["${text} >= 0.9 && low <= 0.1", true],
  ["${no}", false],
  ["!${no}", true],
  ["${review}", false],
  ["${list}", false],
  ["${sly} == 0", false],
  ["'${no}' == 'false'", true],
  ["no == false", true],
  ["none != null", false],
  ["none > 0", false],
  ["sly contains 'true'", true],
  ["true or false and false", true],
  ["(true or false) and false", false],
  ["-1 < low", true],
])("%s is %s", (source, expected) => {
  expect(holds(source)).toBe(expected);
});

it.each(["", "1 >", "(1", "a = 1", "a b", "'x ${a}'", "(".repeat(600)])("refuses %j", (source) => {
  expect(() => parseExpression(source)).toThrow(SyntaxError);
});

it("will not order text", () => {
  expect(() => holds("sly > 1")).toThrow(RangeError);
});
