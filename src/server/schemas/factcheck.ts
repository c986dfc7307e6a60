import * as z from "zod";
import { VERDICTS } from "../../research/factcheck/verdicts.js";
import { claimSchema } from "./knowledge.js";

export const sentenceSchema = claimSchema
  .extend({
    text: z.string(),
    verdict: z.enum(VERDICTS).describe("All but `supported` need a look."),
    cites: z.array(z.object({ name: z.string(), docs: z.array(z.string()) })),
  })
  .meta({ id: "CheckedSentence" });

export const checkSchema = z
  .object({
    file: z.string(),
    kb: z.string(),
    level: z.int(),
    claims: z.array(
      sentenceSchema.extend({
        line: z.int(),
        place: z
          .object({ paragraph: z.int(), start: z.int(), end: z.int() })
          .describe("Where it stands in `paragraphs`."),
      }),
    ),
    flagged: z.int(),
    unchecked: z.int(),
    paragraphs: z.array(z.object({ role: z.string(), text: z.string() })),
    warnings: z.array(z.string()),
  })
  .meta({ id: "FactCheck" });

export const rewordingSchema = z
  .object({ paragraph: z.int(), start: z.int(), line: z.int(), from: z.string(), to: z.string() })
  .meta({ id: "Rewording" });

export const draftSummarySchema = z
  .object({ id: z.string(), kb: z.string(), name: z.string(), updatedAt: z.int() })
  .meta({ id: "DraftSummary" });

export const draftSchema = z
  .object({
    ...draftSummarySchema.shape,
    check: z.union([checkSchema, z.null()]).describe("It grows while a `factcheck` job runs."),
    rewordings: z.array(rewordingSchema),
    outdated: z.boolean().describe("The documents or the models have changed since it was checked."),
  })
  .meta({ id: "Draft" });

export const draftExportSchema = z.object({
  text: z.string().nullable().describe("The file with its rewordings made. Null for a Word file."),
  left: z.array(rewordingSchema).describe("Rewordings that `text` lacks, to be made by hand."),
  page: z.string().nullable().describe("The annotated page, in HTML."),
});

export type FactCheck = z.infer<typeof checkSchema>;
export type DraftClaim = FactCheck["claims"][number];
export type DraftSummary = z.infer<typeof draftSummarySchema>;
export type Draft = z.infer<typeof draftSchema>;
export type DraftExport = z.infer<typeof draftExportSchema>;
