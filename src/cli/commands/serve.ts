import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { codeOf } from "../../platform/errors.js";
import { LIMITS } from "../../server/limits.js";
import { hostName, isLoopback } from "../../server/origin.js";
import { type RunningServer, startServer } from "../../server/serve.js";
import { action, type Io } from "../io.js";
import { examples, repeated, wholeNumber } from "../options.js";
import { style } from "../style.js";

const USUAL_PORT = 7326;

interface Options {
  port?: number;
  host: string;
  allowHost?: string[];
  rateLimit: number;
}

function allowedHost(text: string, earlier?: string[]): string[] {
  const name = hostName(text);
  if (!name) throw new InvalidArgumentError("Give a host name, such as credence.example.com.");
  return repeated(name, earlier);
}

async function start(io: Io, options: Options): Promise<RunningServer> {
  const settings = {
    db: await io.store(),
    cwd: io.cwd,
    host: options.host,
    allowedHosts: options.allowHost,
    requestsPerMinute: options.rateLimit,
    warn: io.warn,
  };
  return startServer({ ...settings, port: options.port ?? USUAL_PORT }).catch((error: unknown) => {
    if (options.port !== undefined || codeOf(error) !== "port-in-use") throw error;
    return startServer({ ...settings, port: 0 });
  });
}

export function define(command: Command): void {
  command
    .option(
      "--port <n>",
      `0 picks a free port (default: ${USUAL_PORT}, if it is free)`,
      wholeNumber(0, 65_535),
    )
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option(
      "--allow-host <name>",
      "also answer to this host name, such as a proxy's (repeatable)",
      allowedHost,
    )
    .option("--rate-limit <n>", "requests a minute for each token", wholeNumber(1), LIMITS.requestsPerMinute)
    .addHelpText(
      "after",
      examples(
        "credence serve",
        "credence serve --port 0 --json",
        "credence serve --host 0.0.0.0 --allow-host credence.example.com",
      ),
    )
    .action(
      action(async (io, options: Options) => {
        const { url, token, close } = await start(io, options);
        if (!isLoopback(options.host)) {
          io.warn(
            style.yellow("Other machines can reach this server, and it speaks plain HTTP. Put TLS in front."),
          );
        }
        if (!process.stdout.isTTY) io.write(`${JSON.stringify({ url, token })}\n`);
        else {
          io.result({ url, token }, () =>
            [
              `${style.bold("Credence is running.")} This link signs you in:`,
              `  ${style.cyan(`${url}/#token=${token}`)}`,
              style.dim(
                `The API is described at ${url}/api/openapi.json. Ctrl-C stops the server and ends the token.`,
              ),
            ].join("\n\n"),
          );
        }
        if (!io.signal.aborted) await once(io.signal, "abort");
        await close();
      }),
    );
}
