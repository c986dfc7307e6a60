import type { Command } from "commander";
import * as z from "zod";
import { checkPlan } from "../../assess/check/check-plan.js";
import { checkTask, checkWith, openChecker } from "../../assess/check/check-task.js";
import { renderCheck, renderPlan } from "../../assess/render.js";
import { CredenceError } from "../../platform/errors.js";
import { exitFor, paint, readInput } from "../assessment-text.js";
import { runBatch } from "../batch.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";

const MAX_MB = 32;

async function run(
  io: Io,
  words: string[],
  { plan, batch }: { plan?: string; batch?: string },
): Promise<number> {
  const options = { cwd: io.cwd, db: await io.store(), signal: io.signal };
  const task = words.join(" ");
  if (batch !== undefined) {
    if (task || plan !== undefined)
      throw new CredenceError("bad-usage", "With --batch, put each task on a line of the file.");
    const checker = await openChecker(options);
    return runBatch(io, batch, z.object({ text: z.string() }), ({ text }) => checkWith(checker, text));
  }
  if (plan !== undefined) {
    const checked = await checkPlan(await readInput(plan, MAX_MB), { ...options, context: task });
    io.result(checked, () => renderPlan(checked, paint));
    return exitFor(checked.action);
  }
  if (words.length === 0) {
    throw new CredenceError(
      "bad-usage",
      'Give a task, as in: credence check "Add a --dry-run flag". For a plan, use --plan FILE.',
    );
  }
  if (!io.json) io.progress("Analyzing confidence for task...");
  const checked = await checkTask(task === "-" ? await readInput("-", MAX_MB) : task, options);
  io.result(checked, () => renderCheck(checked, paint));
  return exitFor(checked.action);
}

export function define(command: Command): void {
  command
    .argument("[task...]", "what is to be done; - reads it from stdin")
    .option(
      "--plan <file>",
      "score each step of a plan: Markdown, JSON or an agent's to-do list (- for stdin)",
    )
    .option("--batch <file>", "JSON Lines of {id, text}")
    .addHelpText(
      "after",
      examples(
        'credence check "In price.js, make calculateVat round half up"',
        "credence check - < issue.md",
        "credence check --plan PLAN.md",
      ),
    )
    .action(action(run));
}
