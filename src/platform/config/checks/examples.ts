import * as z from "zod";
import { checkFields, positiveInteger } from "../fields.js";

export const examplesCheck = z.strictObject({
  type: z.literal("examples"),
  ...checkFields,
  /** The time for all of the task's code. */
  timeoutMs: positiveInteger.optional(),
});

export type ExamplesCheck = z.infer<typeof examplesCheck>;
