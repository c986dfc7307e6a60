import type { Command } from "commander";
import { uninstall } from "../../hosts/setup/uninstall.js";
import { assertUser } from "../../hosts/user-only.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .option("--shared", "also remove the hooks that are kept in the repository")
    .option("--all", "remove your personal hooks, and the trust, for every repository")
    .addHelpText("after", examples("credence uninstall", "credence uninstall --all"))
    .action(
      action(async (io, flags: { shared?: boolean; all?: boolean }) => {
        await assertUser(io.cwd, "remove the gate");
        const result = await uninstall(io.cwd, flags);
        const kept = `Your personal hooks stay for ${result.keptFor.join(", ")}. --all removes them.`;
        io.result(result, () =>
          [
            `The gate is off ${flags.all ? "everywhere" : "in this repository"}. credence.yaml and the journal stay.`,
            ...result.changed.map((path) => `  removed from ${path}`),
            ...(result.keptFor.length > 0 ? [kept] : []),
          ].join("\n"),
        );
      }),
    );
}
