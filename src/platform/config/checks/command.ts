import * as z from "zod";
import { checkFields } from "../fields.js";

export const commandCheck = z.strictObject({ type: z.literal("command"), ...checkFields });

export type CommandCheck = z.infer<typeof commandCheck>;
