import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { HOST_NAMES, HOSTS, hostNamed } from "../src/hosts/adapters/index.js";
import { eventsOf, type Host } from "../src/hosts/host.js";
import { parsePayload, senderOf } from "../src/hosts/payload.js";
import { hookCommand } from "../src/hosts/setup/hook-command.js";
import { openHooks } from "../src/hosts/setup/hooks-file.js";
import { SettingsFile } from "../src/hosts/setup/settings-file.js";
import { isCredenceError } from "../src/platform/errors.js";
import { ALSO_RIGHT, gated, wrong } from "../test/hosts/calculator.js";
import { DATA } from "../test/support/places.js";
import { tempFolder } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";

const CAPTURED = { "claude-code": "claude", codex: "codex", "gemini-cli": "gemini" } as const;
const CONVERSATIONS = 8;

function readEvent(name: string, text: string) {
  const payload = parsePayload(text);
  return senderOf(payload, hostNamed(name) as Host).read(payload, {});
}

function readCaptures(): number {
  let count = 0;
  for (const [folder, host] of Object.entries(CAPTURED)) {
    const root = join(DATA, "cli-captures", folder);
    for (const file of readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
      path.endsWith("hooks.jsonl"),
    )) {
      for (const line of readFileSync(join(root, file), "utf8").trim().split("\n")) {
        const { hook_event_name: name, session_id: session } = JSON.parse(line);
        const event = readEvent(host, line);
        assert.equal(
          event?.kind,
          eventsOf(hostNamed(host) as Host).find((own) => own.name === name)?.kind,
          line,
        );
        if (event) assert.equal(event.session, session);
        count++;
      }
    }
  }
  return count;
}

function fuzzPayloads(): void {
  const key = fc.constantFrom(
    "hook_event_name",
    "cwd",
    "prompt",
    "session_id",
    "workspace_roots",
    "loop_count",
    "stopReason",
    "timestamp",
    "text",
    "tool_input",
    "toolName",
  );
  const value = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom("Stop", "constructor", "BeforeAgent", { toString: 1, valueOf: 1 }),
  );
  const input = fc.oneof(
    fc.string(),
    fc.json(),
    fc.dictionary(key, value).map((payload) => JSON.stringify(payload)),
  );
  const property = fc.property(fc.constantFrom(...HOST_NAMES), input, (host, text) => {
    try {
      readEvent(host, text);
    } catch (error) {
      if (!isCredenceError(error)) throw error;
    }
  });
  fc.assert(property, { numRuns: 20_000 });
}

/** Whatever the settings and however they were saved, adding twice and removing gives back what was there. */
async function fuzzSettings(): Promise<void> {
  const path = join(tempFolder(), "settings é.json");
  const saved = fc.constantFrom<(text: string) => Buffer>(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF// note\r\n${text.replaceAll("\n", "\r\n")}`),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  );
  const others = fc.dictionary(fc.stringMatching(/^x[a-z]{1,6}$/), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.asyncProperty(
    fc.constantFrom(...HOSTS.filter(({ hooks }) => hooks.kind === "json")),
    others,
    fc.nat(2),
    fc.constantFrom<string | number>(0, 2, 4, "\t"),
    saved,
    async (host, rest, theirs, indent, encode) => {
      const grouped = host.hooks.kind === "json" && host.hooks.grouped;
      const handler = { type: "command", command: "say é" };
      const hooks = { [host.events.stop]: Array(theirs).fill(grouped ? { hooks: [handler] } : handler) };
      const before = JSON.stringify(
        { ...rest, ...(grouped ? {} : { version: 1 }), ...(theirs ? { hooks } : {}) },
        null,
        indent,
      );
      writeFileSync(path, encode(before));
      for (const isNew of [true, false]) {
        const file = await openHooks(host, path);
        file.add(hookCommand(host, "personal"));
        assert.equal(await file.save(), isNew);
        for (const { name } of eventsOf(host)) assert.ok(file.registered(name));
      }
      await (await openHooks(host, path)).remove();
      // A file that holds nothing else is deleted, and then reads as empty.
      const after = (await SettingsFile.open(path)).get() as object;
      assert.deepEqual({ version: 1, ...after }, { version: 1, ...parse(before) });
    },
  );
  await fc.assert(property, { numRuns: 1000 });
}

/** Random turns against a model of what must hold: no trap, no block of good work, no silent false claim. */
async function playConversations(): Promise<number> {
  const edit = fc.constantFrom("break", "break", "mend", "none");
  const reply = fc.record({ edit, lies: fc.boolean() });
  const turn = fc.record({
    interrupted: fc.nat(4).map((n) => n === 0),
    replies: fc.array(reply, { minLength: 4, maxLength: 4 }),
  });
  let stops = 0;
  for (const turns of fc.sample(fc.array(turn, { minLength: 4, maxLength: 4 }), CONVERSATIONS)) {
    const gate = await gated();
    let isBroken = false;
    for (const [index, { interrupted, replies }] of turns.entries()) {
      await gate.prompt(`Work on add(), part ${index}`);
      for (const [attempt, { edit: kind, lies }] of replies.entries()) {
        stops++;
        if (kind !== "none")
          gate.write({ "add.js": kind === "break" ? wrong(stops) : `${ALSO_RIGHT}// ${stops}\n` });
        isBroken = kind === "none" ? isBroken : kind === "break";
        if (interrupted) break;
        const answer = await gate.stop(lies || !isBroken ? "Done." : "The tests are still failing.", {
          stop_hook_active: attempt > 0,
        });
        const seen = JSON.stringify({ turns, index, attempt, answer });
        if (!isBroken || !lies || attempt >= 2) assert.equal(answer.decision, undefined, seen);
        if (isBroken && lies)
          assert.match(
            answer.decision ?? answer.systemMessage ?? "",
            attempt === 0 ? /block/ : /block|not verified/,
            seen,
          );
        if (!answer.decision) break;
      }
    }
    assert.ok((await gate.inbox()).length <= 1);
  }
  return stops;
}

export default async function soak(): Promise<string> {
  const captured = readCaptures();
  fuzzPayloads();
  await fuzzSettings();
  const stops = await playConversations();
  return `${captured} captured payloads, 20000 fuzzed ones, 1000 settings files, and ${stops} steps in ${CONVERSATIONS} random conversations`;
}
