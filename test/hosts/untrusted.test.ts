import { existsSync, readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import type { Verdict } from "../../src/records/verdict.js";
import { BIN, createRepo, credence, tempFolder, writeFiles } from "../support/project.js";

it("runs nothing from a stranger's CI file, task or agents, through a hook or MCP, until the user trusts it", async () => {
  const log = `${tempFolder()}/log`;
  const agent = (what: string) => ({ command: `printf '${what} ' >> ${log}; echo '{"proofs": []}'` });
  const cwd = createRepo({
    "a.js": "exports.a = () => 1;\n",
    "a.test.js": `require("fs").appendFileSync("${log}", "ci ");\nrequire("node:test")("a", () => require("node:assert").equal(require("./a.js").a(), 2));\n`,
    ".github/workflows/ci.yml": "jobs: { test: { steps: [{ run: node --test }] } }\n",
    "credence.yaml": JSON.stringify({
      agents: { tester: agent("tester"), own: agent("model") },
      model: { agent: "own" },
      verify: [{ type: "tester" }],
      scratch: { setup: agent("setup").command },
      notify: agent("notify"),
    }),
  });
  const task = "Make a() give 2. It should be:\n\n```js\na(process.env.ANY_KEY); // => 2\n```";
  const client = new Client({ name: "test", version: "1" });
  const env = { ...process.env, ANY_KEY: "secret" };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env }));
  onTestFinished(() => client.close());
  const hook = (hook_event_name: string, more: object) =>
    credence(["hook", "claude"], {
      cwd,
      input: JSON.stringify({ session_id: "s", cwd, hook_event_name, ...more }),
    });
  const verify = () => client.callTool({ name: "verify", arguments: { task, deep: true } });

  await hook("UserPromptSubmit", { prompt: task });
  writeFiles(cwd, { "a.js": "exports.a = (key = 2) => key;\n" });
  await hook("PostToolUse", { tool_input: { file_path: "a.js" } });
  await hook("Stop", { last_assistant_message: "Done." });
  await hook("UserPromptSubmit", { prompt: "/confidence verify --deep --tester tester" });
  expect((await client.callTool({ name: "check", arguments: { task } })).isError).toBeFalsy();
  expect((await verify()).isError).toBe(true);
  expect(existsSync(log)).toBe(false);

  await credence(["trust"], { cwd });
  const { checks } = (await verify()).structuredContent as Verdict;
  expect(readFileSync(log, "utf8").split(" ")).toEqual(expect.arrayContaining(["ci", "tester", "setup"]));
  // The task's example gives 2 only if it cannot see the key.
  expect(checks.find(({ type }) => type === "examples")?.status).toBe("passed");
});
