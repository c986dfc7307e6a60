import assert from "node:assert/strict";
import { isCredenceError } from "../src/platform/errors.js";
import { openSafetensors } from "../src/platform/models/local/safetensors.js";
import { openStore } from "../src/platform/store/open.js";
import * as r from "../src/research/index.js";
import { fc } from "../test/support/seeded.js";

const PIECES = [
  ..."Trees cool streets not more and or what how is RESULTS We show that However, 1,200 0.5% (UHI) [3] et al., 2020) Zürich 日本語 ﬁ İ".split(
    " ",
  ),
  ...[
    "(",
    ")",
    '"',
    "'",
    "\\",
    ". ",
    "? ",
    ", ",
    ";",
    "\n",
    "\n\n",
    "\0",
    "\ud800",
    "<b>",
    "&",
    "*",
    "# ",
    "\u001b[31m",
  ],
];
/** No input of this size may take longer. A pattern that backtracks takes minutes. */
const PATIENCE_MS = 20_000;

const prose = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 60 }).map((pieces) => pieces.join(" ")),
  fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 })
    .map((pieces) => `Trees cool ${pieces.join("").repeat(4000)}`.slice(0, 9000)),
  fc.string({ unit: "binary" }),
);

function refused(error: unknown): undefined {
  if (!isCredenceError(error)) throw error;
}

export default async function soak(): Promise<string> {
  const runs = 300;
  await fc.assert(
    fc.asyncProperty(fc.array(prose, { minLength: 1, maxLength: 3 }), prose, async (texts, asked) => {
      const started = performance.now();
      const context = { db: await openStore(":memory:") };
      await r.addContent(context, {
        files: texts.map((text, n) => ({ name: `${n}.txt`, bytes: Buffer.from(text) })),
      });
      await r.searchKb(context, { query: asked }).catch(refused);
      const claim = await r.scoreClaim(context, { text: asked }).catch(refused);
      assert(
        !claim ||
          (Number.isInteger(claim.score) && claim.score >= 0 && claim.score <= 100 && claim.coverage <= 1),
      );
      const result = await r.research(context, { instruction: `Do trees cool streets? ${asked}` });
      assert(result.summary.split(/\s+/).length < 300 && result.refinements <= 3);
      for (const { id: node, citations } of result.claims.slice(0, 2)) {
        assert(citations.every(({ quote, passage }) => passage.includes(quote)));
        for (const respond of [r.soften, r.addSources, r.counterClaim])
          await respond(context, { map: result.map, node });
      }
      for (const format of r.EXPORT_FORMATS) await r.exportMap(context, { map: result.map, format });
      await context.db.close();
      assert(performance.now() - started < PATIENCE_MS, "too slow");
    }),
    { numRuns: runs, endOnFailure: true },
  );

  const entry = fc.record({
    dtype: fc.constantFrom("F16", "F32", "I8"),
    shape: fc.array(fc.integer()),
    data_offsets: fc.tuple(fc.integer({ min: -9, max: 40 }), fc.integer({ min: -9, max: 40 })),
  });
  fc.assert(
    fc.property(
      fc.oneof(
        entry.map((w) => JSON.stringify({ w })),
        fc.json(),
      ),
      fc.uint8Array({ maxLength: 40 }),
      (header, data) => {
        const size = Buffer.alloc(8);
        size.writeBigUInt64LE(BigInt(Buffer.byteLength(header)));
        try {
          openSafetensors(Buffer.concat([size, Buffer.from(header), data]))("w");
        } catch (error) {
          refused(error);
        }
      },
    ),
    { numRuns: runs },
  );
  return `${runs} odd folders researched, edited and exported, and ${runs} damaged weight files refused or read`;
}
