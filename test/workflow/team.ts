import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { createRepo, type Files, tempFolder } from "../support/project.js";

/** Passes when answer.cfg says 42. */
export const CHECK = { type: "command", run: "sh check.sh" };
export const FIX = "echo 42 > answer.cfg; echo fixed";
/** Fails the check, with another answer each time. */
export const BOTCH = 'echo "wrong $turn" > answer.cfg; echo tried';
/** Works until the file `cue` is put in the log folder. */
export const ON_CUE = 'until [ -e "$LOG/cue" ]; do sleep 0.1; done; echo Hi > NOTES.md';
export const APPROVE = `echo '{"verdict":"approve","reason":"fine"}'`;
export const REJECT = `echo '{"verdict":"reject","reason":"the name is misleading"}'`;
export const ON_GUIDANCE = `case "$prompt" in *forty-two*) ${FIX};; *) ${BOTCH};; esac`;

export interface RoleSpec extends Record<string, unknown> {
  /** Shell code. It has `$prompt`, `$turn` (from 1) and `$LOG`, a folder outside the repository. */
  does: string;
}

export interface TeamSpec {
  roles: Record<string, RoleSpec>;
  /** Default: the task goes to `engineer`. */
  steps?: unknown[];
  workflow?: object;
  chart?: object;
  files?: Files;
}

export function assign(role: string, task = "${input.task}", more = {}) {
  return { type: "assign", role, task, ...more };
}

/** A repository with a failing check, and a chart.yaml whose agents are shell scripts. */
export function createTeam({ roles, steps = [assign("engineer")], workflow, chart, files }: TeamSpec) {
  const log = tempFolder("log");
  const each = <T>(make: (name: string, role: RoleSpec) => [string, T]) =>
    Object.fromEntries(Object.entries(roles).map(([name, role]) => make(name, role)));
  const script = (name: string, does: string) =>
    `LOG='${log}'; prompt=$(cat); printf '%s\\0' "$prompt" >> "$LOG/${name}"\nturn=$(($(tr -cd '\\0' < "$LOG/${name}" | wc -c)))\n${does}\n`;
  const root = createRepo({
    "answer.cfg": "0\n",
    "check.sh": 'grep -qx 42 answer.cfg || { echo "expected 42, got $(cat answer.cfg)"; exit 1; }\n',
    ...each((name, { does }) => [`agents/${name}.sh`, script(name, does)]),
    "chart.yaml": stringify({
      name: "team",
      agents: each((name) => [`${name}-agent`, { command: `sh agents/${name}.sh` }]),
      structure: {
        roles: each((name, { does: _, ...role }) => [name, { agentType: `${name}-agent`, ...role }]),
      },
      workflow: { steps, ...workflow },
      ...chart,
    }),
    ...files,
  });
  const read = (name: string) => (existsSync(join(log, name)) ? readFileSync(join(log, name), "utf8") : "");
  return { root, log, read, prompts: (role: string) => read(role).split("\0").slice(0, -1) };
}

/** `engineer retry`, and so on, in order. */
export function trail(run: { decisions: { role: string; action: string }[] }) {
  return run.decisions.map(({ role, action }) => `${role} ${action}`);
}

export async function until<T>(look: () => T | Promise<T>, patienceMs = 150_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${look}`);
}
