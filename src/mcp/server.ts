import { readFileSync } from "node:fs";
import { McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { requireTrust } from "../hosts/trust.js";
import { describeError } from "../platform/errors.js";
import { packagePath } from "../platform/paths.js";
import type { Database } from "../platform/store/database.js";
import type { ToolContext } from "./tool.js";
import { TOOLS } from "./tool-table.js";

const INSTRUCTIONS =
  "Credence tells when work can be trusted. Call `check` before a task that may be unclear, and `verify` before you say that work is done. Only `verify` runs anything: `assess` reads words and proves nothing.";

export interface McpOptions {
  cwd: string;
  store(): Promise<Database>;
  signal: AbortSignal;
}

function progressReporter({ mcpReq }: ServerContext): ToolContext["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
      .catch(() => {});
  };
}

function createServer({ cwd, store, signal }: McpOptions, running: Set<Promise<unknown>>): McpServer {
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
  const server = new McpServer({ name: "credence", version }, { instructions: INSTRUCTIONS });
  for (const { name, title, description, input, output, readOnly, run } of TOOLS) {
    const config = {
      title,
      description,
      inputSchema: input,
      outputSchema: output,
      annotations: { readOnlyHint: readOnly },
    };
    server.registerTool(name, config, async (args, context) => {
      const work = store().then((db) =>
        run(args, {
          db,
          cwd,
          signal: AbortSignal.any([signal, context.mcpReq.signal]),
          progress: progressReporter(context),
          requireTrust: async (folder) => void (await requireTrust(folder)),
        }),
      );
      running.add(work);
      try {
        const result = await work;
        return {
          content: [{ type: "text", text: JSON.stringify(result) }],
          structuredContent: { ...result },
        };
      } catch (error) {
        return {
          content: [{ type: "text", text: JSON.stringify({ error: describeError(error) }) }],
          isError: true,
        };
      } finally {
        running.delete(work);
      }
    });
  }
  return server;
}

/** Serves the tools on stdin and stdout until the client leaves or `signal` aborts, and lets running calls clean up. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const handle = serveStdio(() => createServer(options, running));
  await new Promise<unknown>((done) => {
    process.stdin.once("end", done).once("close", done);
    options.signal.addEventListener("abort", done);
  });
  await handle.close();
  await Promise.allSettled(running);
}
