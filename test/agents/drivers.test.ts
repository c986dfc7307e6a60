import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { agentHarness, MODEL_URL } from "../support/agent-harness.js";
import { createRepo, tempFolder } from "../support/project.js";

const driver = join(tempFolder("drive"), "drive.mjs");
beforeAll(() => {
  const banner = {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  };
  buildSync({
    entryPoints: [join(import.meta.dirname, "drive.ts")],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile: driver,
    banner,
  });
});

function script({ latest, step }) {
  if (latest.includes("FAIL-NOW")) return { status: 400, message: "Your credit balance is too low" };
  if (latest.includes("FEEDBACK")) return `Resumed at step ${step}.`;
  return [{ shell: "sh check.sh" }, { shell: "sh other.sh" }][step] ?? "Finished.";
}

async function drive(context, cli, spec, turns) {
  const harness = await agentHarness(context, script, { clis: cli ? [cli] : [] });
  const cwd = createRepo({ "check.sh": "echo > checked", "other.sh": "echo > other" });
  const result = await harness.run(["node", driver, JSON.stringify({ spec, turns })], { cwd });
  expect(result.code, result.stderr).toBe(0);
  return { replies: result.json(), ran: ["checked", "other"].filter((file) => existsSync(join(cwd, file))) };
}

describe.for([
  { name: "claude", cli: "claude", spec: { driver: "claude" }, ran: ["checked"] },
  // Codex has no list of commands: its sandbox confines whatever runs.
  { name: "codex", cli: "codex", spec: { driver: "codex" }, ran: ["checked", "other"] },
  { name: "gemini", cli: "gemini", spec: { driver: "gemini" }, ran: ["checked"] },
  { name: "opencode", cli: "opencode", spec: { driver: "opencode" }, ran: ["checked"] },
  { name: "ACP", cli: "gemini", spec: { acp: "gemini --acp" }, ran: ["checked"] },
])("the $name driver", ({ cli, spec, ran }) => {
  it("runs the checks, resumes with feedback, counts each turn's tokens and tells a used-up quota", async (context) => {
    const commands = ["sh check.sh"];
    const result = await drive(context, cli, spec, [
      { prompt: "--do the task", commands },
      { prompt: "FEEDBACK", resume: true, commands },
      { prompt: "FAIL-NOW", access: "read" },
    ]);
    expect(result.replies).toMatchObject([
      { status: "done", text: "Finished.", usage: { inputTokens: 300, outputTokens: 30 } },
      { status: "done", text: "Resumed at step 3.", usage: { inputTokens: 100, outputTokens: 10 } },
      { status: "quota", error: expect.stringMatching(/credit balance/i) },
    ]);
    expect(result.ran).toEqual(ran);
  });
});

it.for(["anthropic", "openai-compatible"])("drives a plain %s model", async (provider, context) => {
  const spec = { model: { provider, name: "scripted", baseUrl: `${MODEL_URL}/v1` } };
  const { replies } = await drive(context, undefined, spec, [{ prompt: "FEEDBACK" }, { prompt: "FAIL-NOW" }]);
  expect(replies).toMatchObject([
    { status: "done", text: "Resumed at step 0.", usage: { inputTokens: 100, outputTokens: 10 } },
    { status: "quota" },
  ]);
});
