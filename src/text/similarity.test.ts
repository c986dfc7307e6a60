import { expect, it } from "vitest";
import { containment, similarity, words } from "./similarity.js";

it("ignores case, accents, endings and small words", () => {
  expect(words("Café 3.5 mm, 東京")).toEqual(["cafe", "3.5", "mm", "東", "京"]);
  expect(similarity("Fixing the parsers", "fix a parser")).toBe(1);
  expect(similarity("fix a parser", "")).toBe(0);
  expect(containment("parser tests", "fix the parser")).toBe(0.5);
});
