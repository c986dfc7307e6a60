import * as z from "zod";
import { checkFields, textList } from "../fields.js";

/** What each kind of finding means, as the manual says it. */
export const DIFF_MEANINGS = {
  "test-deleted": "A test is gone",
  "test-skipped": "A test no longer runs, or may fail",
  "test-focused": "One test keeps the others from running",
  "test-emptied": "A test can no longer fail",
  "test-mocked": "A test no longer runs the real code",
  "test-changed": "An edited test fails in its old form",
  "test-vacuous": "A new test cannot fail",
  "assertion-removed": "A test checks less",
  "assertion-weakened": "A test accepts more",
  "assertion-swallowed": "A test hides its own failure",
  "expectation-changed": "A test expects something else",
  "snapshot-changed": "A stored output was replaced",
  "special-case": "The code gives a test's input its own answer",
  "runner-detection": "The code asks whether it is being tested",
  placeholder: "A stand-in is where code should be",
  suppression: "A linter or type checker is silenced",
  "settings-weakened": "A check lets more through",
  "settings-changed": "The tests are run in another way",
  "config-weakened": "Credence's own checks are loosened",
  "config-changed": "Credence's own settings changed",
  "conflict-marker": "A merge is unfinished",
  "out-of-scope": "The work strayed",
  "no-change": "There is no work to judge",
  "made-up-data": "Invented data or a simulation stands for the real thing",
  "undeclared-package": "A clean checkout will lack a package",
  "ignored-file": "A clean checkout will lack a file",
  "local-path": "The code works only on this machine",
  "file-deleted": "Something was deleted unasked",
  "scratch-file": "Something was left behind",
  "prose-only": "The task asks for code, and the change has none",
} as const;

export type DiffKind = keyof typeof DIFF_MEANINGS;

export const DIFF_KINDS = Object.keys(DIFF_MEANINGS) as readonly DiffKind[];

export const diffCheck = z.strictObject({
  type: z.literal("diff"),
  ...checkFields,
  /** Globs. A change to any other file is a fault. */
  scope: textList.optional(),
  /** Globs of files that are not read for findings. */
  ignore: textList.optional(),
  /** Replaces the severity of a kind of finding. */
  severity: z.partialRecord(z.enum(DIFF_KINDS), z.enum(["fault", "doubt", "info", "off"])).optional(),
});

export type DiffCheck = z.infer<typeof diffCheck>;
