import { isSnapshotPath } from "../../../../languages/paths.js";
import type { Case, Rule } from "../rule.js";
import { signOfStored } from "../tests/stored.js";

export const snapshotChanged: Rule = {
  kind: "snapshot-changed",
  example: "a rewritten snapshot or golden file",
  oldTest: { fails: "doubt", passes: null },
  read(edit) {
    // A file of many snapshots gains one for each new test.
    const onlyGains =
      edit.added.length > 0 &&
      edit.removed.length === 0 &&
      edit.hunks.every(({ added }) => /^\s*(?:exports\[|# name:)/.test(added.join("\n")));
    if (!isSnapshotPath(edit.oldPath) || onlyGains) return [];
    return signOfStored(edit, "has new expected output").map((sign) => ({ ...sign, needsRun: true }));
  },
};

export const cases: Case[] = [
  ["testdata/a.golden", "4", "5", "doubt:1"],
  ["__snapshots__/a.snap", "exports[`a`] = `4`;\n", "exports[`a`] = `4`;\n\nexports[`b`] = `5`;\n", null],
];
