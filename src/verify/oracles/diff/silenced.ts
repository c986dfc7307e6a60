import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import type { Change } from "../../change/change.js";
import type { RaisedFinding } from "../oracle.js";
import { sentenceOf } from "../wording.js";
import { readEdits } from "./edit.js";
import { alterationsOf } from "./tests/alterations.js";
import { compareTests } from "./tests/compare.js";

const SILENCING: readonly DiffKind[] = ["test-skipped", "test-focused", "test-emptied", "test-deleted"];

/** The tests that a change plainly skips, focuses away, empties or deletes. Nothing is run, so each is a doubt. */
export async function silencedTests(
  { files }: Pick<Change, "files">,
  check?: DiffCheck,
): Promise<RaisedFinding[]> {
  const edits = await readEdits(files, check?.ignore);
  const alterations = await alterationsOf(edits, (await compareTests(edits)).edits);
  return alterations.flatMap(({ rule: { kind }, routine, test, file, line, what }): RaisedFinding[] => {
    if (!SILENCING.includes(kind) || routine || check?.severity?.[kind] === "off") return [];
    const subject = { tests: test === undefined ? [] : [test] };
    return [{ kind, severity: "doubt", file, line, message: sentenceOf(test, what), subject }];
  });
}
