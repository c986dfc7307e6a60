import { expect, it } from "vitest";
import { fc } from "../../test/support/seeded.js";
import { markQuotes } from "./marks.js";

it("keeps the text whole, and covers exactly each quote that is in it", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 30 });
  const quote = fc.string({ unit: fc.constantFrom("a", "b", " "), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(text, fc.array(fc.record({ quote })), (whole, labels) => {
      const { pieces, unplaced } = markQuotes(whole, labels);
      expect(pieces.map((piece) => piece.text).join("")).toBe(whole);
      for (const label of labels) {
        const covered = pieces.filter((piece) => piece.under.includes(label));
        const found = whole.includes(label.quote);
        expect(covered.map((piece) => piece.text).join("")).toBe(found ? label.quote : "");
        expect(found ? covered.at(-1)?.ending : unplaced).toContain(label);
      }
    }),
  );
});
