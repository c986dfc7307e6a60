import { spawnSync } from "node:child_process";
import { loadavg } from "node:os";

export interface Timing {
  seconds: number;
  /** Of the process and of all that it waited for. Unlike `seconds`, it hardly depends on the load. */
  cpuSeconds: number;
  /** The mean of the machine's one-minute load before and after. */
  load: number;
}

/** Runs a program as a user would, outside CI, and ends it after `limit` seconds. */
export function timed(
  cwd: string,
  command: readonly string[],
  limit: number,
  env: NodeJS.ProcessEnv = {},
): Timing & { stdout: string; stderr: string; timedOut: boolean } {
  const [before = 0] = loadavg();
  const started = performance.now();
  const script = `timeout -k 10 ${limit} "$@" 3>&-; code=$?; times >&3; exit $code`;
  const { stdout, stderr, output, status } = spawnSync("bash", ["-c", script, "bash", ...command], {
    cwd,
    env: { ...process.env, CI: undefined, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - started) / 1000;
  const times = [...(output[3] ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
  const cpuSeconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  const load = (before + (loadavg()[0] ?? 0)) / 2;
  return { stdout, stderr, seconds, cpuSeconds, load, timedOut: status === 124 || status === 137 };
}
