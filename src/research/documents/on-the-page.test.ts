import { expect, it } from "vitest";
import { makeDocx, readFile } from "../../../test/support/documents.js";
import { parseBibtex } from "./bibtex.js";
import { toBibtex } from "./bibtex-export.js";
import { metadataFrom } from "./metadata.js";

const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const docx = (...runs) => makeDocx("", [`<w:p>${runs.join("")}</w:p>`]);
const texts = async (name, content) => (await readFile(name, content)).blocks.map(({ text }) => text);
const ROWS = [
  ["Port", "Range", "Depth"],
  ["Avon", "12.3", "9"],
];
const each = (wrapRow, wrapCell) => ROWS.map((row) => wrapRow(row.map(wrapCell).join(""))).join("");

it.each([
  ["a.md", "Table 1: Tides.\n\nPort | Range | Depth\n--|--|--\nAvon | 12.3 | **9**\n"],
  [
    "a.html",
    `<table><caption>Table 1: Tides.</caption>${each(
      (row) => `<tr>${row}</tr>`,
      (cell) => `<td>${cell}</td>`,
    )}</table>`,
  ],
  [
    "a.docx",
    makeDocx("", [
      `<w:tbl>${each(
        (row) => `<w:tr>${row}</w:tr>`,
        (cell) => `<w:tc><w:p>${run(cell)}</w:p></w:tc>`,
      )}</w:tbl>`,
      "Table 1: Tides.",
    ]),
  ],
])("gives each cell of a table in %s its row, column and caption", async (name, content) => {
  expect((await readFile(name, content)).blocks.filter(({ table }) => table)).toEqual(
    ["Avon, Range: 12.3", "Avon, Depth: 9"].map((text) => ({ text, table: { caption: "Table 1: Tides." } })),
  );
});

it("follows merged cells", async () => {
  const html = `<table><tr><th rowspan=2>Port<th colspan=2>Range</tr><tr><th>Spring<th>Neap</tr><tr><td>Avon<td>12<td>6</tr></table>`;
  expect(await texts("a.html", html)).toEqual(["Avon, Range Spring: 12", "Avon, Range Neap: 6"]);
});

it.each([
  ["a.md", "Tides ~~never~~ rise."],
  ["a.md", "Tides <!-- never --> rise.\n\n<!--\n\nThey fall.\n\n-->"],
  ["a.md", 'Tides <span style="display: none">never</span> <del>ever</del> rise.'],
  [
    "a.html",
    "<style>p .x, .y { visibility:hidden } @media print { p { display: none } }</style><p>Tides <b class=x>never</b> rise.</p>",
  ],
  [
    "a.html",
    '<p>Tides <s>never</s> <i style="color:#FFF">ever</i> <i style="font-size:0">once</i> rise.</p>',
  ],
  ...["<w:vanish/>", "<w:strike/>", "<w:dstrike/>", '<w:color w:val="FFFFFF"/>'].map((properties) => [
    "a.docx",
    docx(run("Tides ", '<w:strike w:val="0"/>'), run("never ", properties), run("rise.")),
  ]),
  [
    "a.docx",
    docx(
      run("Tides "),
      "<w:del><w:r><w:delText>never </w:delText></w:r></w:del>",
      `<w:ins>${run("rise.")}</w:ins>`,
    ),
  ],
])("leaves out what is hidden or struck in %s, case %#", async (name, content) => {
  expect(await texts(name, content)).toEqual(["Tides rise."]);
});

it.each([
  ["a.md", "It has 10^5^ cells.[^a]"],
  ["a.txt", "It has 10⁵ cells.²"],
  ["a.html", "<p>It has 10<sup>5</sup> cells.<sup>2,3</sup></p>"],
  ["a.docx", docx(run("It has 10"), run("5", '<w:vertAlign w:val="superscript"/>'), run(" cells."))],
])("tells an exponent from a footnote mark in %s", async (name, content) => {
  expect(await texts(name, content)).toEqual(["It has 10^5 cells."]);
});

it("reads text that has a paragraph on each line", async () => {
  const long = "Tides rise and fall. ".repeat(12).trim();
  const text = `Related Work\n${long}\n${long}`;
  const blocks = [long, long].map((text) => ({ text, section: "Related Work" }));
  expect((await readFile("a.txt", text)).blocks).toEqual(blocks);
  expect((await readFile("a.jsonl", JSON.stringify({ id: 1, text }))).blocks).toEqual(blocks);
});

it.each([
  ["---\nretracted: 2021-03-04\n---", true],
  ["+++\nretracted = true\n+++", true],
  ["---\ntitle: a: b\nretracted: yes\n---", true],
  ["---\nretracted: no\n---", undefined],
])("reads %j", async (header, retracted) => {
  expect(await readFile("a.md", `${header}\nTides rise.`)).toMatchObject({
    blocks: [{ text: "Tides rise." }],
    metadata: retracted ? { retracted } : expect.not.objectContaining({ retracted: true }),
  });
});

it("keeps apart ids that a double cannot", async () => {
  const ids = ["9007199254740992", "9007199254740993"];
  const { documents } = await readFile(
    "a.jsonl",
    ids.map((id) => `{"id": ${id}, "text": "Tides."}`).join("\n"),
  );
  expect(documents.map(({ id }) => id)).toEqual(ids);
});

it("reads a text in another code page", async () => {
  const cyrillic = [..."Приливы бывают дважды в сутки"].map((letter) =>
    letter === " " ? 32 : letter.charCodeAt(0) - 0x350,
  );
  expect((await readFile("a.txt", Buffer.from(cyrillic))).documents[0].blocks[0].text).toMatch(/^Приливы/);
});

it("writes BibTeX that reads back the same", () => {
  const metadata = {
    title: "Tides & 50% of DNA_1",
    authors: ["Müller, Ada", "Harbour Office"],
    year: 2020,
    venue: "Seas",
    kind: "article",
    doi: "10.1000/a_b",
  };
  const { items, broken } = parseBibtex(
    toBibtex([
      { doc: "a.pdf", metadata },
      { doc: "b.pdf", metadata },
      { doc: "/x/odd}.md", metadata: {} },
    ]),
  );
  expect([broken, items.map(({ id }) => id)]).toEqual([[], ["muller2020tides", "muller2020tides-2", "odd"]]);
  expect(metadataFrom(items[0])).toEqual(metadata);
});
