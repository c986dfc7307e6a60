import { join } from "node:path";
import { expect, it } from "vitest";
import { library, note } from "../../../test/research/support.js";
import { makeDocx } from "../../../test/support/documents.js";
import { writeFiles } from "../../../test/support/project.js";
import { checkSentence, factcheck, factcheckContent } from "./factcheck.js";
import { toPage } from "./page.js";

const TIDES = "Spring tides raise the river by 12 metres.";
const BEES = "Honeybees gather less nectar in great heat.";
const TITLE = "The Tides of the Severn Estuary";
const SOURCES = {
  "tides.md": note(
    { title: TITLE, author: "Ada Müller", year: 2020, doi: "10.1000/tides" },
    `${TIDES} The estuary holds six ports.\n\nThe estuary shelters rare birds.`,
  ),
  "bees.md": note({ title: "Bees in Cities", author: "Alan Turing", year: 2019 }, BEES),
  "moon.md": note({ author: "Sam Wrong", year: 2001, retracted: true }, "The moon is made of chalk."),
};
const BIB = `@article{severn, title={${TITLE}}, author={M\\"uller, Ada}, year=2020}`;
const said = TIDES.slice(0, -1);

async function check(name, content, more = {}) {
  const { context, folder } = await library(SOURCES, more);
  writeFiles(folder, { [name]: content, "refs.bib": BIB });
  return factcheck(context, { path: join(folder, name) });
}

const xml = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;

it.each([
  ["a.md", `${said} [@severn, p. 4].`],
  ["a.md", `${TIDES} [@muller2020tides]`],
  ["a.md", `@severn found that ${TIDES}`],
  ["a.md", "Spring tides [raise the river](tides.md) by 12 metres."],
  ["a.md", `${said} ([source](https://doi.org/10.1000/tides)).`],
  ["a.md", `${said} [1].\n\n[1]: ./tides.md`],
  ["a.md", `${said} ([[tides]]).`],
  ["a.md", `${TIDES}[^n]\n\n[^n]: Müller, *${TITLE}*, p. 3.`],
  ["a.md", `${said} [2].\n\n## References\n\n1. Turing (2019).\n2. A. Müller. ${TITLE}.`],
  ["a.md", `${said} [2].\n\n[1] A. Turing, 2019.\n[2] A. Muller, 2020.`],
  ["a.txt", `${said} (see Muller, 2020, p. 3).`],
  ["a.txt", `Müller (2020) showed that ${TIDES}`],
  ["a.txt", `According to Müller et al. (2020), ${TIDES}`],
  ["a.txt", `${said} [1].\n\nReferences\n[1] doi:10.1000/tides`],
  ["a.tex", `${said}~\\citep[p.~4]{severn}.\\bibliography{refs}`],
  ["a.tex", `\\citet{severn} report that ${TIDES}`],
  [
    "a.tex",
    `${said} \\cite{x}.\\begin{thebibliography}{9}\\bibitem{x} A.~M\\"uller, 2020.\\end{thebibliography}`,
  ],
  ["a.docx", makeDocx("", [`${said} (Müller, 2020).`])],
  [
    "a.docx",
    makeDocx("", [
      `<w:p>${xml(TIDES)}<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r></w:p>`,
      "References",
      `1. ${TITLE}.`,
    ]),
  ],
])("follows the citation in %s, case %#", async (name, content) => {
  expect((await check(name, content)).claims).toMatchObject([
    { line: 1, verdict: "supported", cites: [{ docs: [expect.stringMatching(/tides\.md$/)] }] },
  ]);
});

it.each([
  [`${said} [4].`, "supported", /supports/],
  ["Spring tides raise the river by 21 metres (Müller, 2020).", "number-differs", /has 12, not 21/],
  ["The estuary holds six ports and shelters rare birds (Müller, 2020).", "supported", /supports/],
  [
    "The estuary holds six ports and exports the finest granite.",
    "partly-supported",
    /"exports the finest granite"/,
  ],
  ["Honeybees gather more nectar in great heat (Turing, 2019).", "contradicted", /opposes/],
  [`${said} (Turing, 2019).`, "other-source", /Another source says it: Müller 2020/],
  [`${said} (Nobody, 2011).`, "source-missing", /Nobody 2011 is not in/],
  ["The moon is made of chalk (Wrong, 2001).", "retracted", /retracted/],
  ["The river is lifted 12 metres by spring tides.", "unconfirmed", /read the quote/],
  ["Rare birds shelter the estuary.", "unconfirmed", /read the quote/],
  ["Penguins hibernate in caves.", "unsupported", /No passage/],
])("says what it finds of %j", async (text, verdict, reason) => {
  expect(await check("a.md", text)).toMatchObject({
    claims: [{ text, verdict, reason: expect.stringMatching(reason) }],
    flagged: verdict === "supported" ? 0 : 1,
  });
});

it.each([
  [
    "a.md",
    `---\ntitle: x\n---\n# Tides rise here\n\nDo tides rise? In this section we review tides. Spring tides raise\nthe **river** by 12 metres. ${BEES}\n\n\`\`\`\nThe moon is code.\n\`\`\`\n<!-- The moon is hidden. -->\n\n- ${TIDES}`,
    [6, 7, 14],
  ],
  [
    "a.tex",
    `\\documentclass{article}\n\\newcommand{\\bees}{Honeybees}\n\\begin{document}\n\\section{Tides rise here} % The moon is hidden.\nSpring tides raise\nthe \\emph{river} by $12$ metres. \\bees{} gather less nectar in great heat.\n\\begin{equation}\nThe moon is maths.\n\\end{equation}\n\\sout{The moon is struck.}\n${TIDES}\n\\end{document}\nThe moon is past the end.`,
    [5, 6, 11],
  ],
  ["a.docx", makeDocx("", ["Tides", `${TIDES} ${BEES}`, TIDES]), [2, 2, 3]],
])("finds the statements of %s on their lines", async (name, content, lines) => {
  const { claims } = await check(name, content);
  expect(claims.map(({ line, text }) => [line, text])).toEqual(
    [TIDES, BEES, TIDES].map((text, at) => [lines[at], text]),
  );
});

it("does not let a draft that is in the knowledge base bear itself out", async () => {
  const draft = "Penguins hibernate in caves.";
  const { context, folder } = await library({ ...SOURCES, "draft.md": draft, "copy.md": draft });
  expect((await factcheck(context, { path: join(folder, "draft.md") })).claims).toMatchObject([
    { stance: "unsupported" },
  ]);
});

it("reads no file of this machine for an upload", async () => {
  const { context, folder } = await library(SOURCES);
  writeFiles(folder, { "refs.bib": BIB });
  const bytes = Buffer.from(note({ bibliography: join(folder, "refs.bib") }, `${said} [@severn].`));
  expect((await factcheckContent(context, { name: "a.md", bytes })).claims).toMatchObject([
    { verdict: "source-missing" },
  ]);
});

it("gives what it has when it is cancelled", async () => {
  const stop = new AbortController();
  const onProgress = ({ message }) => message.startsWith("Checking") && setImmediate(() => stop.abort());
  const { claims, unchecked } = await check("a.md", `${TIDES} `.repeat(50), {
    signal: stop.signal,
    onProgress,
  });
  expect([claims.length + unchecked, claims.length < 5]).toEqual([50, true]);
});

it("checks one sentence again", async () => {
  const { context, folder } = await library(SOURCES);
  expect((await checkSentence(context, { text: `${said} (Müller 2020).` })).verdict).toBe("supported");
  expect((await checkSentence(context, { text: TIDES, docs: [join(folder, "bees.md")] })).verdict).toBe(
    "other-source",
  );
});

it("marks the differing number on the page, and keeps a draft's markup as text", async () => {
  const page = toPage(
    await check("a.txt", "Spring tides raise the river by 21 metres. <script>It is bad.</script>"),
  );
  expect(page).toMatch(/<mark>21<\/mark>.*<mark>12<\/mark>/s);
  expect(page).not.toContain("<script");
});

it.each([
  ["a.pdf", "x", /Markdown, text, LaTeX or DOCX/],
  ["a.docx", "x", /a\.docx: It is damaged/],
])("says what is wrong with %s", async (name, content, message) => {
  await expect(check(name, content)).rejects.toThrow(message);
});

it("reads British and American spellings as one word", async () => {
  const { context } = await library({ "a.md": "The center analyzed the labeled tumors." });
  expect((await checkSentence(context, { text: "The centre analysed the labelled tumours." })).verdict).toBe(
    "supported",
  );
});

it("scores a source's own finding above what it passes on, and that above its guess", async () => {
  const said = ["Otters eat urchins in winter.", "Owls hunt mice at night.", "Bats might sleep in caves."];
  const { context } = await library({
    "a.md": `## Results\n\n${said[0]} ${said[2]}\n\n## Related work\n\n${said[1]}`,
  });
  const checked = await Promise.all(said.map((text) => checkSentence(context, { text })));
  expect(checked.map(({ verdict, parts }) => [verdict, parts.strength])).toEqual(
    [60, 48, 36].map((n) => ["supported", n]),
  );
});

it("does not let a title's name change places with a sentence's", async () => {
  const { context } = await library({ "a.md": "# OtterNet\n\nWe initialize it from SealNet." });
  const stanceOf = async (text) => (await checkSentence(context, { text })).stance;
  expect(await stanceOf("OtterNet is initialized from SealNet.")).toBe("supported");
  expect(await stanceOf("SealNet is initialized from OtterNet.")).toBe("unsupported");
});

it("takes no other source's word against a sentence that does not name its subject", async () => {
  const { context, folder } = await library({
    "a.md": "Otters swim.",
    "b.md": "The dam does not hold six gates.",
  });
  const reasonOf = async (text) =>
    (await checkSentence(context, { text, docs: [join(folder, "a.md")] })).reason;
  expect(await reasonOf("The dam holds six gates.")).toContain("Another source says otherwise");
  expect(await reasonOf("It holds six gates.")).not.toContain("Another source");
});

it("takes no other paper's word for what the cited authors did", async () => {
  const own = note({ author: "Eve Other", year: 2021 }, "Here we introduce tide gauges.");
  const { claims } = await check("a.md", "Tide gauges were introduced by Vaswani et al. (2017).", {
    "own.md": own,
  });
  expect(claims[0]).toMatchObject({ verdict: "source-missing", citations: [] });
});
