import * as z from "zod";
import { positiveInteger, shellCommand, textList } from "../fields.js";

/** This area's top-level keys in credence.yaml. */
export const verifySettings = {
  /** Tests that may fail without holding work up: names, files or patterns with `*`. */
  knownFailures: textList.default([]),
  /** Runs the detected commands as well as those under `verify`. */
  detect: z.boolean().optional(),
  scratch: z
    .strictObject({ copy: textList, setup: shellCommand, timeoutMs: positiveInteger })
    .partial()
    .default({}),
};
