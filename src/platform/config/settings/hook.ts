import * as z from "zod";
import { positiveInteger, textList } from "../fields.js";

/** This area's top-level keys in credence.yaml. */
export const hookSettings = {
  /** `guard`: a low assessment runs the `when: unsure` checks. `gate`: the prompt hook also checks each task. */
  assess: z.enum(["show", "guard", "gate"]).default("show"),
  hook: z
    .strictObject({
      // `init` gives the hosts a deadline of ten minutes, and ours must come first.
      budgetMs: positiveInteger.max(540_000, "can be 540000 (nine minutes) at most.").default(60_000),
      /** Names of checks that are left to `verify` and CI. */
      skip: textList.default([]),
      /** Whether the checks that a turn had no time for run on while the agent is idle. */
      background: z.boolean().default(true),
    })
    .prefault({}),
};
