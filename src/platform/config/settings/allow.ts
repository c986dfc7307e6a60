import * as z from "zod";
import { nonEmptyText, textList } from "../fields.js";
import { ALLOWABLE_KINDS } from "../finding-kinds.js";

const allowEntry = z.strictObject({
  kind: z.enum(ALLOWABLE_KINDS),
  /** Globs. Absent means everywhere. */
  path: textList.optional(),
  reason: nonEmptyText,
  /** The last day on which it holds, in UTC. */
  until: z.iso.date("must be a date, such as 2027-03-31.").optional(),
});

export type AllowEntry = z.infer<typeof allowEntry>;

export const allowSchema = z.array(allowEntry).default([]);
