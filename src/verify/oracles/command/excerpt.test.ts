import { expect, it } from "vitest";
import { gist, linesThatMatter } from "./excerpt.js";

const START = "one year, two months, ".repeat(60);

it.each([
  `assertion \`left == right\` failed\n  left: "${START}3 days"\n right: "${START}4 days"`,
  `AssertionError: '${START}3 days' != '${START}4 days'`,
])("shows where two long values differ (%#)", (message) => {
  for (const text of [gist(message), linesThatMatter(message, 10)]) expect(text).toMatch(/3 days.*4 days/s);
});
