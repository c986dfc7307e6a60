import type { Command } from "commander";
import { doctor } from "../../hosts/setup/doctor.js";
import { action, EXIT } from "../io.js";
import { examples } from "../options.js";
import { style, table } from "../style.js";

const COLOURS = { ok: style.green, note: style.yellow, problem: style.red } as const;

export function define(command: Command): void {
  command
    .addHelpText(
      "after",
      `\nIt exits 1 if something is in the way.\n${examples("credence doctor", "credence doctor --json")}`,
    )
    .action(
      action(async (io) => {
        const result = await doctor(io.cwd, io);
        const headline = result.ok
          ? style.green('The gate would block a false "done".')
          : style.red("Something is in the gate's way.");
        const rows = result.results.map(({ subject, status, detail }) => [
          COLOURS[status](status),
          subject,
          detail,
        ]);
        io.result(result, () => `${headline}\n\n${table(rows, "  ")}`);
        return result.ok ? EXIT.ok : EXIT.failed;
      }),
    );
}
