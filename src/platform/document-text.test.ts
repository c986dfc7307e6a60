import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { expect, it } from "vitest";
import { fc } from "../../test/support/seeded.js";
import { decodeDocument } from "./document-text.js";

const ENGLISH = "The study of the streets in the city found that the shade is cooler than the sun. ";
const page = (number: number) => createSinglebyteEncoder(`windows-${number}`);
const hex = (digits: string) => () => Buffer.from(digits, "hex");

it.each<[string, string, (text: string) => Uint8Array]>([
  ["Windows-1252", `${ENGLISH}Müller’s “café” costs £5 – naïve.`, page(1252)],
  ["Windows-1252 with one accent", `${ENGLISH.repeat(20)}El Niño`, page(1252)],
  ["Windows-1250", "Drzewa uliczne obniżają temperaturę powietrza w mieście.", page(1250)],
  ["Windows-1251", "Уличные деревья снижают температуру воздуха в городе.", page(1251)],
  ["Windows-1253", "Τα δέντρα των δρόμων μειώνουν τη θερμοκρασία της πόλης.", page(1253)],
  ["Shift JIS", "これは日本語です。", hex("82b182ea82cd93fa967b8cea82c582b78142")],
  ["UTF-8 with a NUL", "- [ ] Fix the café total\0\n  and test it\n- [x] Done\n- Add a flag\n", Buffer.from],
  ["UTF-16 with a mark", "é", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["UTF-8 with a mark", "é", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-8 whose first accent comes late", `${ENGLISH.repeat(4000)}café`, Buffer.from],
  ["UTF-8 that declares another encoding", '<meta charset="windows-1251"> café', Buffer.from],
  ["a terminal's output", "\u001b(B\u001b[m ok \u001b$B ~{ab~} +AGE-", Buffer.from],
  ["nothing", "", Buffer.from],
])("reads %s", (_name, text, encode) => {
  expect(decodeDocument(encode(text))).toBe(text);
});

it("never misreads UTF-8", () => {
  const piece = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.constant(ENGLISH));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("").replace(/[\r\uFEFF]/g, "");
      expect(decodeDocument(Buffer.from(text))).toBe(text);
    }),
    { numRuns: 300 },
  );
});
