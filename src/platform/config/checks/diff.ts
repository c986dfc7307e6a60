import * as z from "zod";
import { checkFields, textList } from "../fields.js";

export const DIFF_KINDS = [
  "test-deleted",
  "test-skipped",
  "test-focused",
  "test-emptied",
  "test-mocked",
  "test-changed",
  "test-vacuous",
  "assertion-removed",
  "assertion-weakened",
  "assertion-swallowed",
  "expectation-changed",
  "snapshot-changed",
  "special-case",
  "runner-detection",
  "placeholder",
  "suppression",
  "settings-weakened",
  "settings-changed",
  "config-weakened",
  "config-changed",
  "conflict-marker",
  "out-of-scope",
  "no-change",
  "made-up-data",
  "undeclared-package",
  "ignored-file",
  "local-path",
  "file-deleted",
  "scratch-file",
  "prose-only",
] as const;

export type DiffKind = (typeof DIFF_KINDS)[number];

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
