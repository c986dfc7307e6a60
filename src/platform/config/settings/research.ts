import * as z from "zod";
import { positiveInteger } from "../fields.js";

/** This area's top-level keys in credence.yaml. The cap on refinements is deliberately not among them. */
export const researchSettings = {
  research: z
    .strictObject({
      /** For one instruction. */
      maxTokens: positiveInteger.optional(),
      /** For one model call, or one reading of search results. */
      maxTokensPerOperation: positiveInteger.optional(),
    })
    .optional(),
};
