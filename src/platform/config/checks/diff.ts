import * as z from "zod";
import { checkFields } from "../fields.js";

export const diffCheck = z.strictObject({ type: z.literal("diff"), ...checkFields });

export type DiffCheck = z.infer<typeof diffCheck>;
