import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BIN } from "../support/project.js";

/** Starts the built `credence serve` as a user would, on a free port. */
export async function serve(
  cwd: string,
  { args = [] as string[], env = {} as NodeJS.ProcessEnv, bin = BIN } = {},
) {
  const child = spawn(process.execPath, [bin, "serve", "--port", "0", ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then(([code]) => Promise.reject(new Error(`credence serve exited with ${code}.`))),
  ]);
  const { url, token } = JSON.parse(line) as { url: string; token: string };
  return {
    url,
    token,
    line: line as string,
    /** Resolves to the exit code. */
    async stop(signal: NodeJS.Signals = "SIGINT") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
