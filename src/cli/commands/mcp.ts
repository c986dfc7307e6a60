import type { Command } from "commander";
import { serveMcp } from "../../mcp/server.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .addHelpText(
      "after",
      `\nIt speaks MCP on stdin and stdout. Register it with your agent:\n${examples("claude mcp add credence -- credence mcp", "codex mcp add credence -- credence mcp", "gemini mcp add credence credence mcp")}`,
    )
    .action(action((io) => serveMcp(io)));
}
