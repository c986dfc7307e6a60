import { join } from "node:path";
import { SaxesParser } from "saxes";
import { expect, it } from "vitest";
import { COOLING, library, NOTES } from "../../../test/research/support.js";
import { makePdf } from "../../../test/support/documents.js";
import { describeStores } from "../../../test/support/stores.js";
import type { Database } from "../../platform/store/database.js";
import * as r from "../index.js";

const map = "default";
const instruction =
  "How do street trees cool a city? Do green roofs lower street temperature? What does heat do to honeybees?";

async function researched(db?: Database) {
  const { context } = await library(undefined, { db });
  await r.research(context, { instruction });
  const nodes = async () => (await r.getMap(context, { map })).nodes;
  const at = async (text: string) => ({
    map,
    node: (await nodes()).find((node) => node.text.includes(text))?.id ?? "",
  });
  const upload = (name: string, text: string) =>
    r.addContent(context, { files: [{ name, bytes: Buffer.from(text) }] });
  return { context, nodes, at, upload };
}

describeStores("a map", (store) => {
  it("grows without duplicates, keeps the user's edits, and undoes each step", async () => {
    const { context, nodes, at } = await researched(store.db);
    const first = await nodes();
    const topic = await r.addNode(context, { map, text: "Mine", kind: "topic" });
    await r.editNode(context, {
      ...(await at(COOLING)),
      text: "Street trees cool a city by shading pavements.",
    });
    await r.moveNode(context, { ...(await at("by shading")), parent: topic.node?.id ?? "" });
    await r.deleteNode(context, await at("far less"));
    await r.reviewNode(context, await at("do not lower"));
    const edited = await nodes();
    expect(edited.at(-1)).toMatchObject({
      parent: topic.node?.id,
      edited: true,
      claim: { stance: "supported" },
    });

    expect((await r.research(context, { instruction })).summary).toContain("no claims were added");
    expect(await nodes()).toEqual(edited);
    await r.research(context, { instruction: "What do cool roofs cost?" });
    expect((await nodes()).length).toBeGreaterThan(edited.length);
    for (let step = 0; step < 6; step++) await r.undoMap(context, { map });
    expect(await nodes()).toEqual(first);
    await r.undoMap(context, { map });
    expect(await r.getMap(context, { map })).toMatchObject({ claims: 0, last: null, undo: null });
    expect((await r.undoMap(context, { map })).changed).toBe(false);
  });

  it("rescores claims whose sources go, and flags rather than deletes them", async () => {
    const { context, nodes } = await researched(store.db);
    const cooling = async () => (await nodes()).find((node) => node.text === COOLING);
    expect((await cooling())?.claim?.band).toBe("well-supported");
    expect(await r.removeDocuments(context, { docs: [join(NOTES, "heat-islands.md")] })).toEqual({
      removed: 1,
      rescored: 1,
    });
    expect((await cooling())?.claim?.band).toBe("solid");
    await r.removeDocuments(context, { docs: [NOTES] });
    expect(await cooling()).toMatchObject({ unreviewed: true, claim: { score: 0, citations: [] } });
    const [summary] = await r.listMaps(context);
    expect(summary?.unreviewed).toBe(summary?.claims);
  });

  it("loses nothing when many edit at once", async () => {
    const { context, nodes } = await researched(store.db);
    const before = (await nodes()).length;
    await Promise.all(
      [1, 2, 3, 4, 5].map((n) => r.addNode(context, { map, text: `Topic ${n}`, kind: "topic" })),
    );
    expect(await nodes()).toHaveLength(before + 5);
    await r.deleteMap(context, { map });
    expect(await store.db.all("SELECT id FROM map_nodes")).toEqual([]);
  });
});

it("refuses edits that would break the tree", async () => {
  const { context, at } = await researched();
  const question = await at("How do street");
  await expect(r.moveNode(context, { ...question, parent: (await at(COOLING)).node })).rejects.toThrow(
    /own branch/,
  );
  await expect(r.deleteNode(context, { map, node: "n0" })).rejects.toThrow(/root/);
  await expect(r.soften(context, question)).rejects.toThrow(/not a claim/);
  await expect(r.editNode(context, { map, node: "n999", text: "x" })).rejects.toMatchObject({
    code: "not-found",
  });
});

it("softens an overstatement and a disputed claim, and leaves a fitting claim and a wrong figure alone", async () => {
  const { context, at } = await researched();
  const softened = async (text: string) => {
    const before = (await r.addNode(context, { map, text })).node;
    const after = (await r.soften(context, { map, node: before?.id ?? "" })).node;
    expect(after?.claim?.score).toBeGreaterThan(before?.claim?.score ?? 100);
    return after?.text;
  };
  expect(await softened("Cool roofs definitely reflect sunlight.")).toBe("Cool roofs reflect sunlight.");
  const wrong = "Pavement under a dense street tree can be 30 °C cooler.";
  await r.addNode(context, { map, text: wrong });
  expect((await r.soften(context, await at(wrong))).node?.text).toBe(wrong);
  expect((await r.soften(context, await at("Green roofs lower the"))).node).toMatchObject({
    text: "Some sources report that green roofs lower the air temperature at street level.",
    claim: { band: "reach", stance: "disputed" },
  });
  expect((await r.soften(context, await at(COOLING))).changed).toBe(false);
});

it("finds new sources and opposing views, and closes a gap, once documents are added", async () => {
  const { context, nodes, at, upload } = await researched();
  const shade = await at("more than 10");
  expect((await r.addSources(context, shade)).changed).toBe(false);
  await upload(
    "shade.md",
    "Our thermometers agree. Pavement under a dense street tree can be more than 10 °C cooler than pavement in full sun. We measured on five afternoons in July.",
  );
  expect(await r.addSources(context, shade)).toMatchObject({
    message: expect.stringContaining("1 more source"),
    node: { claim: { parts: { consensus: 80 } } },
  });

  const denial = "Street trees do not cool a city by shading pavements or by evaporating water from leaves.";
  await upload("doubt.md", denial);
  const cooling = await at(COOLING);
  expect((await r.counterClaim(context, cooling)).node).toMatchObject({
    text: denial,
    counterTo: cooling.node,
    claim: { stance: "disputed" },
  });
  expect((await r.counterClaim(context, cooling)).changed).toBe(false);
  const before = (await nodes()).length;
  expect((await r.counterClaim(context, shade)).message).toContain("No source opposes");
  expect(await nodes()).toHaveLength(before);

  await upload(
    "bees.md",
    "Heat keeps honeybees in the hive at noon. In great heat honeybees fetch water instead of nectar.",
  );
  expect((await r.research(context, { instruction: "What does heat do to honeybees?" })).summary).toContain(
    "closed 1 gap",
  );
  expect((await nodes()).filter((node) => node.gap)).toEqual([]);
});

it.each(r.EXPORT_FORMATS.filter((format) => format !== "bibtex"))(
  "marks unreviewed claims in %s, and keeps markup as text",
  async (format) => {
    const { context, at } = await researched();
    const marks = async () =>
      (await r.exportMap(context, { map, format })).content.match(/UNREVIEWED|"unreviewed": true/g)?.length;
    expect(await marks()).toBe(2);
    await r.reviewNode(context, await at("do not lower"));
    expect(await marks()).toBe(1);
    await r.addNode(context, { map, kind: "topic", text: '<script>"x"] & [link](y)</script>' });
    const { content } = await r.exportMap(context, { map, format });
    if (format !== "json") expect(content).not.toContain("<script>");
    if (format === "opml") new SaxesParser().write(content).close();
    if (format === "html") expect(content).not.toMatch(/src=|href="(?!#|file:)/);
    if (format === "mermaid") expect(content).toMatch(/far less.*\(For: Street trees\)/);
    if (format === "markdown") {
      const cited = new Set([...content.matchAll(/ \[(\d+)\]$/gm)].map((match) => match[1]));
      expect([...cited]).toEqual([...content.matchAll(/^(\d+)\. /gm)].map((match) => match[1]));
    }
  },
);

it.each(r.EXPORT_FORMATS)("exports a source to %s without its control characters", async (format) => {
  const title = "Naps\u001b[2J and \u202esleep";
  const { context } = await library({
    "a.jsonl": JSON.stringify({ id: "a", title, text: "Naps help \u0007memory in most trials." }),
  });
  await r.research(context, { instruction: "Do naps help memory?" });
  const { content } = await r.exportMap(context, { map, format });
  expect(content).toContain("Naps");
  expect(content).not.toMatch(/(?!\n)\p{Cc}|\u202e|\\u00[01]/u);
});

it("links a citation to its page", async () => {
  const { context } = await library({
    "a (1).pdf": makePdf([
      [["Bread is baked daily in an oven.", 60, 100]],
      [["Naps help memory in most trials.", 60, 100]],
    ]),
  });
  await r.research(context, { instruction: "Do naps help memory?" });
  expect((await r.exportMap(context, { map, format: "html" })).content).toMatch(
    /href="file:[^"]+\.pdf#page=2"/,
  );
  expect((await r.exportMap(context, { map, format: "markdown" })).content).toMatch(
    /\]\(file:[^ ()]+\.pdf#page=2\)/,
  );
});
