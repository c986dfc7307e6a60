import * as z from "zod";
import { claimSchema } from "./knowledge.js";

const name = z.string().min(1).max(200).optional();

export const instructionSchema = z.strictObject({
  instruction: z.string().trim().min(1).max(10_000),
  kb: name.describe("The default is the map's own, or `default`."),
  map: name.describe("The default is the knowledge base's name."),
  maxTokens: z.int().positive().optional(),
  docs: z
    .array(z.string().min(1))
    .max(1000)
    .optional()
    .describe("Keep to these documents: paths, file names or words of a title."),
  authors: z
    .array(z.string().min(1))
    .max(100)
    .optional()
    .describe("Keep to the documents by any of these family names."),
  years: z.string().optional().describe("Keep to these years: 2020, 2018-2020, 2020- or -2019."),
});

const gapSchema = z
  .object({
    question: z.string(),
    kind: z.enum(["retrievable", "kb-limitation"]),
    reason: z.string(),
    suggestions: z.array(z.string()),
  })
  .meta({ id: "Gap" });

const answerSchema = z
  .object({
    question: z.string(),
    status: z.enum(["answered", "partial", "unanswered"]),
    text: z.string(),
    claims: z.array(z.string()).describe("The ids of the claims behind it, the one that answers first."),
    phrase: z.string().nullable(),
    cell: z.object({ row: z.string(), column: z.string(), value: z.string() }).nullable(),
    citation: z.union([claimSchema.shape.citations.element, z.null()]),
    sides: z.array(z.string()).describe("What a comparison compares."),
    points: z
      .array(
        z.object({
          name: z.string(),
          items: z.array(
            z.object({
              side: z.string().nullable(),
              text: z.string(),
              claim: z.string(),
              source: z.string(),
            }),
          ),
        }),
      )
      .describe("An overview's themes, or a comparison's rows."),
  })
  .meta({ id: "Answer" });

export const reportSchema = z.object({
  map: z.string(),
  instruction: z.string(),
  answers: z.array(answerSchema),
  summary: z.string(),
  completion: z.number(),
  refinements: z.int(),
  stoppedBy: z.enum(["complete", "kb-limitation", "loop-cap", "budget", "needs-clarification", "cancelled"]),
  gaps: z.array(gapSchema),
  followUps: z.array(z.string()),
  tokens: z.number(),
  level: z.int(),
  loops: z.array(
    z.object({ loop: z.int(), queries: z.array(z.string()), newClaims: z.int(), gaps: z.array(gapSchema) }),
  ),
  warnings: z.array(z.string()),
});

export const researchSchema = z
  .object({
    ...reportSchema.shape,
    claims: z.array(z.object({ id: z.string(), text: z.string(), ...claimSchema.shape })),
  })
  .meta({ id: "Research" });

const nodeSchema = z
  .object({
    id: z.string(),
    parent: z.string().nullable(),
    kind: z.enum(["root", "question", "topic", "claim", "gap"]),
    text: z.string(),
    claim: z.union([claimSchema, z.null()]),
    gap: z.union([gapSchema, z.null()]),
    answer: z.union([answerSchema, z.null()]),
    unreviewed: z.boolean(),
    edited: z.boolean(),
    counterTo: z.string().nullable(),
  })
  .meta({ id: "MapNode" });

export const mapSummarySchema = z
  .object({ name: z.string(), kb: z.string(), claims: z.int(), unreviewed: z.int(), updatedAt: z.int() })
  .meta({ id: "MapSummary" });

export const mapSchema = z
  .object({
    ...mapSummarySchema.shape,
    nodes: z.array(nodeSchema).describe("Each parent comes before its children. The first is the root."),
    last: reportSchema.nullable(),
    undo: z.string().nullable().describe("What your undo would take back."),
    redo: z.string().nullable(),
  })
  .meta({ id: "Map" });

export const changeSchema = z
  .object({
    map: z.string(),
    changed: z.boolean(),
    message: z.string(),
    node: z.union([nodeSchema, z.null()]),
  })
  .meta({ id: "MapChange" });

export type Answer = z.infer<typeof answerSchema>;
export type Report = z.infer<typeof reportSchema>;
export type MapNode = z.infer<typeof nodeSchema>;
export type MapSummary = z.infer<typeof mapSummarySchema>;
export type MindMap = z.infer<typeof mapSchema>;
export type MapChange = z.infer<typeof changeSchema>;
