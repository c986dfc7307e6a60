import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder, writeFiles } from "../../../test/support/project.js";
import { loadConfig } from "./config.js";
import { editConfig } from "./edit.js";
import { ownEditsBetween } from "./own-edits.js";
import { setKey } from "./set-key.js";

const note = { path: ["thresholds", "note"], value: 0.6 };

it.each([
  ["", "thresholds:\n  note: 0.6\n"],
  ["# only a comment", "# only a comment\nthresholds:\n  note: 0.6\n"],
  ["thresholds:   {note: 0.70}   # why\n", "thresholds:   {note: 0.6}   # why\n"],
  ["thresholds: { proceed: 0.90 }\n", "thresholds: { proceed: 0.90, note: 0.6 }\n"],
  [
    "thresholds:\n    proceed: 0.9  # a\n\n# b\nx:   1\n",
    "thresholds:\n    proceed: 0.9  # a\n    note: 0.6\n\n# b\nx:   1\n",
  ],
  ["thresholds: # a\n  # note: 1\nx:   1\n", "thresholds: # a\n  note: 0.6\n  # note: 1\nx:   1\n"],
  ["x:\n- a  # c", "x:\n- a  # c\nthresholds:\n  note: 0.6\n"],
])("sets a key in %j and touches nothing else", (before, after) => {
  expect(setKey(before, note)).toBe(after);
});

it("appends to a list, replaces a block and removes a key", () => {
  const text = "a:\n  - x  # one\nb:   1\n";
  expect(setKey(text, { path: ["a", 1], value: { c: 2 } })).toBe("a:\n  - x  # one\n  - c: 2\nb:   1\n");
  expect(setKey(text, { path: ["a"], value: ["y"] })).toBe("a:\n  - y\nb:   1\n");
  expect(setKey(text, { path: ["b"] })).toBe("a:\n  - x  # one\n");
});

it.each<[string, (text: string) => Buffer]>([
  ["CRLF and a BOM", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("keeps %s", async (_name, encode) => {
  const root = tempFolder();
  writeFiles(root, { "credence.yaml": encode("# café\nthresholds:\n  note: 0.7\n") });
  await editConfig(root, [note]);
  expect(readFileSync(join(root, "credence.yaml"))).toEqual(encode("# café\nthresholds:\n  note: 0.6\n"));
});

it("reads past a comment that is not UTF-8, but neither rewrites it nor takes such a value", async () => {
  const root = tempFolder();
  const save = (text: string) => writeFiles(root, { "credence.yaml": Buffer.from(text, "latin1") });
  save("# café\nthresholds:\n  note: 0.6\n");
  expect((await loadConfig(root)).thresholds.note).toBe(0.6);
  await expect(editConfig(root, [note])).rejects.toThrow("Save it as UTF-8");
  save("knownFailures: [café]\n");
  await expect(loadConfig(root)).rejects.toThrow("Save it as UTF-8");
});

it("saves nothing that is invalid", async () => {
  const root = tempFolder();
  writeFiles(root, { "credence.yaml": "# mine\n" });
  await expect(editConfig(root, [{ ...note, value: 7 }])).rejects.toThrow("from 0 to 1");
  expect(readFileSync(join(root, "credence.yaml"), "utf8")).toBe("# mine\n");
});

it("vouches for its own edits, and not for one made between them", async () => {
  const root = tempFolder();
  const current = () => readFileSync(join(root, "credence.yaml"), "utf8");
  await editConfig(root, [note]);
  await editConfig(root, [{ ...note, value: 0.65 }]);
  expect(ownEditsBetween(root, null, current())).toHaveLength(2);
  writeFiles(root, { "credence.yaml": `${current()}verify: []\n` });
  await editConfig(root, [note]);
  expect(ownEditsBetween(root, null, current())).toBeNull();
});
