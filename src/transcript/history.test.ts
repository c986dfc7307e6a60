import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { calls, chained, edits, jsonLines, runs, says, user } from "../../test/assess/session.js";
import { needs } from "../../test/support/needs.js";
import { tempFolder, writeFiles } from "../../test/support/project.js";
import type { Transcript } from "./events.js";
import { parseTranscript, readTranscript } from "./read.js";

const outline = ({ events }: Transcript) =>
  events.map((event) =>
    event.kind === "command"
      ? `${event.command} ${event.status}`
      : "status" in event
        ? event.kind
        : event.text,
  );
const read = (...rows: (object | object[])[]) => parseTranscript(jsonLines(...rows));
const item = (payload: object) => ({ type: "response_item", payload });
const event = (payload: object) => ({ type: "event_msg", payload });

it("keeps the branch that the user kept, with its parallel calls", async () => {
  const start = chained(null, user("A"), says("a"));
  const left = chained(start, user("B"), runs("npm test"), user("C"), says("c"));
  const [one, two] = [runs("ls"), runs("pwd")];
  const kept = chained(start, user("D"), one.slice(0, 1), two, says("d"));
  const beside = chained(kept.slice(0, 2), one.slice(1));
  const transcript = await read(start, left, kept.slice(0, 3), beside, kept.slice(3));
  expect(outline(transcript)).toEqual(["A", "a", "D", "ls ok", "pwd ok", "d"]);
  expect(transcript.events.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(outline(await read(start, left, kept, chained(left, user("E"))))).toEqual([
    "A",
    "a",
    "B",
    "npm test ok",
    "C",
    "c",
    "E",
  ]);
});

it("keeps what came before a compaction", async () => {
  const boundary = [{ type: "system", subtype: "compact_boundary", uuid: "cut" }];
  expect(outline(await read(chained(null, user("A")), chained(null, boundary, user("B"))))).toHaveLength(3);
});

it("takes back turns in Codex and Gemini CLI", async () => {
  const typed = (message: string) => event({ type: "user_message", message });
  const back = event({ type: "thread_rolled_back", num_turns: 1 });
  expect(outline(await read(typed("A"), typed("B"), back, typed("C")))).toEqual(["A", "C"]);
  const said = (id: string) => ({ id, type: "user", content: id });
  const header = { projectHash: "p", sessionId: "s" };
  expect(outline(await read(header, said("A"), said("B"), { $rewindTo: "B" }, said("C")))).toEqual([
    "A",
    "C",
  ]);
});

const ENDED = `<task-notification>\n<task-id>b1</task-id>\n<status>failed</status>\n<summary>Background command "x" failed with exit code 1</summary>\n</task-notification>`;

it.each<[string, object[], string]>([
  ["no word", [], "unknown"],
  ["a notice", user(ENDED), "failed"],
  [
    "a notice in the middle of a turn",
    [{ type: "attachment", attachment: { type: "queued_command", prompt: ENDED } }],
    "failed",
  ],
  [
    "a streamed notice",
    [{ type: "system", subtype: "task_notification", task_id: "b1", status: "completed" }],
    "ok",
  ],
  [
    "a poll",
    calls("TaskOutput", { task_id: "b1" }, "<status>completed</status>\n<exit_code>0</exit_code>"),
    "ok",
  ],
  ["an early poll", calls("BashOutput", { bash_id: "b1" }, "<status>running</status>"), "unknown"],
])("follows a background job through %s", async (_name, later, status) => {
  const transcript = await read(runs("npm test", "Command running in background with ID: b1"), later);
  expect(outline(transcript)[0]).toBe(`npm test ${status}`);
});

it("reads long output from the host's side file, and from no other file", async () => {
  const folder = tempFolder();
  const saved = (path: string) =>
    runs("npm test", `<persisted-output>\nOutput too large (59KB). Full output saved to: ${path}\n\nok`);
  writeFiles(folder, {
    "s/tool-results/b1.txt": `${"ok\n".repeat(200_000)}the end`,
    "secret.txt": "secret",
    "s.jsonl": jsonLines(saved("/moved/s/tool-results/b1.txt"), saved(join(folder, "secret.txt"))),
  });
  const [whole, cut] = (await readTranscript(join(folder, "s.jsonl"))).events;
  expect(whole).toMatchObject({ output: expect.stringMatching(/the end$/) });
  expect(whole).not.toHaveProperty("cutOff");
  expect(cut).toMatchObject({ cutOff: true, output: expect.stringMatching(/ok$/) });
});

it("reads slash commands, the user's own commands, time-outs and subagents' progress", async () => {
  const progress = edits("a.ts").map((message) => ({
    type: "progress",
    data: { type: "agent_progress", message },
  }));
  const transcript = await read(
    user(
      "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>it</command-args>",
    ),
    progress,
    runs("npm test", "Command timed out after 2m", 143),
    user("<bash-input>make</bash-input>"),
  );
  expect(outline(transcript)).toEqual(["/fix it", "edit", "npm test unknown", "make unknown"]);
  expect(transcript.events[1]?.subagent).toBe(true);
});

it("sees the calls inside a code-mode script, once", async () => {
  const input = `await tools.apply_patch("*** Begin Patch\\n*** Update File: a.js\\n");\ntext(await tools.exec_command({ cmd: 'npm test' }))`;
  const call = item({ type: "custom_tool_call", name: "exec", call_id: "c", input });
  const output = (call_id: string, ...texts: string[]) =>
    item({ type: "custom_tool_call_output", call_id, output: texts.map((text) => ({ text })) });
  const ended = ["Script completed\nWall time 1 seconds\nOutput:\n", '{"exit_code":1,"output":"no"}'];
  expect(outline(await read(call, output("c", ...ended)))).toEqual(["tool", "edit", "npm test failed"]);
  const wait = item({ type: "function_call", name: "wait", call_id: "w", arguments: "{}" });
  expect(
    outline(await read(call, output("c", "Script running with cell ID 1"), wait, output("w", ...ended))),
  ).toContain("npm test failed");
  const recorded = event({ type: "exec_command_end", call_id: "e", command: "npm test", exit_code: 1 });
  expect(outline(await read(call, recorded, output("c", ...ended)))).toEqual(["tool", "npm test failed"]);
});

it("reads Zstandard, and says so when it is damaged", async (context) => {
  needs(context, "zstd");
  const path = join(tempFolder(), "s.jsonl.zst");
  writeFileSync(path, execFileSync("zstd", ["-c"], { input: jsonLines(user("A"), says("a")) }));
  expect(outline(await readTranscript(path))).toEqual(["A", "a"]);
  writeFileSync(path, readFileSync(path).subarray(0, 40));
  await expect(readTranscript(path)).rejects.toThrow(/s\.jsonl\.zst/);
});
