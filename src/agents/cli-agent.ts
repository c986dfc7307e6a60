import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { messageOf } from "../platform/errors.js";
import { splitLines } from "../platform/lines.js";
import { findProgram, runProcess } from "../platform/process.js";
import { maskSecrets } from "../platform/secrets.js";
import type { Agent, AgentReply, AgentRequest } from "./agent.js";
import { parseJson } from "./fields.js";
import { replyOf, type Turn, turnEnvironment, turnTimeout } from "./turn.js";

export interface Launch {
  args: string[];
  env?: Record<string, string>;
}

/** All that differs between agent CLIs that take a prompt on stdin and print JSON Lines. */
export interface CliDriver {
  program: string;
  launch(spec: AgentSpec, request: AgentRequest): Launch;
  /**
   * The same for a request with no access: no tool, MCP server, hook or skill, and our own system prompt,
   * which is also in `systemFile`. The folder is a throwaway one.
   */
  launchBare(spec: AgentSpec, system: string, systemFile: string): Launch;
  /** Folds one event into the turn. May return a line on what the agent is doing. */
  read(event: unknown, turn: Turn, request: AgentRequest): string | undefined;
}

function launchOf(driver: CliDriver, spec: AgentSpec, request: AgentRequest): Launch {
  if (request.access !== "none") return driver.launch(spec, request);
  const system = request.system ?? "Answer the request.";
  const file = join(request.cwd, "system.md");
  writeFileSync(file, system);
  return driver.launchBare(spec, system, file);
}

async function runTurn(driver: CliDriver, spec: AgentSpec, request: AgentRequest): Promise<AgentReply> {
  const { args, env } = launchOf(driver, spec, request);
  const turn: Turn = { text: "", usage: null };
  const stdout = new PassThrough();
  const reading = (async (): Promise<void> => {
    for await (const { text } of splitLines(stdout)) {
      const activity = driver.read(parseJson(text ?? ""), turn, request);
      if (activity) request.onActivity?.(maskSecrets(activity).replace(/\s+/g, " ").slice(0, 160));
    }
  })();
  const running = runProcess([spec.program ?? driver.program, ...args], {
    cwd: request.cwd,
    env: { ...turnEnvironment(spec, request), ...env },
    input: request.prompt,
    timeoutMs: turnTimeout(spec, request),
    signal: request.signal,
    maxOutputBytes: 64 * 1024,
    onOutput: (chunk, stream) => stream === "stdout" && stdout.write(chunk),
  }).finally(() => stdout.end());
  const [result] = await Promise.all([running, reading]);
  return replyOf(turn, result);
}

export function cliAgent(driver: CliDriver, spec: AgentSpec): Agent {
  const program = spec.program ?? driver.program;
  return {
    obstacle: (cwd) =>
      findProgram(program, { ...process.env, ...spec.env }, cwd)
        ? undefined
        : `${program} is not installed, or not on PATH. Install it, or give its path as \`program\`.`,
    run: (request) =>
      runTurn(driver, spec, request).catch((error) => ({
        status: "crashed",
        text: "",
        usage: null,
        error: messageOf(error),
      })),
  };
}

/** The flag with its value, or nothing when there is no value. */
export function flag(name: string, value: unknown): string[] {
  return typeof value === "string" ? [name, value] : [];
}
