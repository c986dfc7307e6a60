import * as z from "zod";
import { checkFields, nonEmptyText, positiveInteger, shellCommand, textList } from "../fields.js";

export const strengthCheck = z.strictObject({
  type: z.literal("strength"),
  ...checkFields,
  /** The time for all probes together. */
  timeoutMs: positiveInteger.optional(),
  /** Globs of source files that need no tests. */
  ignore: textList.optional(),
  /** Untested code is only noted, unless the change brings tests of its own. */
  advisory: z.boolean().optional(),
  /** How many copies run tests at once. */
  workers: positiveInteger.max(16, "can be 16 at most.").optional(),
  /** The project's own mutation or coverage tool, and the report that it writes. */
  tool: z.strictObject({ run: shellCommand, report: nonEmptyText }).optional(),
});

export type StrengthCheck = z.infer<typeof strengthCheck>;
