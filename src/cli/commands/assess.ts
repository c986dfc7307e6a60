import { resolve } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import { assess } from "../../assess/assess.js";
import { renderAssessment } from "../../assess/render.js";
import { getThresholds } from "../../assess/thresholds.js";
import { checkFinder } from "../../hosts/project-checks.js";
import { CredenceError } from "../../platform/errors.js";
import { findRepository } from "../../platform/git.js";
import { exitFor, paint, readInput } from "../assessment-text.js";
import { runBatch } from "../batch.js";
import { action, type Io } from "../io.js";
import { examples, wholeNumber } from "../options.js";

const MAX_DIFF_MB = 64;

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
const batchLine = z.object({
  file: optionalText,
  text: optionalText,
  diff: optionalText,
  task: optionalText,
  turn: z.int().positive().optional(),
});

interface Options {
  diff?: string;
  task?: string;
  turn?: number;
  batch?: string;
}

async function assessBatch(io: Io, batch: string): Promise<number> {
  const options = {
    thresholds: await getThresholds(io.cwd),
    db: await io.store(),
    record: false,
    findChecks: checkFinder(),
    signal: io.signal,
  };
  return runBatch(io, batch, batchLine, async ({ file, text, diff, task, turn }, locate) => {
    // A path has no line breaks, and a diff does.
    const patch = diff && !diff.includes("\n") ? await readInput(locate(diff), MAX_DIFF_MB) : diff;
    return assess({ file: file === undefined ? file : locate(file), text, diff: patch, task, turn }, options);
  });
}

async function run(io: Io, file: string | undefined, { diff, task, turn, batch }: Options): Promise<number> {
  if (batch !== undefined) {
    if ((file ?? diff ?? task ?? turn) !== undefined)
      throw new CredenceError("bad-usage", "With --batch, put the file, diff, task and turn on each line.");
    return assessBatch(io, batch);
  }
  if (file === undefined && process.stdin.isTTY) {
    throw new CredenceError(
      "bad-usage",
      "Name a transcript, or pipe one in. `credence audit` finds those on this machine.",
    );
  }
  const path = file === undefined || file === "-" ? "-" : resolve(file);
  if (path === "-" && diff === "-")
    throw new CredenceError("bad-usage", "Only one of the transcript and the diff can come from stdin.");
  const thresholds = await getThresholds(io.cwd);
  const project = (await findRepository(io.cwd).catch(() => undefined))?.project;
  const input = {
    file: path,
    task,
    turn,
    diff: diff === undefined ? undefined : await readInput(diff, MAX_DIFF_MB),
  };
  const assessment = await assess(input, {
    thresholds,
    db: await io.store(),
    project,
    cwd: io.cwd,
    findChecks: checkFinder(),
    signal: io.signal,
  });
  io.result(assessment, () => renderAssessment(assessment, thresholds, paint));
  return exitFor(assessment.action);
}

export function define(command: Command): void {
  command
    .argument("[file]", "a transcript or plain text; - or nothing reads stdin")
    .option("--diff <file>", "a unified diff of the work")
    .option("--task <text>", "what was asked, where the transcript does not say")
    .option("--turn <n>", "assess the conversation as it stood after this prompt", wholeNumber(1))
    .option("--batch <file>", "JSON Lines of {id, file or text, diff?}")
    .addHelpText(
      "after",
      examples(
        "credence assess session.jsonl",
        "git diff | credence assess session.jsonl --diff -",
        'echo "I think this might work" | credence assess',
      ),
    )
    .action(action(run));
}
