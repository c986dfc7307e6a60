import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { commitAll, createRepo, credence, git, tempFolder, writeFiles } from "../support/project.js";
import { CALC, calc, config } from "./support.js";

const PASSES = config([{ type: "command", run: "true" }]);

it("leads with the decision, exits by it, and keeps it in the log", async () => {
  const cwd = createRepo(CALC);
  writeFiles(cwd, calc({ add: "a - b" }));
  const broken = await credence(["verify", "--format", "sarif=../out.sarif"], { cwd: join(cwd, "test") });
  expect(broken.code).toBe(1);
  expect(broken.stdout).toMatch(/^RETRY {2}The test "add sums" fails/);
  expect(JSON.parse(readFileSync(join(cwd, "out.sarif"), "utf8")).runs[0].results).toHaveLength(1);

  writeFiles(cwd, { ...calc({ add: "b + a" }), "out.sarif": null });
  const fixed = await credence(["verify", "--json", "--task", "Swap the operands"], { cwd });
  expect(fixed.code).toBe(0);
  expect(fixed.json()).toMatchObject({
    action: "accept",
    note: null,
    score: 1,
    tier: "oracle",
    findings: [],
    feedback: "",
  });

  const log = (await credence(["log", "--json"], { cwd })).json();
  expect(log).toMatchObject([{ action: "accept", task: "Swap the operands" }, { action: "retry" }]);
  expect((await credence(["log", log[1].id], { cwd })).stdout).toContain("test/calc.test.js:5");
});

it("asks a person, with exit code 3, when nothing settles the work", async () => {
  const cwd = createRepo({ "a.js": "1;" });
  writeFiles(cwd, { "a.js": "2;" });
  expect(await credence(["verify"], { cwd })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("credence inbox approve"),
  });
});

it("holds a transcript's claim against the checks", async () => {
  const cwd = createRepo({ ...CALC, ...calc({ half: "a / 4" }) });
  const transcript = join(tempFolder(), "reply.txt");
  writeFiles("/", { [transcript]: "I swapped the operands. All tests pass." });
  writeFiles(cwd, calc({ add: "b + a", half: "a / 4" }));
  const { code, json } = await credence(["verify", "--json", "--transcript", transcript], { cwd });
  expect(code).toBe(1);
  expect(json().reason).toContain('The agent said "All tests pass."');
});

function emptyRepo() {
  const cwd = tempFolder();
  git(cwd, "init", "-q");
  return cwd;
}

it.each([
  ["no repository", () => tempFolder(), [], "not-a-repository", /git init/],
  ["no commits", emptyRepo, [], "no-commits", /no commits yet/],
  ["an unknown base", () => createRepo({}), ["--base", "mian"], "unknown-base", /"mian"/],
  [
    "a misspelt key",
    () => createRepo({ "credence.yaml": "\nverfy: []" }),
    [],
    "bad-config",
    /credence.yaml:2.*"verify"/,
  ],
  [
    "a misspelt type",
    () => createRepo({ "credence.yaml": "verify:\n  - type: comand" }),
    [],
    "bad-config",
    /:2.*"command"/,
  ],
  [
    "thresholds out of order",
    () => createRepo({ "credence.yaml": "confidence: { accept: 0.5, retryBelow: 0.9 }" }),
    [],
    "bad-config",
    /:1.*in order/,
  ],
  [
    "a missing transcript",
    () => createRepo({}),
    ["--transcript", "nowhere.jsonl"],
    "file-not-found",
    /nowhere/,
  ],
])("explains %s and exits with 2", async (_, folder, args, code, message) => {
  const result = await credence(["verify", "--json", ...args], { cwd: folder() });
  expect(result.code).toBe(2);
  expect(result.json()).toEqual({ error: { code, message: expect.stringMatching(message) } });
});

it("takes binary, huge, renamed and non-ASCII files in a linked worktree, against a named base", async () => {
  const text = "exports.a = 1;\n".repeat(20);
  const main = createRepo({ ...PASSES, "old name.js": text });
  const cwd = join(tempFolder(), "côté b");
  git(main, "worktree", "add", "-q", "-b", "side", cwd);
  writeFiles(cwd, { "old name.js": null, "größe/新しい.js": text, "logo.png": Buffer.from([137, 0, 1, 2]) });
  commitAll(cwd);
  writeFiles(cwd, { "huge.js": "x = 1;\n".repeat(600_000), 'a"b\n.js': "" });
  symlinkSync("nowhere", join(cwd, "link"));
  const verdict = (
    await credence(["verify", "--json", "--base", "main"], { cwd: join(cwd, "größe") })
  ).json();
  expect(verdict).toMatchObject({
    action: "accept",
    files: ['a"b\n.js', "größe/新しい.js", "huge.js", "link", "logo.png"],
  });
  expect((await credence(["log", "--json"], { cwd: main })).json()).toHaveLength(1);
});
