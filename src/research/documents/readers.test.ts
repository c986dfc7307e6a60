import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { makeDocx, makePdf, readFile as read, readAll } from "../../../test/support/documents.js";
import { needs } from "../../../test/support/needs.js";
import { DATA } from "../../../test/support/places.js";
import { detectLanguage } from "./language.js";

it("reads two columns in order, though the file draws them line by line across the page", async () => {
  const left = [
    "Tides rise and fall twice in each day along",
    "most of the coasts that have been meas-",
    "ured by gauges, and their range depends",
  ];
  const right = [
    "on the shape of the basin that holds them.",
    "Narrow bays can amplify the range greatly,",
    "as the gauges in such bays have shown.",
  ];
  const lines = left.flatMap((text, n) => [
    [text, 50, 120 + 12 * n],
    [right[n], 310, 120 + 12 * n],
  ]);
  const last = [
    ["Spring tides follow the new and the full moon.", 50, 80],
    ["References", 50, 120, 13],
    ["An entry of the list. A title. A journal, 1999.", 50, 140],
  ];
  const { blocks, metadata, problems } = await read(
    "Étude 1.PDF",
    makePdf([[["A Study of Tides in Narrow Bays", 170, 60, 18], ...lines], "scan", last]),
  );
  expect(metadata.title).toBe("A Study of Tides in Narrow Bays");
  expect(blocks.map(({ page, text }) => [page, text])).toEqual([
    [1, [...left, ...right].join(" ").replace("meas- ured", "measured")],
    [3, "Spring tides follow the new and the full moon."],
  ]);
  expect(problems).toEqual([{ pages: [2], reason: expect.stringMatching(/page 2.*OCR/) }]);
});

it("reads a published paper without its running heads or references", async (context) => {
  const path = join(DATA, "research/pdf/2023.eacl-main.121.pdf");
  needs(context, path);
  const { blocks, metadata, problems } = await readAll(path);
  expect(metadata).toMatchObject({
    year: 2023,
    kind: "conference-paper",
    title: expect.stringMatching(/^LongEval/i),
  });
  expect(metadata.authors[0]).toMatch(/^Krishna,/);
  expect(blocks[0]).toMatchObject({ page: 1, section: "Abstract" });
  expect(blocks.filter((block) => /In Proceedings of/.test(block.text))).toEqual([]);
  expect(problems).toEqual([]);
});

const note = `---
Title: "Café tides"
authors: [Harbour Office]
date: 2021-03-04
---
# Findings

The **range** is [large](http://x.invalid)
in spring.[^1]

- Neap tides are small.

\`\`\`
code
\`\`\`
## References
1. An entry.
`;

it.each([
  ["clean", note],
  ["with a BOM and CRLF", `\uFEFF${note.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\uFEFF${note}`, "utf16le")],
  ["as Latin-1", Buffer.from(note, "latin1")],
])("reads Markdown saved %s", async (_how, content) => {
  expect((await read("a.MD", content)).documents).toEqual([
    {
      metadata: { title: "Café tides", authors: ["Harbour Office"], year: 2021 },
      blocks: ["The range is large in spring.", "Neap tides are small."].map((text) => ({
        text,
        section: "Findings",
      })),
    },
  ]);
});

it("keeps the head and the caption of a Markdown table that is too long to parse at once", async () => {
  const rows = Array.from({ length: 1000 }, (_, n) => `| Harbour of the north ${n} | ${n}.5 |`);
  const { blocks } = await read(
    "a.md",
    `Table 1: Tides\n\n| Port | Range |\n|---|--:|\n${rows.join("\n")}\n\nThe end.\n`,
  );
  expect(blocks.filter(({ table }) => table)).toEqual(
    rows.map((_, n) => ({
      text: `Harbour of the north ${n}, Range: ${n}.5`,
      table: { caption: "Table 1: Tides" },
    })),
  );
  expect(blocks.at(-1).text).toBe("The end.");
});

it("reads a page's main text and its citation tags", async () => {
  const html = `<html><head><title>Site</title><meta name="citation_doi" content="10.1000/ABC"></head><body><nav>Home</nav>
    <main><h2>Range</h2><p>One &amp; <b>two</b>.<sup><a>3</a></sup></p><p>Four.</p><script>x()</script></main></body></html>`;
  const { blocks, metadata } = await read("a.html", html);
  expect(blocks).toEqual(["One & two.", "Four."].map((text) => ({ text, section: "Range" })));
  expect(metadata).toEqual({ title: "Site", doi: "10.1000/abc", kind: "article" });
});

it("reads a page up to the limit of nesting, and names the limit past it", async () => {
  const nested = (depth) => read("a.html", `${"<div>".repeat(depth)}Deep text.`);
  expect((await nested(5_000)).blocks).toEqual([{ text: "Deep text." }]);
  expect((await nested(500_000)).problems[0].reason).toContain("nest more than 5000 deep");
});

it("reads a Word file", async () => {
  const { blocks, metadata } = await read("a.docx", makeDocx("Tides", ["First one.", "Second one."]));
  expect([metadata.title, ...blocks.map((block) => block.text)]).toEqual([
    "Tides",
    "First one.",
    "Second one.",
  ]);
});

it("reads a gzipped corpus, and names its bad lines", async () => {
  const lines =
    '{"_id":7,"title":"T","text":"As  it is."}\r\n\n{"id":\n{"id":"b","sentences":["A.","B."],"retracted":true}';
  const { documents, problems } = await read("c.jsonl.gz", gzipSync(lines));
  expect(documents).toEqual([
    { id: "7", metadata: { title: "T" }, blocks: [{ text: "As  it is." }] },
    { id: "b", metadata: { retracted: true }, blocks: [{ text: "A. B." }] },
  ]);
  expect(problems[0].reason).toMatch(/^Line 3 /);
});

it.each([
  ["a.pdf", "not a PDF", /damaged/],
  ["a.docx", "not a zip", /damaged/],
  ["a.txt", "\n\n", /no running text/],
  ["a.md", "ab\0\0\0\0cd", /binary/],
  ["a.epub", "x", /Save it as/],
  ["a.jsonl.gz", gzipSync("{}").subarray(0, 12), /Cannot read/],
])("says what is wrong with %s", async (name, content, reason) => {
  expect(await read(name, content)).toEqual({
    documents: [],
    problems: [{ reason: expect.stringMatching(reason) }],
  });
});

it.each([
  ["The range of the tide is larger in narrow bays.", "eng"],
  ["β-catenin signalling in mice", "und"],
  [
    "Die Gezeiten sind in engen Buchten deutlich stärker als auf der offenen See und nicht leicht zu messen.",
    "deu",
  ],
  ["Les marées sont beaucoup plus fortes dans les baies étroites que dans la haute mer.", "fra"],
  ["潮汐在狭窄的海湾中比在开阔的海洋中要强得多。", "cmn"],
])("tells the language of %j", (text, language) => {
  expect(detectLanguage(text)).toBe(language);
});
