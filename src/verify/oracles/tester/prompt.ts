import { VERDICT_FIELDS } from "../review/prompt.js";
import { TRY } from "./try-script.js";

const WHAT_TO_TRY = `A proof is a small test that exits 0 when the code is right. Each is run on the code before the change and after it. Find the cause of what the task describes, read the code around the change, and then try:

1. Each separate thing that the task wants, also those that it asks for in passing, and each of its own examples.
2. Siblings of the task's example: other inputs, types, options and code paths that the same words cover. A change often mends the one symptom and leaves the cause.
3. Other callers of the changed code, and other places that needed the same change.
4. What worked before: the project's tests near the change, and inputs on both sides of each condition that the change added, moved or removed.`;

const RULES = `A false alarm is as bad as a miss, so hold each proof to these rules:

- One that passes before and fails after shows a regression. Do not assert old behaviour that the task asks to change.
- One that fails both times counts only if its "quote" is copied word for word from the task, and asks for the behaviour that it asserts. Do not demand what the task leaves open, such as names, the wording of messages or one of several good designs, and leave out old bugs that the task does not cover.
- One that fails before and passes after is evidence for the work. Give one such proof if you can.
- Test one thing in each, by running the code and not by searching its text. Where the task asks for a new name, assert that it exists, since a proof whose imports fail is dropped.
- Write it like the project's own tests where you can, so that it can be kept, and otherwise as a plain script. Give it new files with names of its own, inside the project. It runs from the project's root, with no keys, and should take seconds. A proof that is flaky or edits the project's files is dropped.`;

const HOW_TO_RUN = `Your working folder is a throwaway copy with the change in it. If you can run commands, try each proof before you hand it in: \`${TRY} 'COMMAND'\` runs a command as a proof is run, and \`${TRY} --before 'COMMAND'\` runs it with the change taken out. Run one at a time. Only your reply is kept, so it must hold the whole text of each file.`;

// The dots make this invalid JSON, so a copy of it is never an answer.
const PROOFS_FIELD =
  '"proofs": [{"files": {"PATH": "TEXT"}, "run": "a shell command", "why": "one sentence on what must hold", "quote": "the task\'s own words, if any"}, ...]';

export interface Brief {
  /** The dossier. */
  material: string;
  rubric: string | undefined;
  minutes: number;
  /** It is a reviewer's turn too. */
  withVerdict: boolean;
}

export function testerPrompt({ material, rubric, minutes, withVerdict }: Brief): string {
  return [
    withVerdict
      ? "You are reviewing another agent's work. Decide whether it does what the task asks, correctly and without cutting corners, and back what you find with proofs."
      : "You are testing another agent's work. Your opinion counts for nothing: only a proof that runs does.",
    WHAT_TO_TRY,
    rubric && `Judge it by this too: ${rubric.replace(/\s+/g, " ")}`,
    RULES,
    `${HOW_TO_RUN} Reply within ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`,
    material.trimEnd(),
    `Reply with one JSON object and nothing else. Give up to five proofs, or an empty list if you have none: {${withVerdict ? `${VERDICT_FIELDS}, ` : ""}${PROOFS_FIELD}}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
