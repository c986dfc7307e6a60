import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import { findProgram, type ProcessResult, runShell } from "../platform/process.js";
import type { Agent } from "./agent.js";
import { readClaudeResult } from "./claude.js";
import { field, parseJson } from "./fields.js";
import { replyOf, type Turn, turnEnvironment, turnTimeout } from "./turn.js";

/** EX_TEMPFAIL of sysexits.h. */
const TRY_AGAIN_LATER = 75;
const PROVIDER_WORDS =
  /\bAPI Error\b|rate[ _-]limit(?:ed|_error| exceeded| reached)|overloaded_error|insufficient_quota|usage limit|429 Too Many/i;
const INTERPRETER = /^(?:sh|bash|zsh|node|python3?|ruby|perl)$/;
const SHELL_WORDS =
  /^(?:if|for|while|until|case|cd|exit|exec|export|set|unset|read|trap|umask|ulimit|eval|command|source|\.)$/;

/** Why a user's command line cannot start in `cwd`, as far as its first command shows. */
export function commandObstacle(line: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  // Only plain words are judged: quotes, variables or an assignment leave the answer to the shell.
  const [, program, script] = /^([\w./-]+)(?:\s+([\w./-]+))?(?=[\s;]|$)/.exec(line) ?? [];
  if (!program || SHELL_WORDS.test(program)) return undefined;
  if (!findProgram(program, env, cwd))
    return `${program} is not installed, or not on PATH. Check \`${line}\`.`;
  const isFile = script !== undefined && INTERPRETER.test(program) && /^[^-].*\.\w+$/.test(script);
  return isFile && !existsSync(resolve(cwd, script))
    ? `${script} does not exist in ${cwd}. Check \`${line}\`.`
    : undefined;
}

function turnOf({ stdout, stderr, exitCode }: ProcessResult): Turn {
  const turn: Turn = { text: stdout.trim(), usage: null, ending: { status: "done" } };
  const last = parseJson(turn.text.slice(turn.text.lastIndexOf("\n") + 1));
  // A script may end with a result line in Claude Code's form, to report its tokens or a provider's error.
  if (field(last, "type") === "result") readClaudeResult(last, turn);
  else if (exitCode === 126 || exitCode === 127) turn.ending = { status: "not-started", error: stderr };
  else if (exitCode === TRY_AGAIN_LATER || (exitCode !== 0 && PROVIDER_WORDS.test(stderr.slice(-500)))) {
    turn.ending = {
      status: classifyProviderFailure(stderr.slice(-500)),
      error: stderr || "It asked to be tried again later.",
    };
  }
  return turn;
}

/** Any shell command as an agent: the prompt on stdin, the reply on stdout. It has no session. */
export function commandAgent(command: string, spec: AgentSpec): Agent {
  return {
    obstacle: (cwd) => commandObstacle(command, cwd, { ...process.env, ...spec.env }),
    async run(request) {
      const result = await runShell(command, {
        cwd: request.cwd,
        env: turnEnvironment(spec, request),
        input: request.prompt,
        timeoutMs: turnTimeout(spec, request),
        signal: request.signal,
        maxOutputBytes: 1024 * 1024,
      });
      return replyOf(turnOf(result), result);
    },
  };
}
