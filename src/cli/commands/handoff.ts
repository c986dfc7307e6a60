import type { Command } from "commander";
import { handoff } from "../../hosts/handoff.js";
import { handoffMarkdown } from "../../records/handoff.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .option("--run <id>", "a conversation or run (default: the latest work in this repository)")
    .option("--task <text>", "the task, where none was recorded")
    .option("--transcript <file>", "the agent's transcript, for what it assumed and left open")
    .addHelpText(
      "after",
      examples("credence handoff > ../handoff.md", "credence handoff --transcript session.jsonl --json"),
    )
    .action(
      action(async (io, flags: { run?: string; task?: string; transcript?: string }) => {
        const result = await handoff({ ...flags, db: await io.store(), cwd: io.cwd });
        io.result(result, () => handoffMarkdown(result));
      }),
    );
}
