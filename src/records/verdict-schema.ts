// How the API and MCP describe a verdict. The compiler holds it to the one declaration, in verdict.ts.
import * as z from "zod";
import { PROOF_RESULTS, type Proof } from "./proof.js";
import type { CheckResult, Finding, Verdict } from "./verdict.js";

export const findingSchema = z
  .object({
    kind: z.string(),
    severity: z.enum(["fault", "doubt", "info"]),
    file: z.string().nullable(),
    line: z.int().nullable(),
    message: z.string(),
    check: z.string().optional(),
    clearedBy: z.string().optional(),
    excusedBy: z.object({ source: z.enum(["flag", "config", "task"]), words: z.string() }).optional(),
    allow: z.string().optional().describe("What the user can pass as `allow` to excuse it."),
  })
  .meta({ id: "Finding" }) satisfies z.ZodType<Finding<string>>;

export const checkSchema = z
  .object({
    name: z.string(),
    type: z.string(),
    status: z.enum(["passed", "failed", "inconclusive", "skipped"]),
    score: z.number().nullable(),
    detail: z.string(),
    durationMs: z.number().optional(),
    selected: z.object({ ran: z.number(), total: z.number() }).optional(),
    note: z.string().optional(),
  })
  .meta({ id: "Check" }) satisfies z.ZodType<CheckResult>;

const proofSchema = z
  .object({
    id: z.string(),
    by: z.string(),
    files: z.record(z.string(), z.string()),
    run: z.string(),
    why: z.string(),
    quote: z.string(),
    result: z.enum(PROOF_RESULTS),
    dropped: z.string().optional().describe("Why it does not count."),
    output: z
      .string()
      .optional()
      .describe("The lines that matter of what it printed on the work, unless it passed there."),
    dispute: z.string().optional().describe("The worker's words, if it holds that the proof is wrong."),
  })
  .meta({ id: "Proof" }) satisfies z.ZodType<Proof>;

export const verdictSchema = z
  .object({
    id: z.string(),
    action: z.enum(["accept", "retry", "escalate"]),
    reason: z.string(),
    cause: z.string().optional().describe("`reason` without its last sentence on why a person is needed."),
    note: z.string().nullable(),
    shown: z
      .enum(["fix", "exercised", "nothing"])
      .nullable()
      .optional()
      .describe(
        "Whether a test fails without the change, only reaches it, or does neither. Null if unknown.",
      ),
    unreached: z
      .array(z.object({ file: z.string(), line: z.int(), name: z.string() }))
      .optional()
      .describe("The changed functions that no test ran."),
    score: z.number().nullable().describe("From 0 to 1, or null when nothing settled it."),
    tier: z.enum(["oracle", "checklist", "agent", "human"]),
    checks: z.array(checkSchema),
    findings: z.array(findingSchema),
    proofs: z.array(proofSchema).optional().describe("What testers handed in, and what came of running it."),
    feedback: z.string().describe("What an agent needs for its next try."),
    provenance: z.array(z.object({ source: z.string(), detail: z.string().optional() })),
    tree: z.string().describe("The git tree that was judged. The verdict holds for no other."),
    base: z.string(),
    files: z.array(z.string()),
    cached: z.boolean(),
  })
  .meta({ id: "Verdict" }) satisfies z.ZodType<Verdict<string>>;
