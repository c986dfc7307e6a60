import * as z from "zod";
import { type Check, checkSchema } from "../../platform/config/check.js";
import { nonEmptyText, positiveInteger, textList, unitScore } from "../../platform/config/fields.js";
import { agentsSchema } from "../../platform/config/settings/agents.js";
import { policyFields } from "../../platform/config/settings/bands.js";
import { requireSchema } from "../../platform/config/settings/verify.js";
import type { HistoryOptions, Scoring, Step } from "../flow/flow-types.js";
import { foreignFields } from "./foreign.js";

const MAX_INSTANCES = 16;

export type HistoryCheck = { type: "history" } & HistoryOptions;
/** Parallax calls a person's `question` the `prompt`. */
export type ChartCheck = (Check & { prompt?: string }) | HistoryCheck;
export type ChartChecks = ChartCheck | ChartCheck[] | { oracles: ChartCheck[]; combine?: Scoring["combine"] };
export type ChartStep = Step<ChartChecks>;

const historyCheck = z.strictObject({
  type: z.literal("history"),
  halfLifeDays: z.number().positive().default(30),
  minRuns: positiveInteger.default(3),
  saturationRuns: positiveInteger.default(10),
  maxRuns: positiveInteger.default(200),
  ...foreignFields("history"),
});

const check = z
  .discriminatedUnion("type", [
    historyCheck,
    ...checkSchema.options.map((option) => {
      const type = option.shape.type.value;
      const alias: Record<never, z.ZodType> = type === "human" ? { prompt: nonEmptyText.optional() } : {};
      return (option as z.ZodObject).safeExtend({ ...foreignFields(type), ...alias });
    }),
  ])
  .meta({ id: "check" });

const combine = z.enum(["min", "product", "weighted"]).optional();
const checkList = z.array(check).min(1, "cannot be empty. Leave it out to use the project's checks.");
const checks = z.union([
  checkList,
  check,
  z.strictObject({ oracles: checkList, combine }),
]) as z.ZodType<ChartChecks>;

const limits = z
  .strictObject({ tokens: positiveInteger, ms: positiveInteger, attempts: positiveInteger })
  .partial()
  .meta({ id: "limits" })
  .optional();

function stepOf<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  const label = z.string().optional();
  return z.strictObject({
    type: z.literal(type),
    ...shape,
    name: label,
    description: label,
    limits,
    ...foreignFields("step"),
  });
}

const steps: z.ZodType<ChartStep[]> = z.array(z.lazy(() => step)).min(1, "needs at least one step.");
const subject = z.unknown().optional();
const rubric = nonEmptyText.optional();
const onLow = z
  .strictObject({
    threshold: unitScore,
    action: z.enum(["escalate", "retry", "surface", "fail"]),
    to: nonEmptyText,
  })
  .partial();

const step: z.ZodType<ChartStep> = z
  .discriminatedUnion("type", [
    stepOf("assign", { role: nonEmptyText, task: nonEmptyText, input: z.unknown().optional() }),
    stepOf("parallel", { steps, maxParallel: positiveInteger.optional() }),
    stepOf("sequential", { steps }),
    stepOf("select", {
      role: nonEmptyText,
      criteria: z.enum(["availability", "round_robin", "expertise"]).optional(),
    }),
    stepOf("review", { reviewer: nonEmptyText, subject, rubric }),
    stepOf("approve", { approver: nonEmptyText, subject, rubric }),
    stepOf("aggregate", { method: z.enum(["consensus", "majority", "merge", "best"]) }),
    stepOf("condition", {
      check: z.union([nonEmptyText, z.union([z.boolean(), z.number()]).transform(String)]),
      // biome-ignore lint/suspicious/noThenProperty: the chart format names it, and it is never a function
      then: z.lazy(() => step),
      else: z.lazy(() => step).optional(),
    }),
    stepOf("verify", { oracle: checks.optional(), combine, subject, onLow: onLow.optional() }),
  ])
  .meta({ id: "step" });

const role = z.strictObject({
  id: z.string().optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  agentType: textList.refine((names) => names.length > 0, "cannot be empty."),
  capabilities: textList.optional(),
  expertise: textList.optional(),
  reportsTo: nonEmptyText.nullish(),
  singleton: z.boolean().optional(),
  minInstances: z.int().min(0).max(MAX_INSTANCES, `can be ${MAX_INSTANCES} at most.`).optional(),
  threadConfig: z
    .strictObject({ objective: z.string().optional(), ...foreignFields("threadConfig") })
    .optional(),
  confidence: policyFields.optional(),
  verify: checks.optional(),
  require: requireSchema.optional(),
  combine,
  ...foreignFields("role"),
});

const inputType = z.enum(["string", "number", "boolean", "array", "object"]);
const input = z.union([
  z
    .strictObject({ type: inputType, description: z.string(), default: z.unknown(), required: z.boolean() })
    .partial(),
  inputType.transform((type) => ({ type })),
]) as z.ZodType<{ type?: z.infer<typeof inputType>; default?: unknown; required?: boolean }>;

const about = { name: z.string().optional(), description: z.string().optional() };

export const chartSchema = z.strictObject({
  $schema: z.string().optional(),
  name: nonEmptyText,
  version: z.union([z.string(), z.number()]).optional(),
  description: z.string().optional(),
  agents: agentsSchema.optional(),
  /** Added to those of credence.yaml. */
  knownFailures: textList.optional(),
  limits,
  structure: z.strictObject({ ...about, roles: z.record(z.string(), role), ...foreignFields("structure") }),
  workflow: z.strictObject({
    ...about,
    input: z.record(z.string(), input).optional(),
    steps,
    output: z.unknown().optional(),
    maxParallel: positiveInteger.optional(),
  }),
  ...foreignFields("chart"),
});

export type Chart = z.infer<typeof chartSchema>;
export type ChartRole = z.infer<typeof role>;

/** The content of schemas/chart.schema.json. */
export function chartJsonSchema(): object {
  return {
    ...z.toJSONSchema(chartSchema, { io: "input", target: "draft-7" }),
    title: "A Credence org chart",
  };
}
