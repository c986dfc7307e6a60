import * as z from "zod";
import { checkFields, nonEmptyText, positiveInteger, shellCommand, textList, unitScore } from "../fields.js";

export const commandCheck = z.strictObject({
  type: z.literal("command"),
  ...checkFields,
  run: shellCommand,
  /** Relative to the repository's root. */
  cwd: nonEmptyText.optional(),
  env: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  timeoutMs: positiveInteger.optional(),
  /** A passing build, typecheck or lint does not settle the work. Without it, the command itself tells. */
  kind: z.enum(["test", "build", "typecheck", "lint"]).optional(),
  /** JUnit XML or TAP files that the command writes. Paths or globs, relative to `cwd`. */
  report: textList.optional(),
  /** Checks that name the same resource run one at a time, across processes. */
  resource: nonEmptyText.optional(),
  /** Whether it may run in scratch copies, such as the base's. Default: yes, unless it has a `resource`. */
  runOnBase: z.boolean().optional(),
  /** Runs only the tests that reach the change, as a detected command does. */
  select: z.boolean().optional(),
  /** The score of a pass. Default 1. */
  passConfidence: unitScore.optional(),
});

export type CommandCheck = z.infer<typeof commandCheck>;
