import { join } from "node:path";
import { expect, it } from "vitest";
import { library, note } from "../../../test/research/support.js";
import { writeFiles } from "../../../test/support/project.js";
import { describeStores } from "../../../test/support/stores.js";
import * as r from "../index.js";
import { PASSAGES_SHOWN, readDocument } from "./reading-view.js";
import { keptUploads, queueUpload } from "./uploads.js";

const UNREADABLE = "\0\0\0\x01binary";

describeStores("uploads", (store) => {
  const queue = (name: string, text: string) => queueUpload(store, { name, bytes: Buffer.from(text) });
  const upload = async (name: string, text: string) => {
    await queue(name, text);
    return r.readUploads(store, {});
  };
  const docs = async () => (await r.listDocuments(store)).map(({ doc }) => doc).sort();

  it("keep both of two files with one name, and one of a file that comes twice", async () => {
    expect([await queue("a.md", "Otters swim."), await queue("a.md", "Owls fly.")]).toEqual([
      "a.md",
      "a (2).md",
    ]);
    expect(await r.readUploads(store, {})).toMatchObject({ added: 2 });
    expect(await upload("a.md", "Owls fly.")).toMatchObject({ added: 0, unchanged: 1 });
    await upload("b.jsonl", '{"id": "1", "text": "Bats hang."}');
    const { skipped } = await upload("b.jsonl", '{"id": "1", "text": "Bees hum."}');
    expect(skipped[0]?.reason).toContain("already belongs to a record of b.jsonl");
    expect(await docs()).toEqual(["1", "a (2).md", "a.md"]);
    expect(await keptUploads(store.db, "default", true)).toEqual([]);
  });

  it("change no document when they fail, whether they would replace it or not", async () => {
    await upload("a.md", "Otters swim.");
    const before = await r.listDocuments(store);
    const replacing = await r.addContent(store, {
      files: [{ name: "a.md", bytes: Buffer.from(UNREADABLE) }],
    });
    expect(replacing).toMatchObject({ removed: 0, skipped: [{ path: "a.md" }] });
    expect(await r.listSkipped(store)).toEqual([]);
    expect(await upload("a.md", UNREADABLE)).toMatchObject({ removed: 0, skipped: [{ path: "a (2).md" }] });
    expect(await r.listDocuments(store)).toEqual(before);
    expect((await r.searchKb(store, { query: "otters" })).hits).toHaveLength(1);
  });

  it("can be tried again or removed once skipped, as can a file on disk", async () => {
    const { folder } = await library({ "disk.md": UNREADABLE, "other.md": "Owls fly." }, store);
    await upload("up.md", UNREADABLE);
    await queue("waiting.md", "Never read.");
    await r.removeDocuments(store, { docs: ["waiting.md"] });
    writeFiles(folder, { "disk.md": "Otters swim.", "private.md": "Not added." });
    const retry = ["up.md", join(folder, "disk.md"), join(folder, "private.md")];
    expect(await r.readUploads(store, { retry })).toMatchObject({
      added: 1,
      skipped: [{ path: "up.md", reason: expect.stringContaining("binary") }],
    });
    await r.removeDocuments(store, { docs: ["up.md"] });
    expect(await r.listSkipped(store)).toEqual([]);
    expect(await keptUploads(store.db, "default", false)).toEqual([]);
  });

  it("take their metadata from a bibliography that came earlier, under the user's corrections", async () => {
    await upload("refs.bib", "@article{otters, title={On otters}, author={Lo, Kyle}, year={2020}}");
    await upload("otters.md", "Otters swim in cold rivers.");
    const [doc, metadata] = ["otters.md", { authors: ["Ada Byron"], year: null, retracted: true }];
    expect(await r.listDocuments(store, { text: "kyle OTTERS" })).toMatchObject([{ source: "Lo 2020" }]);
    await r.editDocument(store, { doc, metadata });
    await r.addContent(store, { files: [{ name: doc, bytes: Buffer.from("Otters dive.") }] });
    expect(await r.editDocument(store, { doc, rating: 4 })).toMatchObject({
      title: "On otters",
      source: "Byron n.d.",
      strength: 0,
    });
    await expect(r.editDocument(store, { doc, metadata: { doi: "none" } })).rejects.toThrow("no DOI");
    expect(await r.editDocument(store, { doc, metadata: null })).toMatchObject({
      source: "Lo 2020",
      strength: 80,
    });
  });

  it("open around a quote, however far in it stands", async () => {
    const sections = Array.from({ length: 500 }, (_, n) => `## Part ${n}\n\nThe count was ${n} that day.`);
    await upload("long.md", note({ title: "Counts" }, sections.join("\n\n")));
    const text = await readDocument(store, { doc: "long.md", quote: "count was 400 that" });
    expect(text).toMatchObject({ found: 400, total: 500, offset: 400 - PASSAGES_SHOWN / 2 });
    expect(text.passages[400 - text.offset]?.section).toBe("Part 400");
    expect(await readDocument(store, { doc: "long.md", quote: "absent" })).toMatchObject({
      found: null,
      offset: 0,
    });
  });
});
