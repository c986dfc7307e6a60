import { expect, it } from "vitest";
import { fc } from "../../test/support/seeded.js";
import { splitSentences } from "./sentences.js";

it.each([
  [["Dr. Lee saw Fig. 2, e.g. Panel A.", "It was 3.5 mm!", "Why?"], " "],
  [["Smith et al. (2020) grew E. coli in the U.S. in May.", "We edited a.ts.", "then stopped"], " "],
  [["# Title", "A wrapped\nline.", "1. First", "- second"], "\n"],
  [['He said "Stop."', "It did.[1]", "Done"], " "],
])("finds %j", (sentences, glue) => {
  expect(splitSentences(sentences.join(glue)).map(({ text }) => text)).toEqual(sentences);
});

it("loses nothing, and gives true offsets", () => {
  const piece = fc.constantFrom("a", "B", ".", "?", " ", "\n", "Dr", "1", "- ", '"', "。");
  fc.assert(
    fc.property(fc.array(piece), fc.boolean(), (pieces, lines) => {
      const text = pieces.join("");
      const sentences = splitSentences(text, { lines });
      for (const { start, end, text: own } of sentences) expect(text.slice(start, end)).toBe(own);
      expect(
        sentences
          .map((s) => s.text)
          .join("")
          .replace(/\s/g, ""),
      ).toBe(text.replace(/\s/g, ""));
    }),
  );
});
