import type { Command } from "commander";
import { runWorker } from "../../workflow/temporal/worker.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";

export function define(command: Command): void {
  command
    .option("--jobs <n>", "how many agents and checks may run at once", wholeNumber(1, 1000), 4)
    .addHelpText("after", examples("CREDENCE_TEMPORAL_ADDRESS=localhost:7233 credence worker --jobs 8"))
    .action(
      action(async (io, { jobs }: { jobs: number }) => {
        await runWorker(await io.store(), {
          cwd: io.cwd,
          jobs,
          signal: io.signal,
          progress: io.warn,
          onReady: (where) =>
            io.result(
              where,
              () => `Taking work from the queue "${where.taskQueue}" at ${where.address}. Ctrl-C stops.`,
            ),
        });
      }),
    );
}
