import type { DiffCheck, DiffKind } from "../../../platform/config/checks/diff.js";
import type { Change } from "../../change/change.js";
import type { RaisedFinding } from "../oracle.js";
import { readEdits } from "./edit.js";
import { createPause } from "./pause.js";
import { RULES } from "./rules/index.js";
import { compareTests } from "./tests/compare.js";
import { sentenceOf } from "./wording.js";

const SILENCING: readonly DiffKind[] = ["test-skipped", "test-focused", "test-emptied", "test-deleted"];

/** The tests that a change plainly skips, focuses away, empties or deletes. Nothing is run, so each is a doubt. */
export async function silencedTests(
  { files }: Pick<Change, "files">,
  check?: DiffCheck,
): Promise<RaisedFinding[]> {
  const pause = createPause(new AbortController().signal);
  const { alterations } = await compareTests(await readEdits(files, check?.ignore, pause), RULES, pause);
  return alterations
    .filter(
      ({ rule: { kind }, routine }) =>
        SILENCING.includes(kind) && !routine && check?.severity?.[kind] !== "off",
    )
    .map(({ rule: { kind }, edit, file, line = 1, what }) => {
      const name = edit?.old.test?.name;
      return {
        kind,
        severity: "doubt",
        file,
        line,
        message: sentenceOf(name, what),
        subject: { tests: name === undefined ? [] : [name] },
      };
    });
}
