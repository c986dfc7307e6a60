import { expect, it } from "vitest";
import { recordDecision } from "../../test/support/decisions.js";
import { describeStores } from "../../test/support/stores.js";
import { openStore } from "../platform/store/open.js";
import { holdAnswer, releaseAnswer, takeBackAnswer } from "./held-answers.js";
import { answerItem, closeItem, countItems, getItem, listItems, openItem } from "./inbox.js";
import { appendEntry, getEntry, listEntries } from "./journal.js";

describeStores("the records", (store) => {
  const ask = (fields) => openItem(store.db, { reason: "why", source: "verify", details: {}, ...fields });

  it("lists the journal by subject, in pages, with secrets masked", async () => {
    const { db } = store;
    for (const n of [1, 2, 3])
      await appendEntry(db, {
        id: `e${n}`,
        kind: "note",
        project: n === 2 ? "b" : "a",
        body: `ghp_${"x".repeat(36)}`,
      });
    await appendEntry(db, { id: "e1", kind: "note", body: "again" });
    const [newest] = await listEntries(db, { project: "a", limit: 1 });
    const rest = await listEntries(db, { project: "a", before: newest.seq });
    expect([newest, ...rest].map(({ id, body }) => [id, body])).toEqual([
      ["e3", "[masked]"],
      ["e1", "[masked]"],
    ]);
    await expect(getEntry(db, "e4")).rejects.toMatchObject({ code: "not-found" });
  });

  it("puts the most urgent item first, asks once for one key, and searches", async () => {
    const calm = await ask({ once: "k", reason: "100% Odd", details: { task: "t" } });
    const urgent = await ask({ urgency: 0.9 });
    expect(await ask({ once: "k" })).toEqual(calm);
    expect((await listItems(store.db)).map(({ id }) => id)).toEqual([urgent.id, calm.id]);
    expect([
      await countItems(store.db, { text: "% odd" }),
      await countItems(store.db, { text: "_y" }),
    ]).toEqual([1, urgent.id.includes("_y") + calm.id.includes("_y")]);
  });

  it("finds items and decisions by words apart in their task, project and person, and never in a diff", async () => {
    const { db } = store;
    const task = 'Round the "Über" prices\nin a[0]*, \0 at 100%';
    const { id: decision } = await recordDecision(db, {}, { task, project: "/work/shop" });
    await recordDecision(db, {}, { task: "Other" });
    const item = await ask({ project: "/work/shop", decision, details: { task, diff: '"task":"hidden"' } });
    await ask({ details: { diff: "round" } });
    await answerItem(db, item.id, { kind: "approve", by: "Ana María" });
    const found = async (text) =>
      [
        ...(await listItems(db, { text, status: "all" })),
        ...(await listEntries(db, { text, kind: "decision" })),
      ].map(({ id }) => id);
    for (const text of ["prices ROUND", '"über"', "shop MARÍA", "a[0]*", "100%"])
      expect(await found(text), text).toEqual([item.id, decision]);
    for (const text of ["hidden", "round nothing", "r?und", "r.und", "text", "'"])
      expect(await found(text), text).toEqual([]);
    expect((await listItems(db, { status: "approved", withTask: true }))[0].task).toBe(task);
  });

  it("lets nothing see a held answer, and only its giver take it back", async () => {
    const { db } = store;
    const { id } = await ask({});
    const hold = async (kind) => (await holdAnswer(db, id, { kind, by: "ana" }, 5000)).held;
    const first = await hold("approve");
    expect(await listItems(db, { held: true })).toMatchObject([
      { status: "open", answer: null, held: first },
    ]);
    expect(await listItems(db, { held: false })).toEqual([]);
    await expect(hold("reject")).rejects.toMatchObject({ code: "already-answered" });
    await expect(takeBackAnswer(db, id, "bob")).rejects.toMatchObject({ code: "forbidden" });

    await takeBackAnswer(db, id, "ana");
    const second = await hold("reject");
    expect(await releaseAnswer(db, id, first)).toBeUndefined();
    expect(await listEntries(db, { kind: "answer" })).toEqual([]);

    expect(await releaseAnswer(db, id, second)).toMatchObject({ status: "rejected" });
    expect(await releaseAnswer(db, id, second)).toBeUndefined();
    await expect(takeBackAnswer(db, id, "ana")).rejects.toMatchObject({ code: "already-answered" });
    expect(await listEntries(db, { kind: "answer" })).toHaveLength(1);
  });

  it("takes exactly one of many answers", async () => {
    const { id } = await ask({});
    // SQLite waits for a lock without yielding, so rivals in one process share its connection.
    const rival = store.db.dialect === "postgres" ? await openStore(store.location) : store.db;
    const answers = await Promise.allSettled(
      Array.from({ length: 8 }, (_, n) =>
        answerItem(n % 2 ? rival : store.db, id, { kind: "approve", by: `p${n}` }),
      ),
    );
    const winners = answers.filter(({ status }) => status === "fulfilled");
    expect(winners).toHaveLength(1);
    expect(await closeItem(store.db, id, "late")).toBe(false);
    expect((await getItem(store.db, id)).answer).toEqual(winners[0].value.answer);
    expect(await listEntries(store.db, { kind: "answer" })).toHaveLength(1);
    await rival.close();
  });
});
