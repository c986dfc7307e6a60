import * as z from "zod";

const UNIT = "must be from 0 to 1, such as 0.85.";

export const unitScore = z.number().min(0, UNIT).max(1, UNIT);
export const positiveInteger = z.int().positive("must be a whole number above 0.");
export const nonEmptyText = z.string().trim().min(1, "cannot be empty.");

/** YAML reads the shell commands `true` and `false` as booleans. */
export const shellCommand = z.union([nonEmptyText, z.boolean().transform(String)]);

/** A list, which a user may also write as its only item. */
export const textList = z.union([z.array(nonEmptyText), nonEmptyText.transform((item) => [item])]);

/** The keys that every check has. */
export const checkFields = {
  name: nonEmptyText.optional(),
  when: z.enum(["always", "unsure"]).optional(),
  /** Globs. The check runs only when a changed file matches. */
  paths: textList.optional(),
  /** `false` switches the check off. */
  enabled: z.boolean().optional(),
};
