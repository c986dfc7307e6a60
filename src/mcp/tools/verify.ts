import { resolve } from "node:path";
import * as z from "zod";
import { verify } from "../../verify/verify.js";
import { defineTool, type Tool } from "../tool.js";

const score = z.number().nullable();

export const verifyTool: Tool = defineTool({
  name: "verify",
  title: "Verify the work",
  description:
    "Runs the project's checks on the working tree and inspects the diff. Call it before saying that work is done. `accept`: go ahead. `retry`: mend what `feedback` names. `escalate`: tell the user that the work is not verified.",
  input: z.object({
    task: z.string().optional().describe("What the user asked for, in their words."),
    base: z.string().optional().describe("The commit or branch from before the work. Default HEAD."),
    transcript: z
      .string()
      .optional()
      .describe("The path of a transcript whose claims are held against the checks."),
    fresh: z.boolean().optional().describe("Run the checks even if nothing changed since the last run."),
    cwd: z.string().optional().describe("A folder of the repository. Default: where the server started."),
  }),
  output: z.looseObject({
    action: z.string().describe("accept, retry or escalate"),
    reason: z.string(),
    note: z.string().nullable(),
    score: score.describe("Null when nothing settled the matter."),
    tier: z.string(),
    checks: z.array(
      z.looseObject({ name: z.string(), type: z.string(), status: z.string(), score, detail: z.string() }),
    ),
    findings: z.array(
      z.looseObject({
        kind: z.string(),
        severity: z.string(),
        file: z.string().nullable(),
        line: z.number().nullable(),
        message: z.string(),
      }),
    ),
    feedback: z.string(),
  }),
  readOnly: false,
  async run(input, { db, signal, progress, requireTrust, cwd: start }) {
    const cwd = resolve(start, input.cwd ?? ".");
    await requireTrust(cwd);
    const transcript = input.transcript && resolve(cwd, input.transcript);
    return verify({ ...input, cwd, transcript, db, signal, progress, source: "mcp" });
  },
});
