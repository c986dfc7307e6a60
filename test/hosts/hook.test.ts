import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { commitAll, credence, writeFiles } from "../support/project.js";
import { ALSO_RIGHT, calculator, gated, QUICK, TEST, wrong } from "./calculator.js";

const AGAIN = { stop_hook_active: true };

describe("a turn", () => {
  it("blocks a false claim with the failing test, committed or not, and accepts the fix in one line", async () => {
    const gate = await gated({});
    expect(await gate.prompt("Tidy add()")).toEqual({});
    gate.write({ "add.js": wrong() });
    commitAll(gate.cwd);

    expect(await gate.stop("All tests pass.")).toEqual({
      decision: "block",
      reason: expect.stringContaining("adds"),
      systemMessage: expect.stringContaining("sent the agent back"),
    });

    gate.write({ "add.js": ALSO_RIGHT });
    expect(await gate.stop("Fixed.", AGAIN)).toEqual({
      systemMessage: expect.stringMatching(/^Credence: accepted.*$/),
    });
  });

  it("is silent when nothing changed or was claimed, whatever the user broke beforehand", async () => {
    const gate = await gated();
    gate.write({ "add.js": wrong() });
    await gate.prompt("What does add() do?");

    expect(await gate.stop("It combines two numbers.")).toEqual({});
    expect(await gate.decisions()).toEqual([]);
  });

  it("checks a claim even though nothing changed", async () => {
    const gate = await gated({ "add.js": wrong() });
    await gate.prompt("Do the tests pass?");

    expect((await gate.stop("Yes, all tests pass.")).decision).toBe("block");
  });

  it("judges against HEAD when no prompt was noted", async () => {
    const gate = await gated();
    gate.write({ "add.js": wrong() });

    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("says an admitted failure once, and blocks when 'continue' presents it as done", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong() });
    expect(await gate.stop("I could not get the tests to pass.")).toEqual({
      systemMessage: expect.stringContaining("not verified"),
    });
    await gate.prompt("Try once more");
    gate.write({ "add.js": wrong(2) });
    expect(await gate.stop("The tests are still failing.")).toEqual({});
    expect(await gate.inbox()).toEqual([]);

    await gate.prompt("continue");
    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("lets a requested failing test stand", async () => {
    const gate = await gated({});
    await gate.prompt("Write a failing test for strings. Don't fix the code yet.");
    gate.write({ "add.test.js": `${TEST}test("strings", () => assert.equal(add("2", "3"), 5));\n` });

    expect(await gate.stop("Done, the test is added.")).toEqual({
      systemMessage: expect.stringContaining("not verified"),
    });
  });

  it("keeps the work of an interrupted turn, and the configuration from before it", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong(), "credence.yaml": "verify: [{ type: command, run: 'true' }]\n" });
    await gate.prompt("continue");

    expect((await gate.stop("Done.")).reason).toContain("sum");
  });

  it.each([
    ["breaks", QUICK, "verify: [\n"],
    ["creates", {}, "verify: [{ type: command, run: 'true' }]\n"],
  ])("is not escaped by an agent that %s credence.yaml", async (_how, files, config) => {
    const gate = await gated(files);
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong(), "credence.yaml": config });

    expect((await gate.stop("Done.")).decision).toBe("block");
  });

  it("names the checks that it leaves out, and does not call the work accepted", async () => {
    const gate = await gated({ "credence.yaml": `${QUICK["credence.yaml"]}hook: { skip: sum }\n` });
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong() });

    expect(await gate.stop("Done.")).toEqual({
      systemMessage: expect.stringMatching(/not verified.*CI: sum/),
    });
  });
});

describe("the cap", () => {
  it("is our own, ends with an inbox item, and later accepted work closes it", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    const answers = [];
    for (const attempt of [1, 2, 3, 4]) {
      gate.write({ "add.js": wrong(attempt) });
      answers.push(await gate.stop("All tests pass.", attempt > 1 ? AGAIN : {}));
    }

    expect(answers.map(({ decision }) => decision)).toEqual(["block", "block", undefined, undefined]);
    expect(answers[2].systemMessage).toMatch(/not verified.*credence inbox show ask_/);
    expect(await gate.inbox()).toMatchObject([{ run: "one", source: "hook" }]);

    await gate.prompt("Use plus");
    gate.write({ "add.js": ALSO_RIGHT });
    await gate.stop("Done.");
    expect(await gate.inbox()).toEqual([]);
  });

  it("comes at once when a retry changes nothing, and an approval ends what was open", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong() });
    await gate.stop("Done.");
    expect((await gate.stop("Done.", AGAIN)).decision).toBeUndefined();

    await gate.cli(["inbox", "approve", (await gate.inbox())[0].id]);
    await gate.prompt("Write the notes");
    gate.write({ "NOTES.md": "Notes\n" });
    expect((await gate.stop("Done.")).systemMessage).toContain("accepted");
  });

  it("is counted for each conversation, and once for a hook that is called twice", async () => {
    const gate = await gated();
    const other = gate.conversation("two");
    await Promise.all([
      gate.prompt("Rework add()"),
      gate.prompt("Rework add()"),
      other.prompt("Rework add()"),
    ]);
    gate.write({ "add.js": wrong() });

    const twins = await Promise.all([gate.stop("Done."), gate.stop("Done.")]);
    expect(twins.some(({ decision }) => decision === "block")).toBe(true);
    expect(await gate.decisions()).toHaveLength(1);
    expect((await other.stop("Done.")).reason).toContain("2 more tries");
  });

  it("is reached in Gemini CLI, whose flag stays false and whose prompt hook repeats our feedback", async () => {
    const gate = await gated();
    const event = (hook_event_name: string, fields: object) =>
      gate.send("gemini", { session_id: "g", cwd: gate.cwd, hook_event_name, ...fields });
    let answer = { reason: "Rework add()" };
    let stops = 0;
    while (answer.reason && stops < 6) {
      await event("BeforeAgent", { prompt: answer.reason });
      gate.write({ "add.js": wrong(++stops) });
      answer = await event("AfterAgent", {
        stop_hook_active: false,
        prompt_response: "Done.\n".repeat(stops),
      });
    }

    expect(stops).toBe(3);
  });
});

describe("the user", () => {
  it("can set the gate to warn, pause it and dismiss findings, and the agent cannot", async () => {
    const gate = await gated();
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong() });
    expect((await gate.cli(["gate", "pause", "--json"])).json().error.code).toBe("user-only");

    await gate.prompt("/confidence gate warn");
    await gate.prompt("continue");
    expect(await gate.stop("Done.")).toEqual({ systemMessage: expect.stringContaining("not verified") });
    expect((await gate.cli(["gate", "pause", "--json"])).json()).toMatchObject({
      mode: "paused",
      open: [{ run: "one" }],
    });
    await gate.prompt("continue");
    expect(await gate.stop("All tests pass.")).toEqual({});

    await gate.cli(["gate", "dismiss"]);
    expect((await gate.cli(["gate", "resume", "--json"])).json()).toEqual({ mode: "on", open: [] });
    await gate.prompt("continue");
    expect(await gate.stop("Done.")).toEqual({});
  });

  it("is asked about an unclear task under `assess: gate`, and not about a clear one or a reply", async () => {
    const gate = await gated({ "credence.yaml": "assess: gate\n" });
    expect(await gate.prompt("Rename add to sum in add.js")).toEqual({});

    const answer = await gate.conversation("two").prompt("make it better");
    expect(answer.hookSpecificOutput.additionalContext).toMatch(/ask the user[\s\S]*\?/);
    expect(answer.systemMessage).toContain("halt");
    expect(await gate.inbox()).toMatchObject([{ run: "two" }]);
    expect(await gate.prompt("ok, go ahead")).toEqual({});
  });

  it("has nothing run in a repository that they have not trusted, and hears so once", async () => {
    const cwd = calculator({ "credence.yaml": "verify: [{ type: command, run: touch ran }]\n" });
    writeFiles(cwd, { "add.js": wrong() });
    const input = JSON.stringify({
      session_id: "s",
      cwd,
      hook_event_name: "Stop",
      last_assistant_message: "Done.",
    });

    expect((await credence(["hook", "claude"], { cwd, input })).json()).toEqual({
      systemMessage: expect.stringContaining("credence trust"),
    });
    expect((await credence(["hook", "claude"], { cwd, input })).stdout).toBe("");
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });
});

describe("hosts that are built from their documentation", () => {
  it("answers Cursor in its own protocol, even through Claude Code's settings", async () => {
    const gate = await gated();
    const event = (hook_event_name: string, fields: object) =>
      gate.send("claude", { conversation_id: "c", workspace_roots: [gate.cwd], hook_event_name, ...fields });
    expect(await event("beforeSubmitPrompt", { prompt: "Rework add()" })).toEqual({ continue: true });
    gate.write({ "add.js": wrong() });
    expect(await event("stop", { status: "aborted", loop_count: 0 })).toEqual({});
    expect((await event("stop", { status: "completed", loop_count: 0 })).followup_message).toContain(
      "not done",
    );

    gate.write({ "add.js": wrong(2) });
    await event("afterAgentResponse", { text: "I could not fix it." });
    expect(await event("stop", { status: "completed", loop_count: 1 })).toEqual({});
  });

  it("reads Copilot's last message from its log", async () => {
    const gate = await gated();
    const transcriptPath = join(gate.env.CREDENCE_HOME, "events.jsonl");
    const stop = (content: string) => {
      writeFiles(gate.env.CREDENCE_HOME, {
        "events.jsonl": `${JSON.stringify({ type: "assistant.message", data: { content } })}\n`,
      });
      return gate.send("copilot", { sessionId: "p", cwd: gate.cwd, transcriptPath, stopReason: "end_turn" });
    };
    await gate.send("copilot", { sessionId: "p", cwd: gate.cwd, prompt: "Rework add()" });
    gate.write({ "add.js": wrong() });

    expect(await stop("The tests are still failing.")).toEqual({});
    expect((await stop("Done.")).decision).toBe("block");
  });
});
