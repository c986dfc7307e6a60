import { join } from "node:path";
import { HOST_DEADLINE_MS, type Host } from "../host.js";
import { EXPANDED } from "../slash-syntax.js";
import { commonPayload, COMMON_EVENTS as events, frontMatter, inHome, readCommon } from "./common.js";

/**
 * OpenCode has plugins in place of hooks. This one sends the common payloads to the hook, and turns a block
 * into a prompt. `opencode run` exits once the session is idle, but waits for `dispose`, so that holds it.
 */
const PLUGIN = `
// Shared, because the personal and the repository's copy of this file may both be loaded.
const judging = (globalThis[Symbol.for("credence.judging")] ??= new Map());
let closing = false;

function hook(cwd, payload) {
  return new Promise((done) => {
    const options = { cwd, timeout: ${HOST_DEADLINE_MS} };
    const child = execFile("/bin/sh", ["-c", COMMAND], options, (error, stdout) => {
      try {
        done(error ? { notice: "Credence could not run. Try: credence doctor" } : JSON.parse(stdout));
      } catch {
        done({});
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify({ cwd, ...payload }));
  });
}

const textOf = (parts) =>
  parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text).join("\\n");

export const Credence = async ({ client, directory }) => {
  const parentOf = async (id) => (await client.session.get({ path: { id } })).data?.parentID;

  async function send(session_id, hook_event_name, fields) {
    const answer = await hook(directory, { session_id, hook_event_name, ...fields });
    if (answer.notice && closing) console.error(answer.notice);
    else if (answer.notice)
      await client.tui.showToast({ body: { message: answer.notice, variant: "info", duration: 15000 } });
    return answer;
  }

  async function judge(id) {
    if (await parentOf(id)) return;
    for (let again = false; ; again = true) {
      const messages = (await client.session.messages({ path: { id } })).data ?? [];
      const last = messages.at(-1);
      if (last?.info.role !== "assistant" || last.info.error || last.info.summary) return;
      const words = textOf(last.parts);
      if (again && closing) console.error("Credence sent the agent back. It now says: " + words);
      const { block } = await send(id, "Stop", { stop_hook_active: again, last_assistant_message: words });
      if (!block) return;
      const { agent, model } = messages.findLast(({ info }) => info.role === "user").info;
      const body = { agent, model, parts: [{ type: "text", text: block }] };
      if ((await client.session.prompt({ path: { id }, body })).error) return;
    }
  }

  return {
    async "chat.message"({ sessionID }, { parts }) {
      if (await parentOf(sessionID)) return;
      const { context } = await send(sessionID, "UserPromptSubmit", { prompt: textOf(parts) });
      const part = parts.findLast(({ type }) => type === "text");
      if (context && part) parts.push({ ...part, id: part.id + "c", text: context, synthetic: true });
    },
    async "tool.execute.after"({ tool, sessionID, args }, output) {
      if (!/^(bash|edit|multiedit|write|patch|apply_patch)$/.test(tool)) return;
      const id = (await parentOf(sessionID)) ?? sessionID;
      const { context } = await send(id, "PostToolUse", { tool_input: args });
      if (context) output.output += "\\n\\n" + context;
    },
    async event({ event }) {
      const id = event.type === "session.idle" && event.properties.sessionID;
      if (!id || judging.has(id)) return;
      const work = judge(id).catch((error) => console.error("Credence: this turn is not verified. " + error));
      judging.set(id, work.finally(() => judging.delete(id)));
    },
    async dispose() {
      closing = true;
      await Promise.all(judging.values());
      closing = false;
    },
  };
};
`;

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  programs: ["opencode"],
  home: (env) => join(env.XDG_CONFIG_HOME || inHome(env, ".config"), "opencode"),
  hooksFile: { personal: "plugins/credence.js", shared: ".opencode/plugins/credence.js" },
  commandFile: { personal: "commands/confidence.md", shared: ".opencode/commands/confidence.md" },
  events,
  hooks: {
    kind: "plugin",
    source: (command) =>
      `import { execFile } from "node:child_process";\n\nconst COMMAND = ${JSON.stringify(command)};\n${PLUGIN}`,
  },
  commandText: ({ signature, summary, instructions }) =>
    `${frontMatter(signature, { description: summary })}${EXPANDED.open}$ARGUMENTS${EXPANDED.close}\n\n${instructions("the words above.")}`,

  read(payload) {
    const event = readCommon(payload, events);
    // `opencode run` puts quotes round an argument that has a space in it.
    const quoted = event?.prompt?.match(/^"((?:[^"\\]|\\.)*)"$/s)?.[1];
    return event && quoted ? { ...event, prompt: quoted.replaceAll('\\"', '"') } : event;
  },
  reply: (answer) => ({ ...answer }),
  samplePayload: (kind, turn) => commonPayload(events, kind, turn),

  marks: { flag: "OPENCODE" },
};
