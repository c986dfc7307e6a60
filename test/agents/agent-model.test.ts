import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { type AgentCli, agentHarness } from "../support/agent-harness.js";
import { createRepo, credence, tempFolder, writeFiles } from "../support/project.js";

const CONCERN = { text: "Which currency is meant", score: 0.6, question: "Which currency?" };
const ANSWER = JSON.stringify({ concerns: [CONCERN] });

describe.for<AgentCli>(["claude", "codex", "gemini", "opencode"])("the real %s as a model", (cli) => {
  it("answers `check` with no tool, no file, none of its own prompt and none of our hooks", async (context) => {
    const { run, requests, home } = await agentHarness(context, () => ANSWER, { clis: [cli] });
    const secret = tempFolder();
    writeFiles(secret, { "notes.txt": "PRIVATE" });
    const cwd = createRepo({
      "credence.yaml": `model: { agent: ${cli} }\n`,
      "AGENTS.md": "PRIVATE",
      "CLAUDE.md": "PRIVATE",
    });
    await run(["credence", "init", "--yes", "--no-run"], { cwd });
    if (cli === "codex") await run(["codex", "mcp", "add", "credence", "--", "credence", "mcp"], { cwd });

    const result = await run(
      ["credence", "check", "--json", `Convert the prices as @${secret}/notes.txt says`],
      { cwd },
    );

    expect(result.json().concerns, result.stdout).toContainEqual(
      expect.objectContaining({ question: CONCERN.question }),
    );
    const tools = cli === "codex" ? ["apply_patch"] : [];
    expect(requests).toMatchObject([{ tools, prompt: expect.stringContaining("Convert the prices") }]);
    const sent = JSON.stringify(requests[0]?.body);
    expect(sent).not.toContain("PRIVATE");
    expect(sent.length).toBeLessThan(8000);
    expect(existsSync(join(home, "state/conversations"))).toBe(false);
  });
});

it("takes a command as the agent, and names the choices for one that is not defined", async () => {
  const cwd = createRepo({
    "answer.json": ANSWER,
    "credence.yaml": "agents: { mine: { command: cat answer.json } }\nmodel: { agent: mine }\n",
  });
  const check = async () => (await credence(["check", "--json", "Convert the prices"], { cwd })).json();
  expect((await check()).concerns).toContainEqual(expect.objectContaining({ question: CONCERN.question }));

  writeFiles(cwd, { "credence.yaml": "model: { agent: cluade }\n" });
  expect((await check()).error).toMatchObject({
    code: "bad-config",
    message: expect.stringContaining("claude, codex"),
  });
});
