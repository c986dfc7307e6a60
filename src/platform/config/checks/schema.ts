import * as z from "zod";
import { checkFields, nonEmptyText } from "../fields.js";

export const schemaCheck = z.strictObject({
  type: z.literal("schema"),
  ...checkFields,
  /** A JSON or YAML file, relative to the root. Without it, the agent's reply is checked. */
  file: nonEmptyText.optional(),
  /** A JSON Schema, or the path of one. The file is read as it stood at the base. */
  schema: z.union([nonEmptyText, z.record(z.string(), z.unknown())]),
});

export type SchemaCheck = z.infer<typeof schemaCheck>;
