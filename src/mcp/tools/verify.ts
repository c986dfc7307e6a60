import { resolve } from "node:path";
import * as z from "zod";
import { requestVerdict } from "../../hosts/request-verdict.js";
import { checkSchema, findingSchema, verdictSchema } from "../../records/verdict-schema.js";
import { defineTool, type Tool } from "../tool.js";

/** Clients check a result against this, and results gain fields. */
const openVerdictSchema = z.looseObject({
  ...verdictSchema.shape,
  checks: z.array(z.looseObject(checkSchema.shape)),
  findings: z.array(z.looseObject(findingSchema.shape)),
});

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
    budget: z
      .string()
      .max(40)
      .optional()
      .describe("The most that the verdict may take, such as 90s. Default 2m."),
    all: z.boolean().optional().describe("Run every test, and not only those that reach the change."),
    deep: z
      .boolean()
      .optional()
      .describe(
        "Also run the code in the task, compare the changed functions before and after, and probe the tests.",
      ),
    allow: z
      .array(z.string())
      .optional()
      .describe("Only findings that the user has told you to allow, each as KIND or KIND:PATH."),
    cwd: z.string().optional().describe("A folder of the repository. Default: where the server started."),
  }),
  output: openVerdictSchema,
  readOnly: false,
  async run(input, { db, signal, progress, requireTrust, cwd: start }) {
    const cwd = resolve(start, input.cwd ?? ".");
    await requireTrust(cwd);
    const transcript = input.transcript && resolve(cwd, input.transcript);
    const request = { ...input, cwd, transcript, db, signal, progress, source: "mcp", viaAgent: true };
    return (await requestVerdict(request)).verdict;
  },
});
