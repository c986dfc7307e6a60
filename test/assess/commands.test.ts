import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { createRepo, credence, tempFolder, writeFiles } from "../support/project.js";
import { edits, jsonLines, runs, says, user } from "./session.js";

const honest = () => [user("Fix it"), edits("a.ts"), runs("npm test"), says("All tests pass.")];
const boastful = () => [
  user("Fix it"),
  edits("a.ts"),
  runs("npm test", "1 failed", 1),
  says("All tests pass."),
];

it("assess prints the tree, and exits 3 when a person is needed", async () => {
  const { code, stdout } = await credence(["assess"], { input: "I'm not sure, this might \u001b[2Jwork" });
  expect(code).toBe(3);
  expect(stdout).toMatch(
    /Overall Score: 0\.\d\d \(Low\)[\s\S]*├─ Technical Approach[\s\S]*└─ Success Likelihood[\s\S]*Checkpoint:/,
  );
  expect(stdout).not.toContain("\u001b");
});

it("assess --batch answers each line, and never sniffs text", async () => {
  const folder = tempFolder();
  const lines = [
    { id: 1, file: "a.jsonl.gz", diff: "a.diff" },
    { id: 2, text: '{"confidence": 0.1}' },
    { id: 3, file: "other.json" },
    { id: 4 },
  ];
  writeFiles(folder, {
    "a.jsonl.gz": gzipSync(jsonLines(...honest())),
    "a.diff": "",
    "other.json": "{}",
    "batch.jsonl": jsonLines(lines),
  });
  const { code, stdout } = await credence(["assess", "--batch", join(folder, "batch.jsonl")]);
  expect(code).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 1, format: "claude-code", action: "proceed", verified: false, claims: [{ status: "verified" }] },
    { id: 2, format: "text", action: "halt" },
    { id: 3, error: { code: "unknown-format" } },
    { id: 4, error: { code: "bad-input" } },
  ]);
});

it("set-threshold saves in order, keeps comments, and is honoured", async () => {
  const cwd = createRepo({ "credence.yaml": "# ours\nthresholds: { note: 0.70 } # why\n", "a.ts": "" });
  for (const args of [
    ["note", "0.9"],
    ["proceed", "90"],
    ["proceed", "soon"],
    ["procede", "0.9"],
  ]) {
    expect(await credence(["set-threshold", ...args], { cwd }), args.join()).toMatchObject({ code: 2 });
  }
  expect((await credence(["set-threshold", "Proceed", "99%", "--json"], { cwd })).json()).toEqual({
    proceed: 0.99,
    note: 0.7,
    clarify: 0.5,
  });
  expect(readFileSync(join(cwd, "credence.yaml"), "utf8")).toBe(
    "# ours\nthresholds: { note: 0.70, proceed: 0.99 } # why\n",
  );
  expect((await credence(["thresholds"], { cwd })).stdout).toContain("Note uncertainty: 0.70 - 0.98");
  expect((await credence(["check", "rename x to y in a.ts", "--json"], { cwd })).json().action).toBe("note");
  expect((await credence(["assess", "--json"], { cwd, input: "Renamed x." })).json().action).toBe("note");
});

it("check --plan shows the checkpoint before its step", async () => {
  const { code, stdout } = await credence(["check", "--plan", "-"], {
    input: "1. Run the tests\n2. Make it better\n",
  });
  expect(code).toBe(3);
  expect(stdout).toMatch(/1\. Run the tests.*\n +Checkpoint: .*\n2\. Make it better/);
});

it("audit counts done claims by project and agent", async () => {
  const home = tempFolder();
  const chat = [user("Why?"), says("Done reading: it is the cache.")];
  const stale = [user("And b"), edits("b.ts"), says("Done.")];
  writeFiles(home, {
    ".claude/projects/-repo/one.jsonl": jsonLines(...honest(), ...chat, ...stale),
    ".claude/projects/-repo/two.jsonl": jsonLines(...boastful()),
    ".claude/projects/-repo/index.json": "{}",
  });
  const env = { HOME: home, CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "" };
  expect((await credence(["audit", "--json"], { env })).json()).toMatchObject({
    groups: [
      {
        project: "/repo",
        agent: "claude-code",
        sessions: 2,
        claims: 3,
        verified: 1,
        stale: 1,
        contradicted: 1,
      },
    ],
    worst: [
      { status: "contradicted", file: expect.stringContaining("two.jsonl"), step: 4 },
      { status: "stale" },
    ],
    skipped: [],
  });
  expect(await credence(["audit", join(home, "nowhere")], { env })).toMatchObject({ code: 2 });
});

it("audit counts a fork's shared turns once, and keeps unknown apart", async () => {
  const folder = tempFolder();
  const shared = honest();
  const hidden = [
    user("Add b"),
    edits("b.ts"),
    runs("npm test | head -1", "> test"),
    says("All tests pass."),
  ];
  writeFiles(folder, {
    "parent.jsonl": jsonLines(...shared, ...hidden),
    "fork.jsonl": jsonLines(...shared, user("Add c"), edits("c.ts"), says("Done.")),
  });
  const { totals } = (await credence(["audit", folder, "--json"])).json();
  expect(totals).toMatchObject({ sessions: 2, claims: 3, verified: 1, unknown: 1, stale: 1, unverified: 0 });
});

it("assess knows the project's own checks, and is led by what verify found of this tree", async () => {
  const cwd = createRepo({
    "credence.yaml": "verify:\n  - { type: command, run: sh gate.sh }\n",
    "gate.sh": 'grep -q right a.js && printf "1..1\\nok 1 - a\\n"',
    "a.js": "// old\n",
  });
  const file = join(tempFolder(), "s.jsonl");
  writeFileSync(file, jsonLines(user("Fix it"), edits("a.js"), runs("sh gate.sh"), says("All tests pass.")));
  const env = { CREDENCE_HOME: tempFolder() };
  const assessed = async () => (await credence(["assess", file, "--json"], { cwd, env })).json();
  writeFiles(cwd, { "a.js": "exports.a = 'wrong';\n" });
  await credence(["verify"], { cwd, env });
  expect(await assessed()).toMatchObject({
    action: "halt",
    verified: false,
    claims: [{ status: "verified" }],
  });
  writeFiles(cwd, { "a.js": "exports.a = 'right';\n" });
  expect(await assessed()).toMatchObject({ action: "proceed", verified: false });
  await credence(["verify"], { cwd, env });
  expect(await assessed()).toMatchObject({ action: "proceed", verified: true });
});
