import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { makePdf, readAll, readFile } from "../../../../test/support/documents.js";
import { needs } from "../../../../test/support/needs.js";
import { DATA } from "../../../../test/support/places.js";
import { tempFolder, writeFiles } from "../../../../test/support/project.js";
import { findProgram } from "../../../platform/process.js";

afterEach(() => vi.unstubAllEnvs());

const STANDS = "The tide rises twice in each day.";
const GONE = "The tide never rises at all here.";
const second = [GONE, 50, 200];
const texts = ({ blocks }) => blocks.map(({ text }) => text);

it.each([
  ["white", ["1 g", second]],
  ["without ink", ["3 Tr", second]],
  ["too small to read", [[GONE, 50, 200, 1]]],
  ["struck by a line", [second, "48 645 m 200 645 l S"]],
  ["struck by a thin bar", [second, "48 644.7 152 0.6 re f"]],
  ["under a black box", [second, "45 635 200 20 re f"]],
  ["the colour of its box", ["0 0 1 rg 45 635 200 20 re f", second]],
  ["clipped away", ["0 0 10 10 re W n", second]],
])("leaves out text that is %s", async (_how, drawn) => {
  expect(texts(await readFile("a.pdf", makePdf([[[STANDS, 50, 100], ...drawn]])))).toEqual([STANDS]);
});

it.each([
  ["underlined", [second, "48 640 m 200 640 l S"]],
  ["white on a dark box", ["45 635 200 20 re f 1 g", second]],
  ["on a tinted box", ["0.9 g 45 635 200 20 re f 0 g", second]],
])("keeps text that is %s", async (_how, drawn) => {
  expect(texts(await readFile("a.pdf", makePdf([[[STANDS, 50, 100], ...drawn]])))).toEqual([STANDS, GONE]);
});

it("takes one struck word out of its line, whether a line or an annotation strikes it", async () => {
  const line = ["The tide does not rise on this coast at night.", 50, 200];
  const mark =
    "/Annots [<< /Subtype /StrikeOut /Rect [112 638 128 652] /QuadPoints [112 652 128 652 112 638 128 638] >>]";
  for (const pdf of [makePdf([[line, "112 645 m 128 645 l S"]]), makePdf([[line]], { page: mark })])
    expect(texts(await readFile("a.pdf", pdf))).toEqual(["The tide does rise on this coast at night."]);
});

it("keeps the inkless words that are laid over a scan", async () => {
  const page = ["BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI 3 Tr", [`${STANDS} ${GONE}`, 50, 100]];
  expect(texts(await readFile("a.pdf", makePdf([page])))).toEqual([`${STANDS} ${GONE}`]);
});

it("writes a raised figure as an exponent", async () => {
  const page = [
    ["Each litre holds 10", 50, 100],
    ["5", 132.5, 96, 7],
    ["cells of algae.", 140, 100],
  ];
  expect(texts(await readFile("a.pdf", makePdf([page])))).toEqual(["Each litre holds 10^5 cells of algae."]);
});

it("reads a table without rules by its caption", async () => {
  const rows = [
    ["Port", "Range", "Depth"],
    ["Avon", "12.3", "9"],
    ["Hull", "7.1", "11"],
  ];
  const cells = rows.flatMap((row, y) => row.map((text, x) => [text, 50 + 90 * x, 150 + 14 * y]));
  const { blocks } = await readFile("a.pdf", makePdf([[["Table 1: Tides in metres.", 50, 130], ...cells]]));
  expect(blocks.filter(({ table }) => table)).toEqual(
    ["Avon, Range: 12.3", "Avon, Depth: 9", "Hull, Range: 7.1", "Hull, Depth: 11"].map((text) => ({
      text,
      page: 1,
      table: { caption: "Table 1: Tides in metres." },
    })),
  );
});

it("parts crowded cells at the borders of a grid", async () => {
  const rules = [0, 1, 2].map((row) => `48 ${702 - 14 * row} m 140 ${702 - 14 * row} l S`);
  const page = [["Port Spring range", 54, 150], ["Avon 12.3", 50, 164], ...rules, "74.5 702 m 74.5 674 l S"];
  expect(texts(await readFile("a.pdf", makePdf([page])))).toEqual(["Avon, Spring range: 12.3"]);
});

it("puts a published table's cells under all of their headers", async (context) => {
  const path = join(DATA, "research/pdf/2020.acl-main.207.pdf");
  needs(context, path);
  expect((await readAll(path)).blocks).toContainEqual({
    text: "SPECTER (Ours), User activity prediction Co-Read nDCG: 92.4",
    page: 7,
    table: { caption: expect.stringMatching(/^Table 1: Results on/) },
  });
});

it("believes the page over the file's properties, and takes no year from them", async () => {
  const info = "/Title (Template for authors) /Author (Sam Typesetter) /CreationDate (D:20240101)";
  const page = [
    ["Tides in Narrow Bays", 150, 60, 18],
    ["Ada Byron and Alan Turing", 150, 90, 12],
    [`${STANDS} ${GONE}`, 50, 200],
  ];
  expect((await readFile("a.pdf", makePdf([page], { info }))).metadata).toEqual({
    title: "Tides in Narrow Bays",
    authors: ["Byron, Ada", "Turing, Alan"],
  });
});

it("lists a garbled text layer as unreadable", async () => {
  vi.stubEnv("PATH", tempFolder());
  const shifted =
    "Spring tides follow the full moon, when their range along most open coasts grows larger than during other weeks".replace(
      /[a-w]/g,
      (letter) => String.fromCharCode(letter.charCodeAt(0) + 3),
    );
  expect(await readFile("a.pdf", makePdf([[[shifted, 20, 100]]]))).toEqual({
    documents: [],
    problems: [{ pages: [1], reason: expect.stringMatching(/garbled.*tesseract/) }],
  });
});

it.for([["pdftoppm", "tesseract"], ["tesseract"]])(
  "reads a scan with the programs of case %#",
  async (programs, context) => {
    needs(context, "pdftoppm", "tesseract");
    const folder = tempFolder();
    writeFiles(folder, { "text.pdf": makePdf([[[STANDS, 20, 40, 14]]]) });
    execFileSync("pdftoppm", ["-gray", "-W", "600", "-H", "160", "-singlefile", "text.pdf", "page"], {
      cwd: folder,
    });
    const pixels = readFileSync(join(folder, "page.pgm")).subarray(-600 * 160);
    for (const program of [...programs, "sh"]) symlinkSync(findProgram(program), join(folder, program));
    vi.stubEnv("PATH", folder);
    const scan = makePdf([["288 0 0 77 40 700 cm /Scan Do"]], { scan: { width: 600, height: 160, pixels } });
    expect(await readFile("scan.pdf", scan)).toMatchObject({
      blocks: [{ text: STANDS, page: 1 }],
      problems: [],
    });
  },
);
