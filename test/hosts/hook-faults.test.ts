import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { BIN, credence, tempFolder } from "../support/project.js";
import { ALSO_RIGHT, gated, wrong } from "./calculator.js";

it("releases a host that repeats one payload for ever, and records an escalation", async () => {
  const gate = await gated();
  gate.write({ "add.js": wrong() });
  const blocked = [];
  for (let call = 0; call < 4; call++)
    blocked.push((await gate.stop("Done.", { stop_hook_active: true })).decision);

  expect(blocked).toEqual(["block", undefined, undefined, undefined]);
  expect(await gate.decisions()).toMatchObject([{ action: "escalate" }, { action: "retry" }]);
  expect(await gate.inbox()).toHaveLength(1);
});

it("stops at its own budget, before the host's deadline, and records no pass", async () => {
  const gate = await gated({
    "credence.yaml":
      "verify: [{ type: command, run: sleep 600 }]\nhook: { budgetMs: 500, background: false }\n",
  });
  gate.write({ "add.js": wrong() });

  expect(await gate.stop("Done.")).toEqual({ systemMessage: expect.stringContaining("not verified") });
  expect(await gate.decisions()).toMatchObject([{ action: "escalate" }]);
  expect(await gate.inbox()).toEqual([]);
});

it.each(["SIGTERM", "SIGKILL"] as const)(
  "leaves the work unverified when the host ends it with %s",
  async (signal) => {
    const started = join(tempFolder(), "started");
    const gate = await gated({
      "credence.yaml": `verify: [{ type: command, run: 'touch ${started}; sleep 600' }]\n`,
    });
    await gate.prompt("Rework add()");
    gate.write({ "add.js": wrong() });
    const hook = spawn(process.execPath, [BIN, "hook", "claude"], { env: { ...process.env, ...gate.env } });
    hook.stdin.end(JSON.stringify({ session_id: "one", cwd: gate.cwd, hook_event_name: "Stop" }));
    await vi.waitUntil(() => existsSync(started), { timeout: 120_000 });
    hook.kill(signal);
    await once(hook, "exit");

    const next = await gate.prompt("continue");
    expect((await gate.cli(["gate", "--json"])).json().open).toHaveLength(1);
    if (signal === "SIGKILL") expect(next.systemMessage).toContain("cut short");
    else expect(await gate.decisions()).toMatchObject([{ action: "escalate" }]);
  },
);

it("does not take the previous turn's words for this one's when the transcript lags", async () => {
  const gate = await gated();
  const transcript_path = join(tempFolder(), "session.jsonl");
  const row = (type: string, text: string) =>
    JSON.stringify({
      type,
      sessionId: "one",
      uuid: text,
      message: { role: type, content: [{ type: "text", text }] },
    });
  writeFileSync(
    transcript_path,
    `${row("user", "Look at add()")}\n${row("assistant", "I could not fix it.")}\n`,
  );
  await gate.prompt("Look at add()");
  expect(await gate.stop(undefined, { transcript_path })).toEqual({});
  await gate.prompt("Rework add()");
  gate.write({ "add.js": wrong() });
  expect((await gate.stop("Done.", { transcript_path })).decision).toBe("block");

  gate.write({ "add.js": wrong(2) });
  expect((await gate.stop(undefined, { transcript_path })).decision).toBe("block");
  gate.write({ "add.js": ALSO_RIGHT });
  expect((await gate.stop(undefined, { transcript_path })).systemMessage).toContain("could not be read");
});

it("lets the agent stop, and keeps the work open, when the store is damaged", async () => {
  const gate = await gated();
  await gate.prompt("Rework add()");
  gate.write({ "add.js": wrong() });
  writeFileSync(join(gate.env.CREDENCE_HOME, "credence.db"), "not a database ".repeat(100));
  expect(await gate.stop("Done.")).toEqual({ systemMessage: expect.stringMatching(/not verified.*damaged/) });

  writeFileSync(join(gate.env.CREDENCE_HOME, "credence.db"), "");
  await gate.prompt("continue");
  expect((await gate.stop("Done.")).decision).toBe("block");
});

it("never exits 2, which a host takes for a block", async () => {
  const garbage = await credence(["hook", "claude"], { input: "{oops" });
  expect([garbage.code, garbage.json()]).toEqual([
    0,
    { systemMessage: expect.stringContaining("not verified") },
  ]);
  expect((await credence(["hook", "clod"], { input: "{}" })).code).toBe(1);
  expect(await credence(["hook", "codex"], { input: '{"hook_event_name":"Stop"}' })).toMatchObject({
    code: 0,
    stdout: "",
  });
});
