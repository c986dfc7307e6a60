import * as z from "zod";
import { checkFields, nonEmptyText, positiveInteger, textList } from "../fields.js";

export const agentCheck = z.strictObject({
  type: z.literal("agent"),
  ...checkFields,
  /** An entry of `agents` or a built-in driver; several decide by consensus. Default `reviewer`. */
  role: textList.optional(),
  /** What the reviewer should look for. */
  rubric: nonEmptyText.optional(),
  /** The reviewer is also asked for proofs, as a tester is. */
  proofs: z.boolean().optional(),
  timeoutMs: positiveInteger.optional(),
});

export type AgentCheck = z.infer<typeof agentCheck>;
