import type { Command } from "commander";
import { userName } from "../../platform/user.js";
import { pauseRun } from "../../workflow/runs.js";
import { runResult } from "../../workflow/views.js";
import { action } from "../io.js";
import { examples } from "../options.js";
import { runText } from "../run-view.js";

export function define(command: Command): void {
  command
    .argument("<id>", "the run to hold; a step that is under way finishes first")
    .addHelpText("after", examples("credence pause run_7k2m9x4qab"))
    .action(
      action(async (io, id: string) => {
        const db = await io.store();
        await pauseRun(db, id, userName());
        const run = await runResult(db, id);
        io.result(run, () => runText(run));
      }),
    );
}
