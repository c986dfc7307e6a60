import { expect, it } from "vitest";
import { fc } from "../../test/support/seeded.js";
import { changedRanges, hunksOf } from "./diff-lines.js";

it("gives hunks that turn the old text into the new", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", ""));
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const text = (list) => list.map((line) => `${line}\n`).join("");
      const patched = [...before];
      for (const { oldStart, removed, added } of hunksOf(text(before), text(after)).reverse()) {
        patched.splice(oldStart - 1, removed.length, ...added);
      }
      expect(patched).toEqual(after);
    }),
  );
});

it("does not count line endings as a change", () => {
  expect(changedRanges("a\nb\nc\n", "a\r\nB\r\nc\r\n")).toEqual([{ start: 2, end: 2 }]);
});
