import * as z from "zod";
import { checkFields } from "../fields.js";

export const strengthCheck = z.strictObject({ type: z.literal("strength"), ...checkFields });

export type StrengthCheck = z.infer<typeof strengthCheck>;
