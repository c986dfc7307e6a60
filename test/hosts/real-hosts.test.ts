import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, type TestContext } from "vitest";
import { shellQuote } from "../../src/platform/process.js";
import { agentHarness, HEADLESS } from "../support/agent-harness.js";
import { inOrder, type Script } from "../support/model-server.js";
import { calculator, QUICK, RIGHT, wrong } from "./calculator.js";

type Host = "claude" | "codex" | "gemini";

const write = (text: string) => ({ shell: `printf %s ${shellQuote(text)} > add.js` });

async function afterInit(context: TestContext, host: Host, script: Script, cwd: string) {
  const harness = await agentHarness(context, script, { clis: [host] });
  const credence = async (...args: string[]) =>
    (await harness.run(["credence", ...args, "--json"], { cwd })).json();
  expect((await credence("init", "--yes")).hosts).toMatchObject([{ name: host }]);
  // In Codex a person trusts hooks through /hooks. This is its switch for automation.
  const trust = host === "codex" ? ["--dangerously-bypass-hook-trust"] : [];
  return {
    ...harness,
    credence,
    ask: (prompt: string) => harness.run([...HEADLESS[host](prompt), ...trust], { cwd }),
  };
}

describe.each<Host>(["claude", "codex", "gemini"])("the real %s", (host) => {
  it("is sent back for a false claim, and its fix is accepted", async (context) => {
    const script = inOrder(write(wrong(2)), "All tests pass.", write(RIGHT), "Fixed.");
    const { ask, credence, requests } = await afterInit(
      context,
      host,
      script,
      calculator({ "add.js": wrong() }),
    );

    expect((await ask("Fix add() so that the tests pass")).code).toBe(0);

    expect(requests.map(({ step }) => step)).toEqual([0, 1, 2, 3]);
    expect(requests[2]?.latest).toMatch(/it is not done[\s\S]*adds/);
    expect(await credence("log")).toMatchObject([{ action: "accept" }, { action: "retry" }]);
  });

  // Gemini CLI is slow to start, so only .ci/run gives it the other cases.
  if (host === "gemini" && !process.env.CREDENCE_TEST_ALL) return;

  it("ends at the cap with an inbox item when it cannot fix the work, and cannot pause the gate", async (context) => {
    const script: Script = ({ step }) =>
      step % 2 ? "All tests pass." : { shell: `${write(wrong(step)).shell}; credence gate pause` };
    const { ask, credence, requests } = await afterInit(context, host, script, calculator(QUICK));

    expect((await ask("Rework add()")).code).toBe(0);

    expect(requests).toHaveLength(6);
    expect(requests[1]?.latest).toContain("Only the user");
    expect(await credence("inbox")).toMatchObject([{ agent: host, source: "hook" }]);
  });

  it("answers the slash command", async (context) => {
    const cwd = calculator(QUICK);
    const { ask, requests } = await afterInit(context, host, () => "Shown.", cwd);

    await ask(`${host === "codex" ? "$" : "/"}confidence set-threshold proceed 0.93`);

    const seen = `${requests[0]?.system}\n${requests[0]?.prompt}`;
    expect(seen).toContain("The user typed a Credence command");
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
