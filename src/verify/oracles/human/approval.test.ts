import { expect, it } from "vitest";
import { describeStores } from "../../../../test/support/stores.js";
import { answerItem, openItem } from "../../../records/inbox.js";
import { answerFor } from "./approval.js";

describeStores("answerFor", (store) => {
  it.each([
    ["approve", "Fix A", "Fix  A\n", "other", true],
    ["approve", "Fix A", null, null, true],
    ["approve", "Fix A", "Fix B", "other", false],
    ["approve", "Fix A", "Fix B", "run", false],
    ["approve", "Fix A", "Fix A\n\nFix B", "other", false],
    ["approve", "Fix A", "Fix A\n\nMind the gap", "run", true],
    ["approve", undefined, "Fix B", null, false],
    ["reject", undefined, "Fix B", null, true],
    ["reject", "Fix A", "Fix B", null, false],
  ] as const)("%s of %j, for %j in the run %s: holds is %s", async (kind, asked, task, run, holds) => {
    const work = { project: "p", tree: "t" };
    const item = await openItem(store.db, {
      ...work,
      reason: "",
      source: "run",
      run: "run",
      details: { task: asked },
    });
    await answerItem(store.db, item.id, { kind, by: "sam" });
    expect((await answerFor(store.db, { ...work, task, run }))?.kind).toBe(holds ? kind : undefined);
    expect(await answerFor(store.db, { ...work, tree: "other", task, run })).toBeUndefined();
  });
});
