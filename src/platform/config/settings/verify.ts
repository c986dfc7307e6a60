import * as z from "zod";
import { positiveInteger, shellCommand, textList } from "../fields.js";
import { allowSchema } from "./allow.js";

/** The least that work must show. */
export const requireSchema = z.enum(["fix", "exercised"]);

/** This area's top-level keys in credence.yaml. */
export const verifySettings = {
  /** Tests that may fail without holding work up: names, files or patterns with `*`. */
  knownFailures: textList.default([]),
  allow: allowSchema,
  require: requireSchema.optional(),
  /** Runs the detected commands as well as those under `verify`. */
  detect: z.boolean().optional(),
  /** `lower` lets the assessment of the agent's own words lower a verified score. */
  introspection: z.enum(["show", "lower"]).default("show"),
  scratch: z
    .strictObject({ copy: textList, setup: shellCommand, timeoutMs: positiveInteger })
    .partial()
    .default({}),
};
