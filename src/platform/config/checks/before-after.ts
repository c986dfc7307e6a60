import * as z from "zod";
import { checkFields, positiveInteger, textList } from "../fields.js";

export const beforeAfterCheck = z.strictObject({
  type: z.literal("before-after"),
  ...checkFields,
  /** The time for all runs together. */
  timeoutMs: positiveInteger.optional(),
  /** Globs of source files whose functions must not be called with made-up arguments. */
  ignore: textList.optional(),
});

export type BeforeAfterCheck = z.infer<typeof beforeAfterCheck>;
