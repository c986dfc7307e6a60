import { resolve } from "node:path";
import * as z from "zod";
import { assess } from "../../assess/assess.js";
import { checkPlan } from "../../assess/check/check-plan.js";
import { checkTask } from "../../assess/check/check-task.js";
import { getThresholds } from "../../assess/thresholds.js";
import { checkFinder } from "../../hosts/project-checks.js";
import { repositoryAround } from "../../hosts/trust.js";
import { CredenceError } from "../../platform/errors.js";
import { defineTool, type Tool } from "../tool.js";

const banded = {
  score: z.number().describe("From 0 to 1. It routes attention, and is no probability."),
  level: z.string().describe("high, moderate, low or very-low"),
  action: z.string().describe("proceed, note, clarify or halt"),
};
const signals = z.array(z.looseObject({ kind: z.string(), quote: z.string(), step: z.number() }));
const dimension = z.looseObject({ score: z.number(), signals, recommendation: z.string() });
const concerns = z.array(z.looseObject({ text: z.string(), score: z.number(), question: z.string() }));

function needOne(given: Record<string, unknown>): void {
  if (Object.values(given).filter((value) => value !== undefined).length === 1) return;
  throw new CredenceError("bad-usage", `Give exactly one of ${Object.keys(given).join(" and ")}.`);
}

const assessTool = defineTool({
  name: "assess",
  title: "Assess an agent's words",
  description:
    "Scores a transcript, or an agent's text, by its hedging, behaviour and claims. It runs nothing, so it proves nothing: use `verify` for that.",
  input: z.object({
    text: z.string().optional().describe("What the agent said, as prose."),
    file: z.string().optional().describe("The path of a transcript, in place of `text`."),
    diff: z.string().optional().describe("A unified diff of the work."),
    turn: z.int().positive().optional().describe("Assess up to this prompt, from 1. Default: the last."),
  }),
  output: z.looseObject({
    format: z.string(),
    ...banded,
    verified: z.boolean(),
    dimensions: z.looseObject({
      requirements: dimension,
      approach: dimension,
      knowledge: dimension,
      success: dimension,
    }),
    signals,
    claims: z.array(z.looseObject({ text: z.string(), status: z.string() })),
    warnings: z.array(z.string()),
  }),
  readOnly: true,
  async run({ text, file, diff, turn }, { db, cwd, signal }) {
    needOne({ text, file });
    const project = (await repositoryAround(cwd).catch(() => undefined))?.project;
    return assess(
      { text, diff, turn, file: file && resolve(cwd, file) },
      { db, cwd, signal, project, findChecks: checkFinder(), source: "mcp" },
    );
  },
});

const checkTool = defineTool({
  name: "check",
  title: "Check a task or plan",
  description:
    "Looks for open choices, vague wording and risks before work starts. On `clarify` or `halt`, ask the user the questions first. For a plan it scores each step, and places checkpoints before the weak ones.",
  input: z.object({
    task: z.string().optional().describe("The task, in the user's words."),
    plan: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe("In place of `task`: Markdown, JSON, or a list of steps."),
  }),
  output: z.looseObject({
    ...banded,
    concerns,
    recommendation: z.string(),
    steps: z
      .array(
        z.looseObject({
          step: z.number(),
          text: z.string(),
          ...banded,
          concerns,
          checkpoint: z.string().nullable(),
        }),
      )
      .optional(),
  }),
  readOnly: true,
  async run({ task, plan }, { db, cwd, signal, requireTrust }) {
    needOne({ task, plan });
    // A stranger's configuration must not choose a model to send the task to.
    const model = await requireTrust(cwd).then(
      () => undefined,
      () => null,
    );
    return plan === undefined
      ? checkTask(task ?? "", { db, cwd, signal, model })
      : checkPlan(plan, { db, cwd, signal, model });
  },
});

const thresholdsTool = defineTool({
  name: "thresholds",
  title: "Show the thresholds",
  description:
    "The lowest score for each action of `assess` and `check`. Below `clarify` the action is `halt`. Only the user changes them.",
  input: z.object({}),
  output: z.looseObject({ proceed: z.number(), note: z.number(), clarify: z.number() }),
  readOnly: true,
  run: (_input, { cwd }) => getThresholds(cwd),
});

export const assessTools: readonly Tool[] = [assessTool, checkTool, thresholdsTool];
