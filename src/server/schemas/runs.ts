import * as z from "zod";
import { checkSchema, verdictSchema } from "../../records/verdict-schema.js";
import { inboxSummarySchema } from "./records.js";

const text = z.string().nullable();
const action = z.enum(["accept", "retry", "escalate"]);
const spend = z
  .object({
    tokens: z.number(),
    ms: z.number(),
    attempts: z.int(),
    estimated: z.int().describe("Calls whose tokens nobody reported, and which were estimated."),
  })
  .meta({ id: "Spend" });

export const runStatus = z.enum(["queued", "running", "waiting", "completed", "failed", "stopped"]);

export const limitFields = {
  tokens: z.number().positive().optional(),
  ms: z.number().positive().optional(),
  attempts: z.int().positive().optional(),
};

export const runSummarySchema = z
  .object({
    id: z.string(),
    chart: z.string(),
    task: text,
    project: z.string(),
    runtime: z.enum(["embedded", "temporal"]),
    status: runStatus,
    stoppedBy: text,
    reason: text,
    activity: text,
    branch: text,
    openQuestions: z.int(),
    spend,
    createdAt: z.int(),
    updatedAt: z.int(),
  })
  .meta({ id: "RunSummary" });

export const runSchema = z
  .object({
    ...runSummarySchema.shape,
    output: z.unknown(),
    decisions: z.array(
      z.object({
        role: z.string(),
        attempt: z.int(),
        action,
        score: z.number().nullable(),
        step: z.string(),
        reason: z.string(),
      }),
    ),
    questions: z.array(inboxSummarySchema),
    kept: z.array(z.object({ path: z.string(), host: z.string() })),
    issue: text.describe("The address of the issue that gave the task."),
    pullRequest: z.object({ url: text, error: text }).nullable().describe("Null unless one was asked for."),
    warnings: z.array(z.string()),
    startedBy: text,
    limits: z.object(limitFields),
    roles: z.array(
      z.object({
        name: z.string(),
        reportsTo: text,
        agent: z.string(),
        instances: z.int(),
        state: z.enum(["idle", "working", "checking", "escalated", "waiting", "done"]),
        spend,
      }),
    ),
    timeline: z.array(
      z.object({
        seq: z.int(),
        at: z.int(),
        kind: z.enum(["working", "checking", "decision", "question", "answer", "note"]),
        step: z.string(),
        role: text,
        text: z.string(),
        attempt: z.int().optional(),
        action: action.optional(),
        score: z.number().nullable().optional(),
        checks: z.array(checkSchema).optional(),
        shown: verdictSchema.shape.shown,
        verdict: z.string().optional(),
        item: z.string().optional(),
      }),
    ),
  })
  .meta({ id: "Run" });

export type RunSummary = z.infer<typeof runSummarySchema>;
export type Run = z.infer<typeof runSchema>;
