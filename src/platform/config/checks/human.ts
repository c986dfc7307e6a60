import * as z from "zod";
import { checkFields } from "../fields.js";

export const humanCheck = z.strictObject({ type: z.literal("human"), ...checkFields });

export type HumanCheck = z.infer<typeof humanCheck>;
