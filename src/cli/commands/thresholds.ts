import type { Command } from "commander";
import { renderThresholds } from "../../assess/render.js";
import { getThresholds } from "../../assess/thresholds.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command.addHelpText("after", examples("credence thresholds")).action(
    action(async (io) => {
      const thresholds = await getThresholds(io.cwd);
      io.result(thresholds, () => renderThresholds(thresholds));
    }),
  );
}
