import * as z from "zod";
import { checkFields } from "../fields.js";

export const schemaCheck = z.strictObject({ type: z.literal("schema"), ...checkFields });

export type SchemaCheck = z.infer<typeof schemaCheck>;
