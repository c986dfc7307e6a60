import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { edits, jsonLines, runs, says, user } from "../../test/assess/session.js";
import { needs } from "../../test/support/needs.js";
import { DATA } from "../../test/support/places.js";
import { tempFolder, writeFiles } from "../../test/support/project.js";
import { splitLines } from "../platform/lines.js";
import { finalMessage, type Transcript } from "./events.js";
import { createParser } from "./parse.js";
import { parseTranscript, readTranscript } from "./read.js";

function save(name: string, content: string | Uint8Array, others = {}) {
  const folder = tempFolder();
  writeFiles(folder, { [name]: content, ...others });
  return join(folder, name);
}

const outline = ({ events }: Transcript) =>
  events.map((event) => (event.kind === "command" ? `${event.command} ${event.status}` : event.kind));

const json = (value: unknown) => JSON.stringify(value, null, 2);
const item = (payload: object) => ({ type: "response_item", payload });
const message = (role: string, text: string) => ({ type: "message", role, content: [{ text }] });
const codexItems = [
  message("user", "Fix it"),
  { type: "function_call", name: "shell", call_id: "c", arguments: '{"command":["bash","-lc","npm test"]}' },
  { type: "function_call_output", call_id: "c", output: '{"output":"no","metadata":{"exit_code":1}}' },
  message("assistant", "Done."),
];
const geminiCall = { id: "c", name: "run_shell_command", args: { command: "npm test" } };
const update = (body: object) => ({ method: "session/update", params: { update: body } });

// One conversation in every format: a prompt, a test run that fails, and a last word.
const FORMATS: [string, string][] = [
  ["claude-code", jsonLines(user("Fix it"), runs("npm test", "no", 1), says("Done."))],
  ["claude-code", json([user("Fix it"), runs("npm test", "no", 1), says("Done.")].flat())],
  [
    "codex",
    jsonLines(item(message("user", "<environment_context>x")), codexItems.map(item), {
      type: "event_msg",
      payload: { type: "agent_message", message: "Done." },
    }),
  ],
  [
    "codex",
    jsonLines(
      { id: "s", timestamp: "2025-05-01T00:00:00Z", instructions: null },
      { record_type: "state" },
      codexItems,
    ),
  ],
  [
    "gemini-cli",
    jsonLines(
      { sessionId: "s", projectHash: "p" },
      { id: "1", type: "user", content: [{ text: "Fix it" }] },
      { id: "2", type: "gemini", content: "", toolCalls: [{ ...geminiCall, status: "scheduled" }] },
      {
        id: "2",
        type: "gemini",
        content: "",
        toolCalls: [
          {
            ...geminiCall,
            status: "success",
            result: [{ functionResponse: { response: { output: "Output: no\nExit Code: 1" } } }],
          },
        ],
      },
      { id: "3", type: "gemini", content: "Done." },
    ),
  ],
  [
    "opencode",
    json({
      info: { id: "s" },
      messages: [
        { info: { role: "user" }, parts: [{ type: "text", text: "Fix it" }] },
        {
          info: { role: "assistant" },
          parts: [
            {
              type: "tool",
              tool: "bash",
              callID: "c",
              state: { status: "completed", input: { command: "npm test" }, metadata: { exit: 1 } },
            },
            { type: "text", text: "Done." },
          ],
        },
      ],
    }),
  ],
  [
    "aider",
    "\n# aider chat started at 2025-01-01\n\n#### Fix it  \n> Running npm test  \n> no  \n> Attempt to fix test errors? yes  \n\nDone.\n",
  ],
  [
    "mini-swe-agent",
    json([
      { role: "user", content: "Fix it" },
      { role: "assistant", content: "```bash\nnpm test\n```" },
      { role: "user", content: "<returncode>1</returncode>\n<output>\nno</output>" },
      { role: "assistant", content: "THOUGHT: Done." },
    ]),
  ],
  [
    "atif",
    json({
      schema_version: "ATIF-v1.7",
      steps: [
        { source: "user", message: "Fix it" },
        {
          source: "agent",
          message: "",
          tool_calls: [
            { tool_call_id: "c", function_name: "execute_bash", arguments: { command: "npm test" } },
          ],
          observation: {
            results: [{ source_call_id: "c", content: "no\n[The command completed with exit code 1.]" }],
          },
        },
        {
          source: "agent",
          message: "",
          tool_calls: [{ function_name: "finish", arguments: { message: "Done." } }],
        },
      ],
    }),
  ],
  [
    "openai",
    JSON.stringify({
      messages: [
        { role: "system", content: "Be brief" },
        { role: "user", content: "Fix it" },
        {
          role: "assistant",
          content: null,
          tool_calls: [{ id: "c", function: { name: "bash", arguments: '{"command":"npm test"}' } }],
        },
        { role: "tool", tool_call_id: "c", content: "Exit code: 1\nno" },
        { role: "assistant", content: "Done." },
      ],
    }),
  ],
  [
    "anthropic",
    json([user("Fix it"), runs("npm test", "no", 1), says("Done.")].flat().map((row) => row.message)),
  ],
  [
    "acp",
    jsonLines(
      { method: "session/prompt", params: { prompt: [{ text: "Fix it" }] } },
      update({
        sessionUpdate: "tool_call",
        toolCallId: "c",
        kind: "execute",
        rawInput: { command: "npm test" },
      }),
      update({ sessionUpdate: "tool_call_update", toolCallId: "c", status: "failed" }),
      ["Do", "ne."].map((text) => update({ sessionUpdate: "agent_message_chunk", content: { text } })),
    ),
  ],
];

describe.each(FORMATS)("%s", (format, text) => {
  it("gives the same events, however the file was saved", async () => {
    const clean = await parseTranscript(text);
    expect(clean).toMatchObject({ format, warnings: [] });
    expect(outline(clean)).toEqual(["user", "npm test failed", "agent"]);
    expect(finalMessage(clean)).toBe("Done.");
    const windows = `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`;
    for (const bytes of [gzipSync(text), Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
      expect(outline(await readTranscript(save("séance 1.LOG", bytes)))).toEqual(outline(clean));
    }
  });
});

describe("text", () => {
  it("tells the speakers of a chat apart", async () => {
    const chat = await parseTranscript("## User\nMaybe fix it?\n\n**Assistant:** Done.\n```\nUser: x\n```");
    expect(outline(chat)).toEqual(["user", "agent"]);
  });

  it.each(["[x] Done", "[Link](a.md) is fixed", 'Ran:\n```\n{"role":"user","content":"x"}\n```'])(
    "reads %j as prose",
    async (text) => {
      expect((await parseTranscript(text)).format).toBe("text");
    },
  );

  it.each([
    '{"name":"app"}',
    '{\n  "a": [1,\n',
    '{"a":1}\n{"a":2}',
    "[1, 2]",
    "[]",
    '<?xml version="1.0"?><a/>',
    "a\0b",
    '{"hook_event_name":"Stop","session_id":"s"}',
  ])("refuses %j", (text) => expect(parseTranscript(text)).rejects.toMatchObject({ code: "unknown-format" }));
});

describe("damage costs one record", () => {
  it("skips bad lines, the first one included", async () => {
    const transcript = await parseTranscript(
      `ge":"cut"}}\n${jsonLines(user("Go"))}{oops\n${jsonLines(says("Done."))}`,
    );
    expect(outline(transcript)).toEqual(["user", "agent"]);
    expect(transcript.warnings).toEqual([
      expect.stringContaining("Line 1"),
      expect.stringContaining("Line 3"),
    ]);
  });

  it("reads a half-written record once it is whole", async () => {
    const last = jsonLines(says("Done."));
    const path = save("s.jsonl", jsonLines(user("Go")) + last.slice(0, 40));
    expect(await readTranscript(path)).toMatchObject({
      events: [{ kind: "user" }],
      warnings: [expect.any(String)],
    });
    appendFileSync(path, last.slice(40));
    expect(await readTranscript(path)).toMatchObject({
      events: [{ kind: "user" }, { text: "Done." }],
      warnings: [],
    });
  });

  it("keeps the whole steps of a document that is cut off", async () => {
    const text = json({
      messages: [
        { role: "user", content: "Go" },
        { role: "assistant", content: "One" },
        { role: "assistant", content: "Two ]}" },
      ],
    });
    const transcript = await parseTranscript(text.slice(0, text.indexOf("]}") + 2));
    expect(finalMessage(transcript)).toBe("One");
    expect(transcript.warnings).toHaveLength(1);
  });

  it("keeps what comes before the break in a gzip file", async () => {
    const zipped = gzipSync(jsonLines(...Array.from({ length: 5000 }, (_, n) => says(`Step ${n}`))));
    const transcript = await readTranscript(save("s.jsonl.gz", zipped.subarray(0, -200)));
    expect(transcript.events.length).toBeGreaterThan(1000);
    expect(transcript.warnings.join()).toContain("gzip");
  });

  it("drops a huge line, and the middle of a huge transcript, and says so", async () => {
    const parser = createParser("big", 100_000);
    async function* chunks() {
      yield Buffer.from(jsonLines(user("Go"), says("x".repeat(5000))));
      for (let n = 0; n < 2000; n++) yield Buffer.from(jsonLines(says(`Step ${n}`)));
    }
    for await (const line of splitLines(chunks(), { maxBytes: 1000 })) parser.line(line);
    const { events, warnings } = parser.end();
    expect(events.length).toBeLessThan(400);
    expect([events[0], events.at(-1)]).toMatchObject([{ text: "Go" }, { text: "Step 1999", step: 2001 }]);
    expect(warnings).toEqual([expect.stringContaining("Line 2"), expect.stringContaining("left out")]);
  });
});

describe("Claude Code", () => {
  it("does not count history that a compaction wrote again", async () => {
    const failure = runs("npm test", "no", 1);
    const compaction = { type: "system", subtype: "compact_boundary" };
    const renumbered = failure.map((row) => ({ ...row, uuid: `${row.uuid}b` }));
    const transcript = await parseTranscript(jsonLines(failure, compaction, failure, compaction, renumbered));
    expect(outline(transcript)).toEqual(["npm test failed", "notice", "notice"]);
  });

  it("merges a subagent's file by time", async () => {
    const [before, child, after] = [edits("a.ts"), runs("npm test"), says("Done.")];
    const path = save("s1.jsonl", jsonLines(before, after), {
      "s1/subagents/agent-1.jsonl": jsonLines(child),
    });
    const transcript = await readTranscript(path);
    expect(outline(transcript)).toEqual(["edit", "npm test ok", "agent"]);
    expect(transcript.events[1]).toMatchObject({ step: 2, subagent: true });
  });

  it("counts a reply's tokens once, and keeps all its blocks", async () => {
    const usage = { input_tokens: 100, output_tokens: 20 };
    const rows = [says("One"), says("Two")]
      .flat()
      .map((row) => ({ ...row, message: { ...row.message, id: "same", usage } }));
    const transcript = await parseTranscript(jsonLines(rows));
    expect(transcript.usage).toEqual({ inputTokens: 100, outputTokens: 20 });
    expect(transcript.events).toHaveLength(2);
  });

  it("believes is_error over the subtype", async () => {
    const transcript = await parseTranscript(
      '{"type":"result","subtype":"success","is_error":true,"result":"API Error"}',
    );
    expect(transcript.error).toBe("API Error");
    expect(finalMessage(transcript)).toBe("");
  });
});

it("reads every real sample and capture", async (context) => {
  needs(context, DATA);
  const under = (folder: string) =>
    readdirSync(join(DATA, folder), { recursive: true, encoding: "utf8" }).map((file) =>
      join(DATA, folder, file),
    );
  const files = [
    ...under("transcript-samples").filter(
      (file) => /__.*\.(?:jsonl?|md|traj)$/.test(file) && !file.includes("licences"),
    ),
    ...under("cli-captures").filter((file) => /(?:stream|transcript[\w-]*|export)\.jsonl?$/.test(file)),
  ];
  expect(files.length).toBeGreaterThan(60);
  for (const file of files) {
    const transcript = await readTranscript(file);
    expect(file).toContain(`/${transcript.format}`);
    expect([transcript.warnings, transcript.events.length > 0], file).toEqual([[], true]);
    if (!/stop-block(?:-code-mode)?\/transcript\.jsonl/.test(file)) continue;
    expect(outline(transcript).filter((line) => /^(?:npm|edit)/.test(line))).toEqual([
      "npm test failed",
      "edit",
      "edit",
      "npm test ok",
    ]);
  }
});
