import * as z from "zod";
import { checkFields } from "../fields.js";

export const checklistCheck = z.strictObject({ type: z.literal("checklist"), ...checkFields });

export type ChecklistCheck = z.infer<typeof checklistCheck>;
