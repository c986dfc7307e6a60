import type { Command } from "commander";
import { runBatch } from "../batch.js";
import { action } from "../io.js";
import { examples } from "../options.js";
import {
  batchLine,
  kbOption,
  levelOption,
  type ResearchFlags,
  textOrBatch,
  withWorker,
} from "../research-io.js";
import { claimView } from "../research-view.js";

export function define(command: Command): void {
  command
    .argument("[text...]", "the statement")
    .addOption(kbOption())
    .addOption(levelOption())
    .option("--batch <file>", "JSON Lines of {id, text}, or - for stdin")
    .addHelpText(
      "after",
      examples(
        'credence claim "Street trees lower summer air temperature"',
        "credence claim --batch claims.jsonl --kb thesis",
      ),
    )
    .action(
      action(async (io, words: string[], flags: ResearchFlags & { batch?: string }) => {
        const statement = textOrBatch(command, words, flags.batch, "statement");
        return withWorker(io, flags, async (run) => {
          if (flags.batch)
            return runBatch(io, flags.batch, batchLine, ({ text }) =>
              run("scoreClaim", { kb: flags.kb, text }),
            );
          const claim = await run("scoreClaim", { kb: flags.kb, text: statement });
          io.result(claim, () => claimView(claim));
          return undefined;
        });
      }),
    );
}
