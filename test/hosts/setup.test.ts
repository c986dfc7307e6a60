import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { HOST_NAMES } from "../../src/hosts/adapters/index.js";
import { runProcess, runShell } from "../../src/platform/process.js";
import { scratchMachine } from "../support/agent-harness.js";
import { BIN, git, tempFolder, writeFiles } from "../support/project.js";
import { calculator, QUICK, wrong } from "./calculator.js";

const THEIRS = `{
\t// Mine.
\t"model": "opus",
\t"hooks": {
\t\t"Stop": [
\t\t\t{
\t\t\t\t"hooks": [{ "type": "command", "command": "say done" }]
\t\t\t}
\t\t]
\t}
}
`;

function machine(cwd = calculator(QUICK)) {
  const { home, env } = scratchMachine();
  async function run(args: string[], where = cwd) {
    const result = await runProcess([process.execPath, BIN, ...args, "--json"], {
      cwd: where,
      env,
      timeoutMs: 170_000,
    });
    return { code: result.exitCode, ...JSON.parse(result.stdout) };
  }
  const problems = async () =>
    (await run(["doctor"])).results.filter(({ status }: { status: string }) => status === "problem");
  return { cwd, home, env, run, problems, read: (path: string) => readFileSync(join(home, path), "utf8") };
}

it("trusts the repository where no agent is installed, and changes no file", async () => {
  const { run, cwd, problems } = machine(calculator());
  expect((await run(["init"])).error.message).toContain("--yes");

  expect(await run(["init", "--yes"])).toMatchObject({
    code: 0,
    trusted: true,
    hosts: [],
    checks: [{ status: "passed" }],
  });
  expect(git(cwd, "status", "--porcelain")).toBe("");
  expect(await problems()).toMatchObject([{ subject: "agents" }]);
});

it("merges into the user's settings, runs twice, and gives them back when the last repository leaves", async () => {
  const { run, home, read } = machine();
  const second = calculator(QUICK);
  writeFiles(home, { ".claude/settings.json": THEIRS, ".claude/commands/confidence.md": "Mine too." });

  expect((await run(["init", "--yes"])).hosts).toMatchObject([
    { name: "claude", changed: true, command: null },
  ]);
  const merged = read(".claude/settings.json");
  expect(merged).toMatch(/\/\/ Mine\.[\s\S]*say done[\s\S]*hook claude/);
  expect((await run(["init", "--yes"], second)).hosts).toMatchObject([{ changed: false }]);

  expect(await run(["uninstall"])).toMatchObject({ changed: [], keptFor: [second] });
  expect(read(".claude/settings.json")).toBe(merged);
  await run(["uninstall"], second);
  expect(read(".claude/settings.json").replace(/\s/g, "")).toBe(THEIRS.replace(/\s/g, ""));
  expect(read(".claude/commands/confidence.md")).toBe("Mine too.");
});

it("writes nothing when a settings file does not parse, or a link leads out of the repository", async () => {
  const { run, home, read, cwd } = machine();
  writeFiles(home, { ".claude/settings.json": "{}", ".gemini/settings.json": '{\n"a": 1\n"b": 2}' });
  symlinkSync(tempFolder(), join(cwd, ".claude"));

  expect(await run(["init", "--yes"])).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining("line 3") },
  });
  expect(read(".claude/settings.json")).toBe("{}");
  expect((await run(["init", "--yes", "--shared"])).error.message).toContain("leads out");
});

it("records failures that were already there, and adds the strength check, when asked", async () => {
  const { run, cwd } = machine(calculator({ "add.js": wrong() }));

  expect(await run(["init", "--yes", "--known-failures", "--strength"])).toMatchObject({
    knownFailures: [expect.stringContaining("adds")],
    strength: true,
  });
  expect(readFileSync(join(cwd, "credence.yaml"), "utf8")).toMatch(/knownFailures:[\s\S]*type: strength/);
});

it("leaves a check that does not fit a turn to verify and CI", async () => {
  const { run } = machine(
    calculator({ "credence.yaml": "verify: [{ type: command, run: sleep 0.3 }]\nhook: { budgetMs: 200 }\n" }),
  );

  expect((await run(["init", "--yes"])).checks).toMatchObject([{ slow: true }]);
});

it("writes shared hooks that name no path and do nothing where Credence is absent", async () => {
  const { run, cwd, env, problems } = machine();
  const { hosts } = await run(["init", "--yes", "--shared", "--host", ...HOST_NAMES]);
  const files: string[] = hosts.flatMap(({ hooks, command }: Record<string, string>) => [hooks, command]);
  for (const file of files) expect(readFileSync(file, "utf8")).not.toMatch(/\s\/\w+\/\w/);
  expect(await problems()).toMatchObject([
    { subject: "codex", detail: expect.stringContaining("/hooks") },
    { subject: "copilot", detail: expect.stringContaining("trust the folder") },
  ]);

  rmSync(join(env.PATH, "credence"));
  const { command } = JSON.parse(readFileSync(files[0] ?? "", "utf8")).hooks.Stop[0].hooks[0];
  expect(await runShell(command, { cwd, env, input: "{}", timeoutMs: 60_000 })).toMatchObject({
    exitCode: 0,
    stdout: "",
    stderr: "",
  });

  await run(["uninstall", "--shared"]);
  expect(files.filter((file) => existsSync(file))).toEqual([]);
});

it("has doctor name what is in the way", async () => {
  const { run, home, cwd, read, problems } = machine();
  await run(["init", "--yes", "--host", "claude", "gemini"]);
  await run(["gate", "pause"]);
  writeFiles(cwd, { ".claude/settings.local.json": '{ "disableAllHooks": true }' });
  writeFiles(home, {
    ".claude/settings.json": read(".claude/settings.json").replaceAll("/dist/", "/moved/"),
    ".gemini/settings.json": read(".gemini/settings.json").replaceAll("600000", "600"),
  });

  expect((await problems()).map(({ detail }: { detail: string }) => detail)).toEqual(
    [/paused/, /cannot run.*Cannot find module/, /disableAllHooks/, /after 0.6 s/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

it("has doctor call the first release's hooks as each agent does, and init bring them up to date", async () => {
  const { run, home, read } = machine();
  await run(["trust"]);
  const command = (host: string) => `${process.execPath} ${BIN} hook ${host} || exit 1`;
  const group = [{ hooks: [{ type: "command", command: command("claude"), timeout: 600 }] }];
  const list = [{ command: command("cursor"), timeout: 600 }];
  writeFiles(home, {
    ".claude/settings.json": JSON.stringify({ hooks: { UserPromptSubmit: group, Stop: group } }),
    ".cursor/hooks.json": JSON.stringify({
      version: 1,
      hooks: { beforeSubmitPrompt: list, afterAgentResponse: list, stop: list },
    }),
  });

  expect((await run(["doctor"])).results.filter(({ status }) => status !== "note")).toMatchObject([
    ...[{}, {}, {}],
    { subject: "claude", status: "ok" },
    { subject: "cursor", status: "problem" },
  ]);

  await run(["init", "--yes", "--no-run"]);
  expect(read(".claude/settings.json").match(/hook claude/g)).toHaveLength(3);
  expect(read(".cursor/hooks.json")).not.toContain("exit 1");
});

it("has doctor name the variable that Codex would keep from the MCP server", async () => {
  const { run, home, problems } = machine();
  await run(["init", "--yes", "--no-run", "--host", "codex"]);
  writeFiles(home, {
    ".codex/config.toml": '[mcp_servers.credence]\ncommand = "credence"\nargs = ["mcp"]\n',
  });

  expect((await problems()).at(-1).detail).toContain('env_vars = ["CREDENCE_HOME"]');
});
