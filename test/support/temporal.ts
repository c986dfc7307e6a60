import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { TOOLS } from "./places.js";
import { freePort } from "./postgres.js";
import { BIN, tempFolder } from "./project.js";

export const TEMPORAL = join(TOOLS, "temporal/bin/temporal");

async function end(child: ChildProcess, signal: NodeJS.Signals) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

/** A real Temporal server on loopback, which keeps its state in memory. */
export async function startTemporal() {
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const env = { HOME: tempFolder("temporal") };
  const args = [
    "server",
    "start-dev",
    "--headless",
    "--ip",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--log-level",
    "never",
  ];
  const server = spawn(TEMPORAL, args, { env, stdio: "ignore" });
  const probe = () =>
    promisify(execFile)(
      TEMPORAL,
      ["operator", "namespace", "describe", "-n", "default", "--address", address],
      { env },
    );
  while (!(await probe().catch(() => false))) {
    if (server.exitCode !== null) throw new Error("The Temporal server did not start.");
    await sleep(250);
  }
  return { address, stop: () => end(server, "SIGKILL") };
}

/** `credence worker`, as on a machine of its own: it has its own state folder, and no clone. */
export async function startWorker(env: NodeJS.ProcessEnv, jobs = 4) {
  const home = tempFolder("worker");
  const child = spawn(process.execPath, [BIN, "worker", "--jobs", `${jobs}`, "--json"], {
    cwd: home,
    env: { ...process.env, CREDENCE_HOME: home, ...env },
  });
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const first = String((await Promise.race([once(child.stdout, "data"), once(child, "exit")]))[0]);
  if (!first.includes("taskQueue")) throw new Error(`The worker did not start: ${first} ${log}`);
  return { home, child, log: () => log, stop: (signal: NodeJS.Signals = "SIGTERM") => end(child, signal) };
}
