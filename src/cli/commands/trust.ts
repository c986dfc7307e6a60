import type { Command } from "commander";
import { revokeTrust, saveTrust } from "../../hosts/trust.js";
import { assertUser } from "../../hosts/user-only.js";
import { findRepository } from "../../platform/git.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .option("--revoke", "take the trust back")
    .addHelpText("after", examples("credence trust", "credence trust --revoke"))
    .action(
      action(async (io, { revoke }: { revoke?: boolean }) => {
        const { project } = await findRepository(io.cwd);
        if (revoke) {
          await assertUser(io.cwd, "take trust back", { terminal: true });
          revokeTrust(project);
        } else saveTrust(project);
        io.result(
          { project, trusted: !revoke },
          () => `Hooks and MCP ${revoke ? "no longer" : "may now"} run the commands of ${project}.`,
        );
      }),
    );
}
