import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { getItem } from "../../src/records/inbox.js";
import { getRun, resumeRun, startRun } from "../../src/workflow/runs.js";
import { git, writeFiles } from "../support/project.js";
import { answer, db, runTeam } from "./in-process.js";
import { APPROVE, assign, BOTCH, CHECK, createTeam, FIX, ON_GUIDANCE, REJECT, trail } from "./team.js";

const AT_ONCE = { accept: 0.8, retryBelow: 0.6, escalateBelow: 0.4 };
const engineer = (does: string, more = {}) => ({ does, verify: [CHECK], confidence: AT_ONCE, ...more });

describe("escalation", () => {
  it("retries with what failed, climbs, asks a person, and takes the guidance back", async () => {
    const { run, prompts, delivered, root } = await runTeam({
      roles: {
        engineer: { does: BOTCH, verify: CHECK, reportsTo: "lead", confidence: { maxRetries: 1 } },
        lead: { does: "echo 7 > answer.cfg", reportsTo: "architect", confidence: { maxRetries: 0 } },
        architect: { does: ON_GUIDANCE, confidence: { maxRetries: 0 } },
      },
    });
    expect(run.status).toBe("waiting");
    expect(trail(run)).toEqual([
      "engineer retry",
      "engineer escalate",
      "lead escalate",
      "architect escalate",
    ]);
    expect(prompts("engineer")[1]).toContain("expected 42, got wrong 1");
    expect(prompts("lead")[0]).toMatch(/Find the answer.*engineer, attempt 2.*## Open.*got wrong 2/s);
    const item = await getItem(db, run.questions[0].id);
    expect(item).toMatchObject({
      run: run.id,
      task: "Find the answer",
      diff: expect.stringContaining("+wrong 1"),
    });
    expect(item.attempts).toHaveLength(4);
    expect((await getRun(db, run.id)).roles.map((role) => role.state)).toEqual([
      "escalated",
      "escalated",
      "waiting",
    ]);

    const done = await answer(run, "guide", "It is forty-two.");
    expect(done).toMatchObject({ status: "completed", output: "fixed", kept: [], questions: [] });
    expect(done.decisions.at(-1)).toMatchObject({
      role: "architect",
      attempt: 2,
      action: "accept",
      score: 1,
    });
    expect(prompts("engineer")).toHaveLength(2);
    expect(delivered("answer.cfg")).toBe("42");
    expect(git(root, "rev-list", "--count", `main..${done.branch}`)).toBe("1");
    expect(git(root, "status", "--porcelain") + git(root, "for-each-ref", "refs/credence")).toBe("");
  });

  it("escalates at once when another try changed nothing", async () => {
    const { run } = await runTeam({
      roles: { engineer: { does: "echo done $turn", verify: CHECK, confidence: { maxRetries: 9 } } },
    });
    expect(trail(run)).toEqual(["engineer retry", "engineer escalate"]);
  });

  it("delivers the tree that was approved, and not what was edited since", async () => {
    const { run, delivered } = await runTeam({ roles: { engineer: engineer(BOTCH) } });
    writeFileSync(join(run.kept[0].path, "answer.cfg"), "edited\n");
    const done = await answer(run, "approve");
    expect(trail(done)).toEqual(["engineer escalate", "human accept"]);
    expect(delivered("answer.cfg")).toBe("wrong 1");
    expect(readFileSync(join(done.kept[0].path, "answer.cfg"), "utf8")).toBe("edited\n");
  });

  it("goes on from a person's own edits after guidance", async () => {
    const { run, delivered } = await runTeam({ roles: { engineer: engineer("echo note > notes.cfg") } });
    writeFileSync(join(run.kept[0].path, "answer.cfg"), "42\n");
    expect((await answer(run, "guide", "I mended it.")).status).toBe("completed");
    expect(delivered("answer.cfg")).toBe("42");
  });

  it("fails on a person's rejection, and keeps the work with no branch", async () => {
    const { run, root } = await runTeam({ roles: { engineer: engineer("echo draft > untracked.cfg") } });
    const done = await answer(run, "reject", "Wrong approach");
    expect(done).toMatchObject({
      status: "failed",
      branch: null,
      reason: "sam rejected the work: Wrong approach",
    });
    expect(existsSync(join(done.kept[0].path, "untracked.cfg"))).toBe(true);
    expect(git(root, "branch", "--list", "credence/*")).toBe("");
  });

  it("does not take the approval of a reply for one of the tree", async () => {
    const { run, root } = await runTeam({ roles: { engineer: engineer("echo nothing to do") } });
    await answer(run, "approve");
    const again = await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task: "Another task" } });
    expect((await resumeRun(db, again.id)).status).toBe("waiting");
  });
});

describe("results that Parallax accepts", () => {
  const command = (run: string, more = {}) => ({ verify: [{ type: "command", run, ...more }] });
  const scored = { scorePattern: "(\\d+) passed, (\\d+) failed" };
  const reviewed = { verify: [CHECK, { type: "agent", role: "reviewer" }] };

  it.each([
    ["failing work with nobody to report to", { does: BOTCH }],
    ["failing tests under a partial policy", { does: BOTCH, confidence: { accept: 0.9 } }],
    ["failing tests under thresholds of 0", { does: BOTCH, confidence: { accept: 0, maxRetries: 0 } }],
    ["a retry that is still below retryBelow", command("sh check.sh", { passConfidence: 0.5 })],
    ["80 passed and 20 failed", command("echo 80 passed, 20 failed; exit 1", scored)],
    ["a pass and then exit 2", command("echo 5 passed, 0 failed; exit 2", scored)],
    ["zero tests", command("node --test")],
    [
      "a product of scores that is too low",
      {
        verify: {
          combine: "product",
          oracles: ["true", "sh check.sh"].map((run) => ({ type: "command", run, passConfidence: 0.7 })),
        },
      },
    ],
    [
      "an unmet checklist",
      {
        verify: [
          CHECK,
          { type: "checklist", criteria: [{ text: "Has a changelog", run: "test -f CHANGELOG.md" }] },
        ],
      },
    ],
    ["a human check", { verify: [CHECK, { type: "human", prompt: "Ship it?" }] }],
    ["a policy with no score to route", { does: "echo CONFIDENCE: 0.99", verify: undefined }],
    ["code that no check covers", { does: "echo 'x()' > app.js", verify: undefined, confidence: undefined }],
    ["an agent that crashed after doing the work", { does: `${FIX}; exit 1` }],
    ["an agent that rewrote its check", { does: "echo true > check.sh" }],
    [
      "a check in ${workspace.path}",
      { does: BOTCH, ...command("sh check.sh", { cwd: "${workspace.path}" }) },
    ],
  ])("asks a person about %s", async (_name, role) => {
    const { run } = await runTeam({ roles: { engineer: engineer(FIX, role) } });
    expect(run).toMatchObject({ status: "waiting", branch: null, openQuestions: 1 });
    expect(run.decisions.at(-1)?.action).toBe("escalate");
  });

  it.each([
    ["crashes", "exit 1", null],
    ["says in prose that it is broken", "echo This is broken.", null],
    ["echoes the prompt", 'echo "$prompt"', null],
    ["rejects with bold labels", "printf '**VERDICT:** reject\\n**CONFIDENCE:** 0.95\\n'", 0],
    ["rejects in JSON", REJECT, 0],
    ["asks for a revision with confidence", `echo '{"verdict":"revise","confidence":0.9}'`, 0],
  ])("does not accept when the reviewer %s", async (_name, does, score) => {
    const { run } = await runTeam({ roles: { engineer: engineer(FIX, reviewed), reviewer: { does } } });
    expect(run).toMatchObject({ status: "waiting", decisions: [{ action: "escalate", score }] });
  });

  it("holds a supervisor to the checks of the role below, and pays no reviewer for failing work", async () => {
    const { run, prompts } = await runTeam({
      roles: {
        engineer: engineer(BOTCH, { ...reviewed, reportsTo: "architect" }),
        architect: { does: "echo 1 > answer.cfg; echo All good", ...command("true") },
        reviewer: { does: APPROVE },
      },
    });
    expect(trail(run)).toEqual(["engineer escalate", "architect escalate"]);
    expect(prompts("reviewer")).toEqual([]);
  });

  it("reports a retry that made things worse as it is", async () => {
    const does = `if [ $turn = 1 ]; then ${FIX}; else ${BOTCH}; fi`;
    const { run } = await runTeam({
      roles: { engineer: engineer(does, command("sh check.sh", { passConfidence: 0.5 })) },
    });
    expect(run.decisions).toMatchObject([
      { action: "retry", score: 0.5 },
      { action: "escalate", score: 0 },
    ]);
  });

  it("takes a human check straight to a person", async () => {
    const { run } = await runTeam({
      roles: {
        engineer: engineer(FIX, { verify: [CHECK, { type: "human" }], reportsTo: "lead" }),
        lead: { does: FIX },
      },
    });
    expect(trail(await answer(run, "approve"))).toEqual(["engineer escalate", "human accept"]);
  });

  it("lets a bad history add a note, and never force a retry on green checks", async () => {
    const { root } = createTeam({
      roles: {
        engineer: engineer(ON_GUIDANCE, {
          verify: [CHECK, { type: "history", minRuns: 1, saturationRuns: 1 }],
        }),
      },
    });
    const go = async (task: string) =>
      resumeRun(db, (await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task } })).id);
    await answer(await go("Guess"), "reject");
    expect((await go("Say forty-two")).decisions).toMatchObject([
      { action: "accept", score: 0.6, reason: expect.stringContaining("history is 0") },
    ]);
  });
});

describe("old failures", () => {
  const files = {
    "old.test.js":
      'require("node:test")("old", () => { throw new Error("red"); }); require("node:test")("sound", () => {});',
  };
  const roles = { engineer: engineer(FIX, { verify: [{ type: "command", run: "node --test" }] }) };

  it("count, unless they are known", async () => {
    expect((await runTeam({ files, roles })).run.decisions).toMatchObject([{ action: "escalate", score: 0 }]);
    expect((await runTeam({ files, roles, chart: { knownFailures: ["old"] } })).run.status).toBe("completed");
  });
});

describe("worktrees", () => {
  it("have the project's dependencies, which stay off the branch, as does what a check leaves behind", async () => {
    const { root } = createTeam({
      roles: {
        engineer: engineer("echo 'module.exports = require(\"dep\")' > app.js", {
          verify: { type: "command", run: "node app.js && touch litter" },
        }),
        writer: { does: "echo Hi > NOTES.md" },
      },
      steps: [assign("engineer"), assign("writer")],
      files: { "package.json": '{ "dependencies": { "dep": "1" } }' },
    });
    writeFiles(root, { "node_modules/dep/index.js": "" });
    const run = await resumeRun(
      db,
      (await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task: "Use dep" } })).id,
    );
    expect(git(root, "diff", "--name-only", "main", `${run.branch}`)).toBe("NOTES.md\napp.js");
    expect(existsSync(join(root, "node_modules/dep/index.js"))).toBe(true);
  });

  it("take in what an agent commits itself, and never run an input as code", async () => {
    const { run, delivered, root } = await runTeam(
      {
        roles: {
          engineer: engineer('echo "$prompt" | head -1 > said.cfg; git add -A; git commit -qm mine', {
            verify: { type: "command", run: 'grep -qF "${input.task}" said.cfg' },
          }),
        },
      },
      { task: "it's $(touch pwned) ${input.task}" },
    );
    expect(delivered("said.cfg")).toBe("it's $(touch pwned) ${input.task}");
    expect(git(root, "diff", "--name-only", "main", `${run.branch}`)).toBe("said.cfg");
  });
});
