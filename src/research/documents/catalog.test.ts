import { join } from "node:path";
import { expect, it } from "vitest";
import { needs } from "../../../test/support/needs.js";
import { DATA } from "../../../test/support/places.js";
import { tempFolder, writeFiles } from "../../../test/support/project.js";
import { loadCatalog } from "./catalog.js";
import { shortCitation, workKeys } from "./work.js";

const folder = tempFolder();
writeFiles(folder, {
  "export.bib": String.raw`
@string{jt = "Journal of Tides"}
@article{one, title = {Tides in {Narrow} Bays Today}, author = {{Bureau des Mar\'ees}}, year = 2020, journal = jt,
  file = {Full Text PDF:files/1/Full\_Text.pdf:application/pdf;Snapshot:files/2/page.html:text/html}}
@article{broken, title = {No end
@phdthesis{two, title = {Another}, year = 2019, file = {PDF:files/3/Full_Text.pdf:application/pdf}}
`,
  "items.json": JSON.stringify([
    {
      id: "x",
      type: "article-journal",
      title: "RETRACTED: Waves",
      DOI: "10.1000/W",
      issued: { "date-parts": [[2018, 2]] },
    },
  ]),
  "other.json": "{}",
});
const load = () => loadCatalog(["export.bib", "items.json", "other.json"].map((name) => join(folder, name)));

it("matches a Zotero export by attachment path, DOI and title", async () => {
  const { enrich } = await load();
  const first = enrich(join(folder, "files/1/Full_Text.pdf"), { title: "untitled" });
  expect(first).toMatchObject({
    title: "Tides in Narrow Bays Today",
    venue: "Journal of Tides",
    kind: "article",
  });
  expect(shortCitation(first)).toBe("Bureau des Marées 2020");
  expect(workKeys(enrich(join(folder, "files/2/page.html"), {}))).toEqual(workKeys(first));
  expect(enrich("/moved/3/Full_Text.pdf", {}).kind).toBe("thesis");
  expect(enrich("/a.pdf", { doi: "10.1000/w" })).toMatchObject({ year: 2018, retracted: true });
  expect(enrich("/a.pdf", { title: "Tides in narrow bays today." }).year).toBe(2020);
  expect(enrich("/elsewhere/Full_Text.pdf", {})).toEqual({});
});

it("names what it could not read", async () => {
  expect((await load()).problems.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("broken"),
    expect.stringContaining("not CSL-JSON"),
  ]);
});

it("reads the biblatex project's examples whole", async (context) => {
  const path = join(DATA, "research/bib/biblatex-examples.bib");
  needs(context, path);
  const catalog = await loadCatalog([path]);
  expect(catalog.problems).toEqual([]);
  expect(shortCitation(catalog.enrich("/aksin.pdf", {}))).toMatch(/ et al\. 2006$/);
});
