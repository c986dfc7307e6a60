import { expect, it } from "vitest";
import { library } from "../../../test/research/support.js";
import { describeStores } from "../../../test/support/stores.js";
import { listDocuments } from "./manage.js";
import { openKb } from "./open.js";
import { parseQuery } from "./query.js";
import { retrieve } from "./retrieve.js";

describeStores("retrieve", (store) => {
  it("keeps to the named documents, however low they rank", async () => {
    const loud = Array.from({ length: 5 }, (_, n) => [`${n}.md`, `Trees, trees and ${n} more trees.`]);
    const { context } = await library(
      { ...Object.fromEntries(loud), "quiet.md": "Bread is baked daily in an oven under the old trees." },
      store,
    );
    const docs = (await listDocuments(context, {}))
      .map(({ doc }) => doc)
      .filter((doc) => doc.endsWith("quiet.md"));
    const kb = await openKb(context);
    const found = async (only?: string[]) =>
      (await retrieve(kb, await parseQuery(kb, "trees"), 2, [], only)).map(({ source }) => source.doc);
    expect(await found()).not.toContain(docs[0]);
    expect(await found(docs)).toEqual(docs);
    expect(await found([])).toEqual([]);
  });
});
