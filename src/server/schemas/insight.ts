import * as z from "zod";

const unit = z.number().min(0).max(1);
const action = z.enum(["accept", "retry", "escalate"]);
const rateFields = { count: z.int(), of: z.int(), share: z.number().nullable() };
const rate = z.object(rateFields).meta({ id: "Rate" });

const figureFields = {
  work: z.int(),
  decisions: z.int(),
  firstAttemptSuccess: rate,
  retriesHelped: rate,
  falseAlarms: rate,
  misses: rate,
  neededPerson: rate,
};
const figuresSchema = z.object({ name: z.string(), ...figureFields }).meta({ id: "Figures" });

export const statsSchema = z
  .object({
    overall: z.object(figureFields),
    audit: z.object({ ...rateFields, low: z.number(), high: z.number() }),
    byAgent: z.array(figuresSchema),
    byRole: z.array(figuresSchema),
    byCheck: z.array(figuresSchema),
    byFinding: z.array(figuresSchema),
    byScore: z.array(z.object({ from: z.number(), attempts: z.int(), good: z.int(), bad: z.int() })),
    series: z.array(figuresSchema),
  })
  .meta({ id: "Stats" });

export const thresholdFields = { proceed: unit, note: unit, clarify: unit };
export const thresholdsSchema = z.object(thresholdFields).meta({ id: "Thresholds" });

export const policyFields = {
  accept: unit,
  retryBelow: unit,
  escalateBelow: unit,
  maxRetries: z.int().min(0).max(100),
};
export const policySchema = z.object(policyFields).meta({ id: "Policy" });

const routing = z
  .object({
    policy: policySchema,
    accept: z.int(),
    retry: z.int(),
    escalate: z.int(),
    misses: z.int(),
    falseAlarms: z.int(),
  })
  .meta({ id: "Routing" });

const effectFields = {
  decisions: z.int(),
  current: routing,
  proposed: routing,
  changed: z.int(),
  examples: z.array(
    z.object({
      id: z.string(),
      at: z.int(),
      score: z.number().nullable(),
      from: action,
      to: action,
      label: z.enum(["good", "bad"]).nullable(),
    }),
  ),
};
export const effectSchema = z.object(effectFields).meta({ id: "PolicyEffect" });

export const tuningSchema = z
  .object({
    status: z.enum(["proposed", "needs-outcomes", "unreachable"]),
    maxMiss: z.number(),
    confidence: z.number(),
    basis: z.enum(["audit", "all-outcomes"]),
    outcomes: z.int(),
    needed: z.int().nullable(),
    current: policySchema,
    proposed: z.union([policySchema, z.null()]),
    missRate: z.object({ estimate: z.number(), low: z.number(), high: z.number() }).nullable(),
    effect: z.union([effectSchema, z.null()]),
  })
  .meta({ id: "Tuning" });

export const outcomeSchema = z
  .object({
    id: z.string(),
    decision: z.string(),
    label: z.enum(["good", "bad"]).nullable(),
    by: z.string(),
    text: z.string().nullable(),
  })
  .meta({ id: "Outcome" });

export type Stats = z.infer<typeof statsSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type Thresholds = z.infer<typeof thresholdsSchema>;
export type PolicyEffect = z.infer<typeof effectSchema>;
export type Tuning = z.infer<typeof tuningSchema>;
