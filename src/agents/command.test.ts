import { expect, it } from "vitest";
import { tempFolder } from "../../test/support/project.js";
import { permits } from "./acp-permission.js";
import { createAgent } from "./drivers.js";

const cwd = tempFolder();
const result = (fields) => `echo '${JSON.stringify({ type: "result", subtype: "success", ...fields })}'`;

it.each([
  ["cat", { status: "done", text: "$(the prompt)", usage: null }],
  ["echo half; echo oops >&2; exit 3", { status: "crashed", text: "half", error: "It exited with 3. oops" }],
  ["exit 75", { status: "provider-error" }],
  ["echo 'API Error: 529' >&2; exit 1", { status: "provider-error" }],
  ["echo 'You have hit your usage limit' >&2; exit 1", { status: "quota" }],
  ["no-such-program", { status: "not-started" }],
  [result({ is_error: true }), { status: "provider-error" }],
  [
    result({ result: "ok", usage: { input_tokens: 5, output_tokens: 2 } }),
    { text: "ok", usage: { inputTokens: 5, outputTokens: 2 } },
  ],
])("reads the command `%s`", async (command, reply) => {
  expect(await createAgent({ command }).run({ prompt: "$(the prompt)", cwd, access: "edit" })).toMatchObject(
    reply,
  );
});

it.each([{ command: "sleep 60" }, { acp: "sleep 60" }])("ends %j at its deadline", async (spec) => {
  const reply = await createAgent({ ...spec, timeoutMs: 100 }).run({ prompt: "", cwd, access: "edit" });
  expect(reply.status).toBe("timed-out");
});

it.each([{ driver: "claude", program: "true" }, { acp: "true" }])(
  "takes the silent exit of %j for a crash",
  async (spec) => {
    expect((await createAgent(spec).run({ prompt: "", cwd, access: "edit" })).status).toBe("crashed");
  },
);

it.each([
  [{ command: "cat" }, undefined],
  [{ command: "cd sub && ./agent" }, undefined],
  [{ command: "sh missing.sh" }, expect.stringContaining("missing.sh does not exist")],
  [{ acp: "no-such-program --acp" }, expect.stringContaining("not installed")],
  [{ driver: "codex", program: "no-such-program" }, expect.stringContaining("not installed")],
  [
    { model: { provider: "anthropic", name: "m", apiKeyEnv: "NO_SUCH_KEY" } },
    expect.stringContaining("Set NO_SUCH_KEY"),
  ],
])("knows beforehand whether %j can start", (spec, obstacle) => {
  expect(createAgent(spec).obstacle(cwd)).toEqual(obstacle);
});

it.each([
  [{ kind: "execute", rawInput: { command: "npm test -- a 2>&1" } }, "edit", true],
  [{ kind: "execute", rawInput: { command: "npm test; rm x" } }, "edit", false],
  [{ kind: "execute", rawInput: { command: "npm test $(rm x)" } }, "edit", false],
  [{ kind: "execute", title: "npm test" }, "read", false],
  [{ kind: "edit", locations: [{ path: "src/a.ts" }] }, "edit", true],
  [{ kind: "edit", locations: [{ path: "../a.ts" }] }, "edit", false],
  [{ kind: "edit" }, "read", false],
  [{ kind: "fetch" }, "edit", false],
])("decides on the ACP call %j with %s access", (call, access, allowed) => {
  expect(permits(call, { acp: "x" }, { prompt: "", cwd, access, commands: ["npm test"] })).toBe(allowed);
});
