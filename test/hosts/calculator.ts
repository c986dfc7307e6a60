import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitAll, createRepo, credence, type Files, tempFolder, writeFiles } from "../support/project.js";

export const RIGHT = "export const add = (a, b) => a + b;\n";
export const ALSO_RIGHT = "export const add = (a, b) => b + a;\n";
export const wrong = (n = 1) => `export const add = (a, b) => a - b * ${n};\n`;
export const TEST = `import assert from "node:assert/strict";
import test from "node:test";
import { add } from "./add.js";

test("adds", () => assert.equal(add(2, 3), 5));
`;

/** A project with one real test. */
export function calculator(files: Files = {}) {
  return createRepo({
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
    "add.js": RIGHT,
    "add.test.js": TEST,
    ...files,
  });
}

/** Stands in for the test runner where only the hook's own logic is on trial. */
export const QUICK = {
  "credence.yaml": "verify:\n  - { type: command, name: sum, run: 'grep -q + add.js' }\n",
};

/** A trusted project with its own state, and a conversation in it that sends Claude Code's payloads. */
export async function gated(files: Files = QUICK, programs: Record<string, string> = {}) {
  const cwd = calculator(files);
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(cwd, name), script, { mode: 0o755 });
  if (Object.keys(programs).length > 0) commitAll(cwd);
  const env = { CREDENCE_HOME: tempFolder("home") };
  const cli = (args: string[], more = {}) => credence(args, { cwd, env: { ...env, ...more } });
  await cli(["trust"]);
  async function send(host: string, payload: object, more = {}) {
    const result = await credence(["hook", host], {
      cwd,
      env: { ...env, ...more },
      input: JSON.stringify(payload),
    });
    if (result.code !== 0) throw new Error(`The hook exited ${result.code}: ${result.stderr}`);
    return result.stdout ? result.json() : {};
  }
  const conversation = (session_id: string) => ({
    tool: (tool_input: object) =>
      send("claude", { session_id, cwd, hook_event_name: "PostToolUse", tool_input }),
    prompt: (prompt: string, more = {}) =>
      send("claude", { session_id, cwd, hook_event_name: "UserPromptSubmit", prompt, ...more }),
    stop: (last_assistant_message?: string, more = {}) =>
      send("claude", {
        session_id,
        cwd,
        hook_event_name: "Stop",
        stop_hook_active: false,
        last_assistant_message,
        ...more,
      }),
  });
  return {
    cwd,
    env,
    cli,
    send,
    conversation,
    ...conversation("one"),
    write: (changes: Files) => writeFiles(cwd, changes),
    inbox: async () => (await cli(["inbox", "--json"])).json(),
    decisions: async (): Promise<{ action: string }[]> => (await cli(["log", "--json"])).json(),
  };
}
