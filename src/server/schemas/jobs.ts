import * as z from "zod";
import { addedSchema } from "./knowledge.js";
import { instructionSchema, reportSchema } from "./maps.js";

export const jobRequestSchema = z.discriminatedUnion("kind", [
  instructionSchema.extend({ kind: z.literal("research") }),
  z.strictObject({
    kind: z.literal("ingest").describe("Reads the queued uploads."),
    kb: z.string().min(1),
    retry: z.array(z.string()).max(1000).optional().describe("Skipped files to try again."),
  }),
  z.strictObject({
    kind: z.literal("factcheck"),
    draft: z.string(),
    text: z.string().optional().describe("New text for the draft."),
  }),
  z.strictObject({
    kind: z.literal("pull").describe("Sets up the local models. It needs an admin."),
    multilingual: z.boolean().optional(),
  }),
]);

export const jobSchema = z
  .object({
    id: z.string(),
    kind: z.enum(["research", "ingest", "factcheck", "pull"]),
    subject: z.string().describe("The map, the knowledge base or the draft."),
    kb: z.string().nullable(),
    title: z.string(),
    by: z.string(),
    status: z.enum(["running", "done", "stopped", "failed"]),
    startedAt: z.int(),
    progress: z
      .array(
        z.object({
          role: z.string(),
          loop: z.int().nullable(),
          message: z.string(),
          share: z.number().optional(),
        }),
      )
      .describe("Its latest steps, in order."),
    report: reportSchema.nullable().describe("Of research that has ended, however."),
    added: z.union([addedSchema, z.null()]).describe("Of an ingest that has ended, however."),
    error: z.object({ code: z.string(), message: z.string(), inPage: z.string().optional() }).nullable(),
  })
  .meta({ id: "Job" });

export const modelsSchema = z
  .object({
    level: z.int().describe("1 without local models, and 2 with them."),
    multilingual: z.boolean(),
    megabytes: z.number().describe("What a plain pull would download."),
    multilingualMegabytes: z.number(),
  })
  .meta({ id: "Models" });

export type JobRequest = z.infer<typeof jobRequestSchema>;
export type Job = z.infer<typeof jobSchema>;
export type Models = z.infer<typeof modelsSchema>;
