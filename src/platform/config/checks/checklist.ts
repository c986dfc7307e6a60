import * as z from "zod";
import { checkFields, nonEmptyText, positiveInteger, shellCommand } from "../fields.js";

const pattern = nonEmptyText.refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, "is not a valid regular expression. Put a backslash before any ( [ + * ? that is meant literally.");

/** Everything that a criterion gives must hold. With `text` alone, it is a question for the judge. */
const criterion = z
  .strictObject({
    text: nonEmptyText.optional(),
    /** A glob that some file must match. */
    exists: nonEmptyText.optional(),
    /** A glob that some changed file must match. */
    changed: nonEmptyText.optional(),
    /** A glob: the files that `pattern`, `absent` and `schema` look at. Default: the changed files. */
    file: nonEmptyText.optional(),
    pattern: pattern.optional(),
    absent: pattern.optional(),
    /** A JSON Schema, or the path of one. */
    schema: z.union([nonEmptyText, z.record(z.string(), z.unknown())]).optional(),
    run: shellCommand.optional(),
    /** A yes-or-no question for the judge. */
    ask: nonEmptyText.optional(),
  })
  .refine(
    (given) => Object.keys(given).length > 0,
    "is empty. Give it text, and a way to check it such as run or exists.",
  )
  .refine((given) => !given.schema || given.file, "has a schema, so it needs the file that must fit it.");

export type Criterion = z.infer<typeof criterion>;

export const checklistCheck = z.strictObject({
  type: z.literal("checklist"),
  ...checkFields,
  criteria: z.array(z.union([criterion, nonEmptyText.transform((text): Criterion => ({ text }))])).optional(),
  /** Whether the task's own list of requirements counts too. Default true. */
  fromTask: z.boolean().optional(),
  /** The agent that answers questions. Default: `judge`, where `agents` has one. */
  judge: nonEmptyText.optional(),
  timeoutMs: positiveInteger.optional(),
});

export type ChecklistCheck = z.infer<typeof checklistCheck>;
