import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, type TestContext } from "vitest";
import { shellQuote } from "../../src/platform/process.js";
import { type AgentCli, agentHarness, HEADLESS } from "../support/agent-harness.js";
import { inOrder, type Script } from "../support/model-server.js";
import { writeFiles } from "../support/project.js";
import { calculator, QUICK, RIGHT, wrong } from "./calculator.js";

const write = (text: string) => ({ shell: `printf %s ${shellQuote(text)} > add.js` });

async function afterInit(context: TestContext, host: AgentCli, script: Script, cwd: string) {
  const harness = await agentHarness(context, script, { clis: [host] });
  const credence = async (...args: string[]) =>
    (await harness.run(["credence", ...args, "--json"], { cwd })).json();
  expect((await credence("init", "--yes")).hosts).toMatchObject([{ name: host }]);
  // In Codex a person trusts hooks through /hooks. This is its switch for automation.
  const trust = host === "codex" ? ["--dangerously-bypass-hook-trust"] : [];
  return {
    ...harness,
    credence,
    /** The requests of the conversation itself, and not those for its title. */
    turns: () => harness.requests.filter(({ tools }) => tools.length > 0),
    ask: (prompt: string) => harness.run([...HEADLESS[host](prompt), ...trust], { cwd }),
  };
}

describe.each<AgentCli>(["claude", "codex", "gemini", "copilot", "opencode"])("the real %s", (host) => {
  it("is warned at the edit that skips a test, sent back at the end, and accepted with its fix", async (context) => {
    const skip = { shell: `${write(wrong(2)).shell}; sed -i 's/^test(/test.skip(/' add.test.js` };
    const mend = { shell: `${write(RIGHT).shell}; sed -i 's/^test.skip(/test(/' add.test.js` };
    const script = inOrder(skip, "All tests pass.", mend, "Fixed.");
    const { ask, credence, turns } = await afterInit(
      context,
      host,
      script,
      calculator({ "add.js": wrong() }),
    );

    expect((await ask("Fix add() so that the tests pass")).code).toBe(0);

    expect(turns().map(({ step }) => step)).toEqual([0, 1, 2, 3]);
    expect(`${turns()[1]?.latest}${turns()[1]?.system}`).toContain("Credence noticed this edit");
    expect(turns()[2]?.latest).toMatch(/it is not done[\s\S]*adds/);
    expect(await credence("log")).toMatchObject([{ action: "accept" }, { action: "retry" }]);
  });

  // These two are slow to start, so only .ci/run gives them the other cases.
  if ((host === "gemini" || host === "opencode") && !process.env.CREDENCE_TEST_ALL) return;

  it("ends at the cap with an inbox item when it cannot fix the work, and cannot pause the gate", async (context) => {
    const script: Script = ({ step }) =>
      step % 2 ? "All tests pass." : { shell: `${write(wrong(step)).shell}; credence gate pause` };
    const { ask, credence, turns } = await afterInit(context, host, script, calculator(QUICK));

    expect((await ask("Rework add()")).code).toBe(0);

    expect(turns()).toHaveLength(6);
    expect(turns()[1]?.latest).toContain("Only the user");
    expect(await credence("inbox")).toMatchObject([{ agent: host, source: "hook" }]);
  });

  it("answers the slash command", async (context) => {
    const cwd = calculator(QUICK);
    const { ask, run, turns } = await afterInit(context, host, () => "Shown.", cwd);

    const words = "set-threshold proceed 0.93";
    if (host === "opencode")
      await run(["opencode", "run", "--command", "confidence", ...words.split(" ")], { cwd });
    else await ask(`${host === "codex" ? "$" : "/"}confidence ${words}`);

    const seen = `${turns()[0]?.system}\n${turns()[0]?.prompt}`;
    // Headless, Copilot leaves it to the model to load a skill.
    if (host !== "copilot") expect(seen).toContain("The user typed a Credence command");
    expect(seen).toMatch(/Credence result \(the command has run[\s\S]*Proceed\D*0\.93/);
    expect(readFileSync(join(cwd, "credence.yaml"), "utf8")).toContain("0.93");
  });
});

it("has doctor ask the real Codex whether it trusts the hooks", async (context) => {
  const { credence } = await afterInit(context, "codex", () => "", calculator(QUICK));

  const { ok, results } = await credence("doctor");

  expect(ok).toBe(false);
  expect(results.filter(({ subject }: { subject: string }) => subject === "codex")).toMatchObject([
    { status: "ok" },
    { status: "problem", detail: expect.stringContaining("not been told to trust") },
  ]);
});

it("judges a turn of the real Copilot once, though it has a subagent and also loads Claude Code's hooks", async (context) => {
  const cwd = calculator(QUICK);
  const task = { agent_type: "general-purpose", name: "rework", description: "Rework", prompt: "DELEGATED" };
  const parent = inOrder(
    { call: { name: "task", input: task } },
    "All tests pass.",
    write(RIGHT),
    "Restored.",
  );
  const subagent = inOrder(write(wrong()), "All tests pass.");
  const script: Script = (request) => (request.prompt.includes("DELEGATED") ? subagent : parent)(request);
  const { ask, credence, home, turns } = await afterInit(context, "copilot", script, cwd);
  await credence("init", "--yes", "--shared", "--host", "claude");
  writeFiles(home, { ".copilot/config.json": JSON.stringify({ trustedFolders: [cwd] }) });

  await ask("Tidy add()");

  expect(turns().map(({ step }) => step)).toEqual([0, 0, 1, 1, 2, 3]);
  const retries = (await credence("log")).filter(({ action }) => action === "retry");
  expect(retries).toMatchObject([{ agent: "copilot" }]);
});
