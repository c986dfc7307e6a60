import * as z from "zod";
import { checkFields, nonEmptyText } from "../fields.js";

export const humanCheck = z.strictObject({
  type: z.literal("human"),
  ...checkFields,
  question: nonEmptyText.optional(),
});

export type HumanCheck = z.infer<typeof humanCheck>;
