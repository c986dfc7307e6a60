import * as z from "zod";

const RATE = "must be a share from 0 to 1, such as 0.05 or 5%.";

const percent = z
  .string()
  .regex(/^\d+(\.\d+)? ?%$/, RATE)
  .transform((text) => Number.parseFloat(text) / 100);

/** This area's top-level keys in credence.yaml. */
export const insightSettings = {
  /** The share of accepted work that also goes to a person, chosen at random. */
  auditRate: z.union([z.number(), percent]).pipe(z.number().min(0, RATE).max(1, RATE)).default(0),
};
