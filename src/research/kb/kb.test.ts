import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COOLING, library, note } from "../../../test/research/support.js";
import { makePdf } from "../../../test/support/documents.js";
import { writeFiles } from "../../../test/support/project.js";
import { describeStores } from "../../../test/support/stores.js";
import type { LocalModels } from "../../platform/models/local-models.js";
import { copyStore } from "../../platform/store/copy.js";
import { openStore } from "../../platform/store/open.js";
import * as r from "../index.js";
import { passagesOf } from "./passages.js";

const line = (id: string, text: string) => `${JSON.stringify({ id, title: `Record ${id}`, text })}\n`;
const found = async (context: r.ResearchContext, query: string, kb?: string) =>
  (await r.searchKb(context, { query, kb })).hits.map((hit) => hit.doc.split("/").at(-1));

/** Knows two subjects, each by two words, and counts its calls. */
function tinyModels() {
  const calls: string[] = [];
  const local: LocalModels = {
    multilingual: false,
    entailer: { name: "none", judge: async () => ({ entails: 0, neutral: 1, contradicts: 0 }) },
    embedder: {
      name: "tiny",
      async embed(text) {
        calls.push(text);
        return /cat|feline/i.test(text) ? Float32Array.of(1, 0) : Float32Array.of(0, 1);
      },
    },
  };
  return { local, calls };
}

describeStores("a knowledge base", (store) => {
  it("ranks by rare words, gives one hit for each document, and takes any query as text", async () => {
    const { context } = await library(undefined, store);
    const { hits } = await r.searchKb(context, { query: "trees in a drought" });
    expect(hits[0]).toMatchObject({ title: "Street trees", quote: expect.stringContaining("drought") });
    expect(new Set(hits.map((hit) => hit.doc)).size).toBe(3);
    expect(await found(context, `"drought" OR NEAR(* -x) '); 1.5 & | \\ {a}`)).toContain("street-trees.md");
    expect(await found(context, "the of ?!")).toEqual([]);
  });

  it("follows edits, moves and deletions, and keeps ratings", async () => {
    const files = {
      "a.md": "Otters eat urchins.",
      "b.txt": "Kelp grows fast.",
      "é c.md": "Seals dive deep.",
    };
    const { context, folder, add, added } = await library(files, store);
    expect(added).toMatchObject({ added: 3, unchanged: 0, skipped: [] });
    await r.editDocument(context, { doc: join(folder, "b.txt"), rating: 5 });
    writeFiles(folder, { "a.md": "Otters eat crabs.", "é c.md": null });
    renameSync(join(folder, "b.txt"), join(folder, "kelp.txt"));
    symlinkSync(folder, join(folder, "loop"));
    expect(await add()).toMatchObject({ added: 0, updated: 1, moved: 1, removed: 1 });
    expect(await add()).toMatchObject({ added: 0, updated: 0, unchanged: 2 });
    expect(await found(context, "urchins seals")).toEqual([]);
    expect((await found(context, "crabs kelp")).sort()).toEqual(["a.md", "kelp.txt"]);
    expect((await r.listDocuments(context)).map((d) => d.strength)).toEqual([60, 100]);
    rmSync(folder, { recursive: true });
    expect(await add()).toMatchObject({ removed: 2 });
    await expect(add()).rejects.toMatchObject({ code: "file-not-found" });
  });

  it("keeps a corpus in step record by record, and lists what it cannot take", async () => {
    const corpus = `${line("1", "Otters eat urchins.") + line("2", "Kelp grows fast.") + line("2", "Again.")}{broken\n`;
    const { context, folder, add, added } = await library({ "c.jsonl": corpus, "photo.png": "x" }, store);
    expect(added.added).toBe(2);
    expect(added.skipped.map((s) => s.reason)).toEqual([
      expect.stringContaining("used twice"),
      expect.stringMatching(/line 4/i),
      expect.stringContaining("Save it as"),
    ]);
    expect(await r.listSkipped(context)).toEqual(added.skipped);
    expect(await r.removeDocuments(context, { docs: ["1"] })).toMatchObject({ removed: 1 });
    expect(await found(context, "otters")).toEqual([]);
    expect(await add()).toMatchObject({ added: 1, unchanged: 1 });
    writeFiles(folder, { "c.jsonl": line("2", "Kelp grows fast.") + line("3", "Seals dive.") });
    expect(await add()).toMatchObject({ added: 1, unchanged: 1, removed: 1 });
    await expect(r.removeDocuments(context, { docs: ["2", "9"] })).rejects.toMatchObject({
      code: "not-found",
    });
    expect(await found(context, "kelp")).toEqual(["2"]);
  });

  it("keeps knowledge bases apart, and names an upload by its last part", async () => {
    const { context } = await library({ "a.md": "Otters eat urchins." }, store);
    const files = [{ name: "../../up.md", bytes: Buffer.from("Otters hold hands.") }];
    expect(await r.addContent(context, { kb: "other", files })).toMatchObject({ added: 1 });
    expect(await r.addContent(context, { kb: "other", files })).toMatchObject({ added: 0, unchanged: 1 });
    expect((await r.searchKb(context, { kb: "other", query: "otters" })).hits.map((hit) => hit.doc)).toEqual([
      "up.md",
    ]);
    expect(await r.listKbs(context)).toMatchObject([
      { name: "default", documents: 1 },
      { name: "other", documents: 1 },
    ]);
    await expect(found(context, "otters", "othre")).rejects.toThrow(/There is "default" and "other"/);
  });

  it("embeds each passage once, finds by meaning, and forgets the vectors of what is gone", async () => {
    const { local, calls } = tinyModels();
    const { context, folder, add } = await library({ "a.md": "A cat purrs.", "b.md": "A dog barks." }, store);
    expect(await found({ ...context, local }, "feline")).toEqual(["a.md"]);
    writeFiles(folder, { "a.md": null, "c.md": "Cats sleep." });
    await add();
    expect(await found({ ...context, local }, "feline")).toEqual(["c.md"]);
    expect(calls.filter((text) => text.includes("dog"))).toHaveLength(1);
    if (store.db.dialect === "postgres")
      expect(await store.db.all("SELECT passage FROM kb_nearest")).toHaveLength(2);
  });

  it("works after a copy from another store, which carries no index", async () => {
    const { local, calls } = tinyModels();
    const source = await library(undefined, { db: await openStore(":memory:"), local });
    await r.research(source.context, { instruction: "How do street trees cool a city?" });
    await copyStore(source.context.db, store.db);
    const copy = { db: store.db, local };
    const expected = await r.searchKb(source.context, { query: COOLING });
    calls.length = 0;
    expect(await r.searchKb(copy, { query: COOLING })).toEqual(expected);
    expect(calls).toEqual([COOLING]);
    expect(await r.getMap(copy, { map: "default" })).toEqual(
      await r.getMap(source.context, { map: "default" }),
    );
  });
});

it("takes up an interrupted add where it stopped", async () => {
  const { context, folder, add } = await library({});
  writeFiles(folder, { "a.md": "Otters eat urchins.", "b.md": "Kelp grows fast." });
  const stop = new AbortController();
  const transaction: typeof context.db.transaction = (work) =>
    context.db.transaction(work).finally(() => stop.abort());
  const interrupted = { db: { ...context.db, transaction }, signal: stop.signal };
  await expect(r.addPaths(interrupted, { paths: [folder] })).rejects.toMatchObject({ name: "AbortError" });
  expect(await add()).toMatchObject({ added: 1, unchanged: 1 });
});

it("cites author, year and page from a Zotero export, whichever is added first", async () => {
  const pdf = makePdf([
    [["Otters live along the cold coasts of the north.", 60, 100]],
    [["Otters keep kelp forests healthy by eating urchins.", 60, 100]],
  ]);
  const { context, folder, add } = await library({ "files/1/paper.pdf": pdf });
  const entry =
    "@article{k, title={Otters and kelp forests}, author={{Shore Survey}}, year={2001}, journal={Shores}, file={PDF:files/1/paper.pdf:application/pdf}}";
  writeFiles(folder, { "export.bib": entry });
  expect((await add()).skipped).toEqual([]);
  const { citations } = await r.scoreClaim(context, { text: "Otters keep kelp forests healthy" });
  expect(citations).toMatchObject([{ source: "Shore Survey 2001", page: 2, strength: 83 }]);
});

it("rates a source by its kind, and a retraction outranks a rating", async () => {
  const { context, folder } = await library({
    "a.md": note({ doi: "10.1000/a" }, "One text."),
    "b.md": "Another text.",
    "c.html": "<p>A third text is here.</p>",
    "d.md": note({ title: "RETRACTED: A fourth text", doi: "10.1000/d" }, "A fourth text."),
  });
  await r.editDocument(context, { doc: join(folder, "d.md"), rating: 5 });
  expect((await r.listDocuments(context)).map((d) => d.strength)).toEqual([82, 60, 45, 0]);
});

it("cuts a huge paragraph into passages without losing a character", () => {
  const text = `${"One short sentence is here. ".repeat(500)}${"x".repeat(9000)}`;
  const passages = passagesOf({ metadata: {}, blocks: [{ text }] });
  expect(Math.max(...passages.map((p) => p.text.length))).toBeLessThanOrEqual(4000);
  expect(
    passages
      .map((p) => p.text)
      .join("")
      .replace(/\s/g, ""),
  ).toBe(text.replace(/\s/g, ""));
});

it("reads again what an earlier release read, and keeps ratings", async () => {
  const { context, folder, add } = await library({
    "a.md": "Ports differ.\n\nPort | Range\n--|--\nAvon | 12.3",
  });
  await r.editDocument(context, { doc: join(folder, "a.md"), rating: 5 });
  // As release 0.1 left it: a stamp without the readers' version, and no cells.
  await context.db.run("UPDATE kb_files SET stamp = substr(stamp, instr(stamp, ' ') + 1)");
  await context.db.run("UPDATE kb_documents SET hash = 'without its table'");
  expect([await add(), await add()]).toMatchObject([{ updated: 1 }, { updated: 0, unchanged: 1 }]);
  expect(await r.listDocuments(context)).toMatchObject([{ rating: 5 }]);
});
