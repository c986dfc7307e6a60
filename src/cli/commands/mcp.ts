import type { Command } from "commander";
import { HOSTS } from "../../hosts/adapters/index.js";
import { serveMcp } from "../../mcp/server.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .addHelpText(
      "after",
      `\nIt speaks MCP on stdin and stdout. Register it with your agent:\n${examples(...HOSTS.flatMap((host) => host.addMcp?.(process.env) ?? []))}`,
    )
    .action(action((io) => serveMcp(io)));
}
