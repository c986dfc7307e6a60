import * as z from "zod";
import { checkFields, nonEmptyText, positiveInteger, textList } from "../fields.js";

export const testerCheck = z.strictObject({
  type: z.literal("tester"),
  ...checkFields,
  /** An entry of `agents` or a built-in driver; the proofs of several are pooled. Default `tester`. */
  role: textList.optional(),
  /** What else the tester should try. */
  rubric: nonEmptyText.optional(),
  /** For the tester's turn. */
  timeoutMs: positiveInteger.optional(),
  /** For one run of one proof. */
  proofTimeoutMs: positiveInteger.optional(),
});

export type TesterCheck = z.infer<typeof testerCheck>;
