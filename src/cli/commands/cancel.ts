import type { Command } from "commander";
import { cancelRun } from "../../workflow/runs.js";
import { action } from "../io.js";
import { examples } from "../options.js";
import { runText } from "../run-view.js";

export function define(command: Command): void {
  command
    .argument("<id>", "the run to end; its work is kept")
    .addHelpText("after", examples("credence cancel run_7k2m9x4qab"))
    .action(
      action(async (io, id: string) => {
        const run = await cancelRun(await io.store(), id);
        io.result(run, () => runText(run));
      }),
    );
}
