import { expect, it } from "vitest";
import { createRepo, git, writeFiles } from "../../test/support/project.js";
import { fc } from "../../test/support/seeded.js";
import { splitDiff } from "./diff-lines.js";

it("reads git's own diff: odd names, lines that look like headers, binaries and renames", () => {
  const root = createRepo({
    "café menu.sql": "a\n-- old\nb\n",
    "gone.txt": "x\n",
    "old name.txt": "the same\n",
  });
  writeFiles(root, {
    "café menu.sql": "a\n++ new\nb",
    "gone.txt": null,
    "logo.png": new Uint8Array([0, 1, 2]),
    "old name.txt": null,
    "new name.txt": "the same\n",
  });
  git(root, "add", "-A");

  const files = splitDiff(git(root, "diff", "--cached", "-M"));

  expect(files.map(({ path, notes }) => [path, ...notes])).toEqual([
    ["café menu.sql"],
    ["gone.txt", "deleted"],
    ["logo.png", "new", "Binary"],
    ["new name.txt", "rename from old name.txt"],
  ]);
  expect(files[0]?.lines.slice(1).map((line) => Object.values(line))).toEqual([
    ["same", "a", 1, 1],
    ["removed", "-- old", 2, null],
    ["removed", "b", 3, null],
    ["added", "++ new", null, 2],
    ["added", "b", null, 3],
  ]);
});

it("shows the note at the end of a diff that was cut off, and text that is no diff", () => {
  const cut = "--- a/x\n+++ b/x\n@@ -1,9 +1,9 @@\n-a\n[the rest of the diff is left out]\n";
  expect(splitDiff(cut)[0]?.lines.at(-1)?.text).toBe("[the rest of the diff is left out]");
  expect(splitDiff("just words")[0]?.lines).toMatchObject([{ text: "just words" }]);
});

it("never throws, and never makes more lines than it was given", () => {
  const starts = fc.constantFrom(
    "diff --git ",
    "--- ",
    '+++ "b/\\303',
    "@@ -1,2 +1 @@",
    "+",
    "-",
    " ",
    "\\",
    "new file",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(starts, fc.string())), (lines) => {
      const files = splitDiff(lines.map((line) => line.join("")).join("\n"));
      expect(files.flatMap((file) => file.lines).length).toBeLessThanOrEqual(lines.length);
    }),
  );
});
