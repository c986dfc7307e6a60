// Trust, worktrees and hooks all name absolute paths, so what a release left behind is always laid out in one place.
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hostNamed } from "../../../src/hosts/adapters/index.js";
import type { EventKind } from "../../../src/hosts/hook-event.js";
import { eventsOf, type Host } from "../../../src/hosts/host.js";
import { openHooks } from "../../../src/hosts/setup/hooks-file.js";
import { runProcess, runShell } from "../../../src/platform/process.js";
import { GIT_ENV } from "../../support/project.js";

export const PLACE = "/tmp/credence-upgrade";
/** Holds `node`, and the package as `dist` and `package.json`. It is no part of a recording. */
export const INSTALL = join(PLACE, "install");
export const GATED_HOSTS = ["claude", "codex", "gemini", "cursor", "copilot"].map(
  (name) => hostNamed(name) as Host,
);

/** What the user was in the middle of. */
export interface Left {
  /** The project of the run, and the folder in which its agents log their prompts. */
  team: string;
  log: string;
  run: string;
  /** A project in which each host has had a prompt and has not stopped yet. */
  gated: string;
}

/** Empties the place and holds it. The lock is a socket, so it goes with the process. */
export async function takePlace() {
  const lock = createServer();
  while (!(await once(lock.listen("\0credence-upgrade"), "listening").catch(() => false))) await sleep(200);
  const clear = () => rmSync(PLACE, { recursive: true, force: true });
  clear();
  mkdirSync(INSTALL, { recursive: true });
  return () => {
    clear();
    lock.close();
  };
}

/** The user's shell, with whichever version is installed. */
export function userShell(more: NodeJS.ProcessEnv = {}) {
  const HOME = join(PLACE, "user");
  const env = { ...GIT_ENV, PATH: "/usr/bin:/bin", HOME, ...more };
  return {
    env,
    async cli(cwd: string, ...args: string[]) {
      const argv = [join(INSTALL, "node"), join(INSTALL, "dist/credence.cjs"), ...args, "--json"];
      const { stdout, stderr, exitCode } = await runProcess(argv, { cwd, env, timeoutMs: 150_000 });
      if (exitCode === 2) throw new Error(`credence ${args.join(" ")}: ${stdout}${stderr}`);
      return JSON.parse(stdout);
    },
    /** Runs the very command that stands in the host's settings, and gives what it prints. */
    async fire(host: Host, kind: EventKind, cwd: string) {
      const event = eventsOf(host).find((each) => each.kind === kind)?.name ?? "";
      const hooks = await openHooks(host, join(host.home(env), host.hooksFile.personal));
      const turn = { session: `s-${host.name}`, cwd, prompt: "Tidy add.js", message: "Done." };
      const input = JSON.stringify(host.samplePayload(kind, turn));
      const command = hooks.registered(event)?.command ?? "echo no hook";
      return (await runShell(command, { cwd, env, input, timeoutMs: 150_000 })).stdout;
    },
  };
}
