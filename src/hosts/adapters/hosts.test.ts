import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { needs } from "../../../test/support/needs.js";
import { DATA } from "../../../test/support/places.js";
import { tempFolder, writeFiles } from "../../../test/support/project.js";
import { runShell } from "../../platform/process.js";
import { eventsOf } from "../host.js";
import { senderOf } from "../payload.js";
import { commandText } from "../setup/command-file.js";
import { hookCommand, SIGNATURE, stablePath } from "../setup/hook-command.js";
import { openHooks } from "../setup/hooks-file.js";
import { HOSTS, hostNamed } from "./index.js";

const TURN = { session: "s1", cwd: "/work", prompt: "Fix it", message: "Fixed." };

describe.each(HOSTS)("$title", (host) => {
  async function installed() {
    const path = join(tempFolder(), "hooks");
    const file = await openHooks(host, path);
    file.add(hookCommand(host, "shared"));
    await file.save();
    return openHooks(host, path);
  }

  it("reads each of its own payloads, and is taken for no other host", () => {
    for (const { kind } of eventsOf(host)) {
      const payload = JSON.parse(JSON.stringify(host.samplePayload(kind, TURN)));
      expect(senderOf(payload, host)).toBe(host);
      expect(host.read(payload, {})).toMatchObject({
        kind,
        session: "s1",
        folders: ["/work"],
        continuing: false,
        ...(kind === "prompt" && { prompt: "Fix it" }),
      });
    }
  });

  it("has some way to the agent's closing message", () => {
    const said = eventsOf(host).map(({ kind }) => host.read(host.samplePayload(kind, TURN), {})?.message);
    expect(said.includes("Fixed.") || host.closingMessage?.([]) === "").toBe(true);
  });

  it("passes over an event that the gate has no use for, and over fields of the wrong type", () => {
    expect(host.read({ hook_event_name: "SessionStart", prompt: "x" }, {})).toBeUndefined();
    const odd = { ...host.samplePayload("stop", TURN), cwd: 7, transcript_path: [], prompt: {} };
    expect(host.read(odd, {})).toMatchObject({ kind: "stop", transcript: null, prompt: null });
  });

  it("says nothing for an empty answer, and delivers each part that it does not drop", () => {
    expect(JSON.stringify(host.reply({}, "stop", {}))).toBe("{}");
    for (const [part, kind] of [
      ["block", "stop"],
      ["notice", "stop"],
      ["context", "prompt"],
    ] as const) {
      if (!host.drops?.includes(part))
        expect(JSON.stringify(host.reply({ [part]: "MARK" }, kind, {}))).toContain("MARK");
    }
    expect(host.drops ?? []).not.toContain("block");
  });

  it("registers every event with time for the checks, once, and leaves nothing when it is removed", async () => {
    const file = await installed();
    for (const { name } of eventsOf(host)) expect(file.registered(name)?.timeoutMs).toBe(600_000);
    file.add(hookCommand(host, "shared"));
    expect(await file.save()).toBe(false);

    expect(await file.remove()).toBe(true);
    expect(() => readFileSync(file.path)).toThrow(/ENOENT/);
  });

  it("gets its payload to the command, as does each host that borrows its hooks", async () => {
    const command = (await installed()).registered(host.events.stop)?.command ?? "";
    const cwd = tempFolder();
    writeFiles(cwd, { credence: "#!/bin/sh\ncat\n" });
    for (const caller of [host, ...HOSTS.filter(({ alsoRuns }) => alsoRuns?.hooksOf === host.name)]) {
      const script = caller.shellScript?.(command, "{}") ?? command;
      const { stdout } = await runShell(`chmod +x credence; PATH=.:$PATH; ${script}`, {
        cwd,
        input: caller.shellScript ? "" : "{}",
        timeoutMs: 60_000,
      });
      expect(stdout.trim()).toBe("{}");
    }
  });

  it("signs its slash command", () => {
    expect(commandText(host, "shared")).toContain(SIGNATURE);
  });
});

it.for([
  ["claude", "claude-code"],
  ["codex", "codex"],
  ["gemini", "gemini-cli"],
])("reads a turn that was captured from the real %s", ([name, folder], context) => {
  const path = join(DATA, "cli-captures", folder, "stop-block/hooks.jsonl");
  needs(context, path);
  const host = hostNamed(name);
  const payloads = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const events = payloads.flatMap((payload) => host.read(payload, {}) ?? []);

  expect(new Set(payloads.map((payload) => senderOf(payload, host)))).toEqual(new Set([host]));
  expect(new Set(events.map(({ session }) => session))).toEqual(new Set([payloads[0].session_id]));
  expect(events[0]).toMatchObject({ kind: "prompt", prompt: "Fix add() so the tests pass" });
  expect(events.some(({ kind, toolInput }) => kind === "edit" && toolInput.join().includes("a * b"))).toBe(
    true,
  );
  expect(events.find(({ kind }) => kind === "stop")).toMatchObject({
    folders: ["/home/dev/project"],
    message: expect.stringMatching(/All tests pass$/),
  });
});

it("answers Copilot in VS Code, through Claude Code's settings, with a nested decision", () => {
  const payload = { timestamp: "2026-02-09T10:30:00.000Z", hookEventName: "Stop", sessionId: "v" };
  const host = senderOf(payload, hostNamed("claude"));

  expect(host.read(payload, {})).toMatchObject({ kind: "stop", session: "v" });
  expect(host.reply({ block: "No." }, "stop", payload).hookSpecificOutput).toEqual({
    hookEventName: "Stop",
    decision: "block",
    reason: "No.",
  });
});

it("names Homebrew's Node by the link that follows upgrades", () => {
  const prefix = tempFolder();
  const versioned = join(prefix, "Cellar/node@22/22.1.0_1/bin/node");
  expect(stablePath(versioned)).toBe(versioned);
  writeFiles(prefix, { "opt/node@22/bin/node": "" });
  expect(stablePath(versioned)).toBe(join(prefix, "opt/node@22/bin/node"));
});
