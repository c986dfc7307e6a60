import * as z from "zod";
import { verdictSchema } from "../../records/verdict-schema.js";

const link = z.string().nullable();

export const inboxStatus = z.enum(["open", "approved", "rejected", "guided", "closed"]);

const answerSchema = z.object({
  kind: z.enum(["approve", "reject", "guide", "close"]),
  text: z.string().nullable(),
  by: z.string(),
  at: z.int(),
});

const summaryFields = {
  id: z.string(),
  run: link,
  reason: z.string(),
  status: inboxStatus,
  source: z.string(),
  urgency: z.number(),
  createdAt: z.int(),
  project: link,
  agent: link,
  tree: link,
  decision: link,
  answer: answerSchema.nullable(),
  held: answerSchema
    .optional()
    .describe("An answer that can be taken back until its `at`. Nothing has acted on it."),
  task: z.string().optional().describe("In a list, only its start."),
};

export const inboxSummarySchema = z.object(summaryFields).meta({ id: "InboxSummary" });

export const inboxItemSchema = z
  .object({
    ...summaryFields,
    verdict: verdictSchema.optional(),
    diff: z.string().optional(),
    attempts: z
      .array(
        z.object({
          who: z.string(),
          attempt: z.int(),
          action: z.string(),
          score: z.number().nullable(),
          summary: z.string(),
        }),
      )
      .optional(),
    questions: z.array(z.string()).optional(),
    message: z.string().optional(),
    place: z.string().optional(),
  })
  .meta({ id: "InboxItem" });

export const entrySchema = z
  .object({
    seq: z.int(),
    id: z.string(),
    kind: z.string(),
    at: z.int(),
    project: link,
    run: link,
    agent: link,
    body: z
      .unknown()
      .describe("Its shape follows `kind`. That of a `decision` has `verdict`, `source` and `task`."),
  })
  .meta({ id: "JournalEntry" });

export const decisionSchema = z
  .object({
    id: z.string(),
    at: z.int(),
    project: link,
    run: link,
    agent: link,
    role: link,
    source: z.string(),
    task: link,
    attempt: z.int(),
    verdict: verdictSchema,
    diff: link.describe("Null where this server cannot read the work."),
    excerpts: z
      .array(z.object({ file: z.string(), line: z.int(), text: z.string() }))
      .describe("What the findings point at in files that did not change, such as a test that fails."),
    items: z.array(inboxSummarySchema),
    outcomes: z
      .array(
        z.object({
          label: z.enum(["good", "bad"]).nullable(),
          source: z.enum(["feedback", "answer", "audit", "revert"]),
          by: z.string(),
          text: link,
          at: z.int(),
          item: link,
        }),
      )
      .describe("Oldest first."),
    label: z.enum(["good", "bad"]).nullable().describe("The last word among the outcomes."),
  })
  .meta({ id: "Decision" });

export type Decision = z.infer<typeof decisionSchema>;
export type InboxSummary = z.infer<typeof inboxSummarySchema>;
export type InboxItem = z.infer<typeof inboxItemSchema>;
export type Entry<Body = unknown> = Omit<z.infer<typeof entrySchema>, "body"> & { body: Body };
