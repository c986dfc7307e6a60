import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "vitest";
import { findProgram, runProcess, shellQuote } from "../../src/platform/process.js";
import { type Script, startModelServer } from "./model-server.js";
import { needs } from "./needs.js";
import { TOOLS } from "./places.js";
import { BIN, GIT_ENV, tempFolder, writeFiles } from "./project.js";

export type AgentCli = "claude" | "codex" | "gemini" | "opencode" | "copilot";

const PORT = 8787;
/** Where the scripted model answers, as seen from inside the namespace. */
export const MODEL_URL = `http://127.0.0.1:${PORT}`;
const DUMMY_KEY = "dummy-key";
const SYSTEM_PATH = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };

/** PATH holds only these and the agent CLIs asked for, so no client already on the machine can be reached. */
const PROGRAMS =
  `sh bash git npm env cat ls cp mv rm mkdir rmdir touch chmod ln sed grep awk head tail sort wc tr cut find xargs tee
  echo printf test true false sleep date dirname basename readlink mktemp uname id which ps pgrep rg`.split(
    /\s+/,
  );

const ENV = {
  ...GIT_ENV,
  LANG: "C.UTF-8",
  ANTHROPIC_BASE_URL: MODEL_URL,
  ANTHROPIC_API_KEY: DUMMY_KEY,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_TELEMETRY: "1",
  DISABLE_AUTOUPDATER: "1",
  DISABLE_ERROR_REPORTING: "1",
  MOCK_KEY: DUMMY_KEY,
  GOOGLE_GEMINI_BASE_URL: MODEL_URL,
  GEMINI_API_KEY: DUMMY_KEY,
  GEMINI_CLI_TRUST_WORKSPACE: "true",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  COPILOT_OFFLINE: "true",
  COPILOT_AUTO_UPDATE: "false",
  COPILOT_PROVIDER_TYPE: "anthropic",
  COPILOT_PROVIDER_BASE_URL: MODEL_URL,
  COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
  COPILOT_MODEL: "claude-sonnet-5-5",
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

const SETTINGS: Record<AgentCli, Record<string, string>> = {
  claude: {},
  copilot: {},
  codex: {
    // This model calls tools directly; the default one sends JavaScript.
    ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
approval_policy = "never"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`,
  },
  gemini: {
    ".gemini/settings.json": JSON.stringify({
      // Without a model it first asks a router which one to use.
      model: { name: "gemini-2.5-pro" },
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
    }),
  },
  opencode: {
    ".config/opencode/opencode.json": JSON.stringify({
      model: "anthropic/claude-sonnet-5-5",
      provider: { anthropic: { options: { baseURL: `${MODEL_URL}/v1` } } },
    }),
  },
};

/** The copy that .ci/setup.d/agents.sh installs. */
function agentPath(cli: AgentCli) {
  return join(TOOLS, "agents", cli, "node_modules/.bin", cli);
}

/** A scratch HOME, and a whole environment whose PATH has `credence`, `clis`, `programs` and common tools. */
export function scratchMachine(clis: AgentCli[] = [], programs: string[] = []) {
  const home = tempFolder("user");
  const bin = join(home, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of new Set([...PROGRAMS, ...programs])) {
    const path = findProgram(name);
    if (path) symlinkSync(path, join(bin, name));
  }
  writeFileSync(join(bin, "credence"), `#!/bin/sh\nexec node ${shellQuote(BIN)} "$@"\n`, { mode: 0o755 });
  for (const cli of clis) {
    if (existsSync(agentPath(cli))) symlinkSync(agentPath(cli), join(bin, cli));
    writeFiles(home, SETTINGS[cli]);
  }
  const env = {
    ...ENV,
    HOME: home,
    PATH: bin,
    SHELL: join(bin, "bash"),
    TMPDIR: tempFolder("tmp"),
    CREDENCE_HOME: join(home, "state"),
  };
  return { home, env };
}

export interface HarnessOptions {
  clis?: AgentCli[];
  /** More programs for PATH, such as `python3`. */
  programs?: string[];
}

export interface HarnessRun {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** As `agentHarness`, for benchmarks and soak tests. Call `close` when done. */
async function startHarness(script: Script, { clis = [], programs }: HarnessOptions = {}) {
  const { home, env } = scratchMachine(clis, programs);
  const socket = join(tempFolder("model"), "s");
  // An agent CLI's own side requests, such as for a title, offer no tools and must not advance the script.
  const isSideRequest = (system: string) =>
    /title generator|generate a (concise|short)[^.]* title/i.test(system);
  const server = await startModelServer(
    (c) => (c.tools.length === 0 && isSideRequest(c.system) ? "Title" : script(c)),
    socket,
  );
  const enter = [
    findProgram("unshare", SYSTEM_PATH) ?? "unshare",
    ...(process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"]),
    process.execPath,
    join(import.meta.dirname, "namespace-entry.mjs"),
    findProgram("ip", SYSTEM_PATH) ?? "ip",
    String(PORT),
    socket,
  ];
  return {
    home,
    env,
    requests: server.requests,
    close: server.close,
    /** Runs a command, such as `["credence", "run", …]`, in a new namespace. All runs share the HOME. */
    async run(argv: string[], options: HarnessRun) {
      const result = await runProcess([...enter, ...argv], {
        timeoutMs: 170_000,
        ...options,
        env: { ...env, ...options.env },
      });
      return { ...result, code: result.exitCode, json: () => JSON.parse(result.stdout) };
    },
  };
}

/**
 * Runs real agent CLIs safely: from the project's own copies, with a fresh HOME, a dummy key and telemetry
 * off, in a network namespace where only the scripted model answers. Skips the test where that cannot be had.
 */
export async function agentHarness(context: TestContext, script: Script, options: HarnessOptions = {}) {
  const tools = ["unshare", "ip"].map((name) => findProgram(name, SYSTEM_PATH) ?? name);
  needs(context, ...tools, ...(options.clis ?? []).map(agentPath), ...(options.programs ?? []));
  const harness = await startHarness(script, options);
  context.onTestFinished(harness.close);
  return harness;
}

/** Each CLI's headless command line, allowed to use its shell. */
export const HEADLESS: Record<AgentCli, (prompt: string) => string[]> = {
  claude: (prompt) => [
    "claude",
    "-p",
    prompt,
    "--output-format",
    "stream-json",
    "--verbose",
    "--permission-mode",
    "acceptEdits",
    "--allowedTools",
    "Bash",
  ],
  codex: (prompt) => ["codex", "exec", "--json", "-s", "workspace-write", prompt],
  gemini: (prompt) => ["gemini", "-p", prompt, "-o", "stream-json", "--approval-mode", "yolo"],
  opencode: (prompt) => ["opencode", "run", "--format", "json", prompt],
  copilot: (prompt) => ["copilot", "-p", prompt, "--output-format", "json", "--allow-all-tools"],
};
