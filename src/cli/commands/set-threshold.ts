import type { Command } from "commander";
import { renderThresholds } from "../../assess/render.js";
import { setThreshold } from "../../assess/thresholds.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .argument("<level>", "proceed, note or clarify")
    .argument("<value>", "the lowest score of that level, from 0 to 1")
    .addHelpText(
      "after",
      examples("credence set-threshold proceed 0.9", "credence set-threshold clarify 40%"),
    )
    .action(
      action(async (io, level: string, value: string) => {
        const thresholds = await setThreshold(io.cwd, level, value);
        io.result(thresholds, () => `Saved in credence.yaml.\n\n${renderThresholds(thresholds)}`);
      }),
    );
}
