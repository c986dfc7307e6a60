import { type Command, Option } from "commander";
import { findRepository } from "../../platform/git.js";
import { getRun, listRuns, type RunStatus } from "../../workflow/runs.js";
import { action, type Io } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { digestText, runDetailText } from "../run-view.js";

interface Flags {
  status?: RunStatus;
  all?: boolean;
  search?: string;
  limit: number;
}

const STATUSES: readonly RunStatus[] = ["queued", "running", "waiting", "completed", "failed", "stopped"];

async function runs(io: Io, id: string | undefined, { status, all, search, limit }: Flags): Promise<void> {
  const db = await io.store();
  if (id !== undefined) {
    const run = await getRun(db, id);
    return io.result(run, () => runDetailText(run));
  }
  const project = all ? undefined : (await findRepository(io.cwd).catch(() => undefined))?.project;
  const list = await listRuns(db, { status, project, text: search, limit });
  io.result(list, () => digestText(list));
}

export function define(command: Command): void {
  command
    .argument("[id]", "show this run in full, with its roles and timeline")
    .addOption(new Option("--status <status>", "only runs in this state").choices(STATUSES))
    .option("--all", "the runs of every project, not only this one")
    .option("--search <words>", "only runs with these words in their task, project, agents or people")
    .option("--limit <n>", "how many of the newest to list", wholeNumber(1), 50)
    .addHelpText(
      "after",
      examples("credence runs", "credence runs --status waiting", "credence runs run_7k2m9x4qab"),
    )
    .action(action(runs));
}
