import * as z from "zod";

const banded = {
  score: z.number(),
  level: z.enum(["high", "moderate", "low", "very-low"]),
  action: z.enum(["proceed", "note", "clarify", "halt"]),
};

const signalSchema = z
  .object({
    kind: z.string(),
    quote: z.string(),
    step: z.int(),
    dimension: z.enum(["requirements", "approach", "knowledge", "success"]),
    resolved: z.boolean(),
    detail: z.string().optional(),
  })
  .meta({ id: "Signal" });

const dimensionSchema = z
  .object({
    score: z.number(),
    signals: z.array(signalSchema),
    notes: z.array(z.string()),
    recommendation: z.string(),
  })
  .meta({ id: "Dimension" });

export const assessmentSchema = z
  .object({
    id: z.string(),
    format: z.string(),
    ...banded,
    verified: z.boolean(),
    dimensions: z.object({
      requirements: dimensionSchema,
      approach: dimensionSchema,
      knowledge: dimensionSchema,
      success: dimensionSchema,
    }),
    signals: z.array(signalSchema),
    claims: z.array(
      z.object({
        text: z.string(),
        status: z.enum(["verified", "stale", "contradicted", "unverified"]),
        step: z.int(),
        reason: z.string(),
        evidence: z.int().nullable(),
        unknown: z.boolean().optional(),
      }),
    ),
    earlier: z
      .array(
        z.object({
          turn: z.int(),
          step: z.int(),
          prompt: z.string(),
          score: z.number(),
          action: banded.action,
        }),
      )
      .optional(),
    checkpoint: z.string().nullable(),
    warnings: z.array(z.string()),
  })
  .meta({ id: "Assessment" });

export const assessmentRowSchema = z
  .object({
    seq: z.int(),
    id: z.string(),
    at: z.int(),
    project: z.string().nullable(),
    agent: z.string().nullable(),
    title: z.string(),
    format: z.string(),
    ...banded,
  })
  .meta({ id: "AssessmentSummary" });

export const assessmentRecordSchema = z
  .object({
    ...assessmentRowSchema.shape,
    assessment: assessmentSchema,
    excerpt: z.array(
      z.object({
        step: z.int(),
        kind: z.string(),
        text: z.string(),
        output: z.string().optional(),
        status: z.enum(["ok", "failed", "unknown"]).optional(),
      }),
    ),
    steps: z.int().describe("The length of the whole transcript, of which `excerpt` may be a part."),
  })
  .meta({ id: "AssessmentRecord" });

const judged = {
  ...banded,
  concerns: z.array(
    z.object({ kind: z.string(), text: z.string(), score: z.number(), question: z.string() }),
  ),
  facts: z.array(z.string()).optional(),
  recommendation: z.string(),
};

export const taskCheckSchema = z
  .object({ ...judged, warnings: z.array(z.string()) })
  .meta({ id: "TaskCheck" });

export const planCheckSchema = z
  .object({
    ...taskCheckSchema.shape,
    steps: z.array(
      z.object({
        ...judged,
        step: z.int(),
        text: z.string(),
        done: z.boolean(),
        checkpoint: z.string().nullable(),
      }),
    ),
    checkpoints: z.array(z.int()),
  })
  .meta({ id: "PlanCheck" });

export type Assessment = z.infer<typeof assessmentSchema>;
export type AssessmentRow = z.infer<typeof assessmentRowSchema>;
export type AssessmentRecord = z.infer<typeof assessmentRecordSchema>;
export type TaskCheck = z.infer<typeof taskCheckSchema>;
