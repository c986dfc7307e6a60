import fc from "fast-check";
import { expect, it } from "vitest";
import { COOLING, library } from "../../../test/research/support.js";
import { describeStores } from "../../../test/support/stores.js";
import type { Database } from "../../platform/store/database.js";
import { openStore } from "../../platform/store/open.js";
import * as r from "../index.js";
import { createMap } from "./maps.js";
import { loadTree } from "./store.js";

const map = "default";

async function colleagues(db: Database) {
  await createMap({ db }, { map, kb: map });
  const [ann, ben] = [
    { db, by: "ann" },
    { db, by: "ben" },
  ];
  const add = async (who: r.ResearchContext, text: string, parent?: string) =>
    (await r.addNode(who, { map, text, parent, kind: "topic" })).node?.id ?? "";
  const texts = async () => (await r.getMap(ann, { map })).nodes.slice(1).map(({ text }) => text);
  return { ann, ben, add, texts };
}

describeStores("undo and redo", (store) => {
  it("name their step, and touch only one's own edits", async () => {
    const { ann, ben, add, texts } = await colleagues(store.db);
    await add(ann, "Mine");
    const theirs = await add(ben, "Theirs");
    await r.editNode(ann, { map, node: theirs, text: "Theirs" });
    expect(await r.getMap(ann, { map })).toMatchObject({ undo: 'add "Mine"', redo: null });

    expect((await r.undoMap(ann, { map })).message).toBe('Undid: add "Mine"');
    expect((await r.undoMap(ann, { map })).changed).toBe(false);
    await add(ben, "More");
    expect(await texts()).toEqual(["Theirs", "More"]);
    expect(await r.getMap(ann, { map })).toMatchObject({ undo: null, redo: 'add "Mine"' });

    await r.redoMap(ann, { map });
    expect(await texts()).toEqual(["Mine", "Theirs", "More"]);
    await r.undoMap(ann, { map });
    await add(ann, "Instead");
    expect((await r.getMap(ann, { map })).redo).toBeNull();
  });

  it("leave what somebody else has changed or built on, and go on to earlier steps", async () => {
    const { ann, ben, add, texts } = await colleagues(store.db);
    const [, parent, reworded] = [await add(ann, "First"), await add(ann, "Parent"), await add(ann, "Draft")];
    await add(ben, "Child", parent);
    await r.editNode(ben, { map, node: reworded, text: "Better" });
    for (const id of [reworded, parent])
      expect(await r.undoMap(ann, { map })).toMatchObject({
        changed: false,
        message: expect.stringContaining(id),
      });
    await r.undoMap(ann, { map });
    expect(await texts()).toEqual(["Parent", "Child", "Better"]);
  });

  it("let anyone take back the first release's latest step", async () => {
    const { ann, ben, add, texts } = await colleagues(store.db);
    await add(ann, "Old");
    await store.db.run("UPDATE map_changes SET author = NULL, redo = NULL");
    await add(ann, "New");
    expect((await r.getMap(ben, { map })).undo).toBeNull();
    await r.undoMap(ann, { map });
    await r.undoMap(ben, { map });
    expect(await texts()).toEqual([]);
    await r.redoMap(ben, { map });
    expect(await texts()).toEqual(["Old"]);
  });
});

it("never cuts a node off from the root, however two people edit, undo and redo", async () => {
  const step = fc.tuple(fc.boolean(), fc.nat(5), fc.nat(), fc.nat());
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 25 }), async (steps) => {
    const db = await openStore(":memory:");
    const { ann, ben, add } = await colleagues(db);
    for (const [isAnn, verb, a, b] of steps) {
      const who = isAnn ? ann : ben;
      const { nodes } = await r.getMap(who, { map });
      const [node = "", parent = ""] = [a, b].map((n) => nodes[n % nodes.length]?.id);
      const acts = [
        () => add(who, "Topic", parent),
        () => add(who, "Topic", parent),
        () => r.moveNode(who, { map, node, parent }).catch(() => {}),
        () => r.deleteNode(who, { map, node }).catch(() => {}),
        () => r.undoMap(who, { map }),
        () => r.redoMap(who, { map }),
      ];
      await acts[verb]?.();
      const tree = await loadTree(db, map);
      expect(tree.branch()).toHaveLength(tree.all().filter(({ deleted }) => !deleted).length);
    }
    await db.close();
  });
  await fc.assert(property, { seed: 17, numRuns: 60 });
});

it("keeps the latest report up to date with the map", async () => {
  const { context } = await library();
  const { claims, ...report } = await r.research(context, {
    instruction: "How do street trees cool a city?",
  });
  const last = async () => (await r.getMap(context, { map })).last;
  expect(await last()).toEqual(report);
  expect(report.summary).toContain(COOLING);

  for (const node of report.answers[0]?.claims ?? []) await r.deleteNode(context, { map, node });
  expect(await last()).toMatchObject({ completion: 0, answers: [{ status: "unanswered" }] });
  expect((await last())?.summary).not.toMatch(/Every question was answered|shading pavements/);

  for (const _ of report.answers[0]?.claims ?? []) await r.undoMap(context, { map });
  expect(await last()).toEqual(report);
});
