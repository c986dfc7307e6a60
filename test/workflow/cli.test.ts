import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isRunning } from "../../src/workflow/store/lease.js";
import { BIN, createRepo, credence, git, tempFolder, writeFiles } from "../support/project.js";
import { APPROVE, assign, CHECK, createTeam, FIX, ON_GUIDANCE, REJECT, trail, until } from "./team.js";

const RUN = ["run", "chart.yaml", "--input", "task=Find a=b", "--json"];
const stuck = { roles: { engineer: { does: ON_GUIDANCE, verify: CHECK, confidence: { maxRetries: 0 } } } };
const HANG_ONCE = `if [ $turn = 1 ]; then echo half > half.cfg; sleep 600 & echo $! > "$LOG/pid"; wait; fi; ${FIX}`;
const hanging = {
  roles: { writer: { does: "echo Hi > NOTES.md" }, engineer: { does: HANG_ONCE, verify: CHECK } },
  steps: [assign("writer"), assign("engineer")],
};

const json = async (cwd: string, ...args: string[]) => (await credence([...args, "--json"], { cwd })).json();

describe("run", () => {
  it("exits 3 with a question, and 0 once it is answered and resumed", async () => {
    const { root: cwd, prompts } = createTeam(stuck);
    const first = await credence([...RUN, "--no-wait"], { cwd });
    const { id, questions } = first.json();
    expect([first.code, first.json().status]).toEqual([3, "waiting"]);
    expect(first.stderr).toContain("step 0, engineer: working");
    expect((await credence(["runs"], { cwd })).stdout).toContain("1 open question");
    expect((await credence(["inbox", "guide", questions[0].id, "forty-two"], { cwd })).stdout).toContain(
      `credence resume ${id}`,
    );

    const both = await Promise.all(
      [1, 2].map(() => credence(["resume", id, "--no-wait", "--json"], { cwd })),
    );
    expect(both.map((done) => [done.code, done.json().status])).toEqual([
      [0, "completed"],
      [0, "completed"],
    ]);
    expect(prompts("engineer")).toHaveLength(2);
    expect((await credence(["runs", id], { cwd })).stdout).toMatch(
      /guided by.*on the branch credence\/run_/s,
    );
  });

  it("goes on by itself in the background when the answer comes", async () => {
    const { root: cwd } = createTeam(stuck);
    const { id } = (await credence([...RUN, "--detach"], { cwd })).json();
    const question = await until(async () => (await json(cwd, "runs", id)).questions[0]);
    await credence(["inbox", "reject", question.id], { cwd });
    await until(async () => (await json(cwd, "runs", id)).status === "failed");
    expect((await credence(["resume", id], { cwd })).code).toBe(1);
  });

  it("takes a list of tasks to the built-in chart, where one question holds up no other task", async () => {
    const cwd = createRepo({
      "credence.yaml":
        "agents:\n  engineer: { command: sh work.sh }\n  reviewer: { command: sh review.sh }\nverify: [{ type: command, run: test -f done.cfg }]\n",
      "work.sh": "grep -q easy && echo yes >> done.cfg; echo ok",
      "review.sh": `if [ $(wc -l < done.cfg) = 1 ]; then ${REJECT}; else ${APPROVE}; fi`,
      "tasks.md": "\uFEFF# Tonight\r\n- [x] A done one\r\n- [ ] A hard one\r\n- An easy one\r\n",
    });
    const { code, json } = await credence(["run", "--tasks", "tasks.md", "--no-wait", "--json"], { cwd });
    expect([code, ...json().map((run) => `${run.task}: ${run.status}`)]).toEqual([
      3,
      "A hard one: waiting",
      "An easy one: completed",
    ]);
    expect(trail(json()[1])).toEqual(["engineer retry", "engineer accept"]);
  });

  it("finds scripts beside a chart outside the repository, and uncommitted ones inside it", async () => {
    const cwd = createRepo({ "answer.cfg": "0\n" });
    const folder = join(tempFolder(), "my chärts");
    writeFiles(cwd, { "local.sh": "echo Hi > NOTES.md" });
    writeFiles(folder, {
      "fix.sh": FIX,
      "check.sh": "grep -qx 42 answer.cfg",
      "team.yaml": `name: t
agents: { a: { command: sh fix.sh }, b: { command: sh ./local.sh } }
structure: { roles: { a: { agentType: a, verify: { type: command, run: sh check.sh } }, b: { agentType: b } } }
workflow: { steps: [{ type: assign, role: a, task: Fix }, { type: assign, role: b, task: Note }] }`,
    });
    const { branch } = await json(cwd, "run", join(folder, "team.yaml"), "--no-wait");
    expect(git(cwd, "diff", "--name-only", "main", branch)).toBe("NOTES.md\nanswer.cfg");
    expect(git(cwd, "status", "--porcelain")).toBe("?? local.sh");
  });

  it.each([
    ["an undefined agent", { agentType: "nobody" }, RUN, /chart.yaml:\d+.*"nobody" is not defined/],
    [
      "a check that cannot start",
      { verify: { type: "command", run: "no-such-runner test" } },
      RUN,
      /no-such-runner is not installed/,
    ],
    ["a missing input", {}, ["run", "chart.yaml", "--json"], /--input task=VALUE/],
  ])("refuses %s before any work", async (_name, role, args, message) => {
    const { root: cwd, prompts } = createTeam({ roles: { engineer: { does: FIX, ...role } } });
    const refused = await credence(args, { cwd });
    expect([refused.code, refused.json().error.message]).toEqual([2, expect.stringMatching(message)]);
    expect([prompts("engineer"), git(cwd, "for-each-ref", "refs/credence")]).toEqual([[], ""]);
  });

  it("only warns of an undefined agent under --validate", async () => {
    const { root: cwd } = createTeam({ roles: { engineer: { does: FIX, agentType: "nobody" } } });
    const checked = await credence(["run", "chart.yaml", "--validate", "--json"], { cwd });
    expect([checked.code, checked.json().warnings]).toEqual([0, [expect.stringContaining("nobody")]]);
  });
});

describe("a run that is cut short", () => {
  async function startHanging() {
    const team = createTeam(hanging);
    const child = spawn(process.execPath, [BIN, ...RUN], { cwd: team.root, stdio: "ignore" });
    const exited = once(child, "exit");
    const agent = Number(await until(() => team.read("pid")));
    const [{ id }] = await json(team.root, "runs");
    return { ...team, child, exited, id, agentHasEnded: () => until(() => !isRunning(agent)) };
  }

  it.each(["SIGKILL", "SIGINT"] as const)(
    "by %s ends its agent, and resumes without repeating a finished step",
    async (signal) => {
      const { root, child, exited, id, agentHasEnded, prompts } = await startHanging();
      child.kill(signal);
      await Promise.all([exited, agentHasEnded()]);
      expect(await json(root, "runs", "--status", "stopped")).toMatchObject([
        { id, stoppedBy: "interrupted" },
      ]);

      const done = await json(root, "resume", id);
      expect(trail(done)).toEqual(["writer accept", "engineer accept"]);
      expect(prompts("writer")).toHaveLength(1);
      expect(git(root, "diff", "--name-only", "main", done.branch)).toBe("NOTES.md\nanswer.cfg");
      expect(
        git(
          root,
          "show",
          `${git(root, "for-each-ref", "--format=%(refname)", "refs/credence/aside")}:half.cfg`,
        ),
      ).toBe("half");
    },
  );

  it("by cancel ends its agent for good, and keeps the work", async () => {
    const { root, exited, id, agentHasEnded, prompts } = await startHanging();
    const cancelled = await json(root, "cancel", id);
    await Promise.all([exited, agentHasEnded()]);
    expect(existsSync(join(cancelled.kept[0].path, "half.cfg"))).toBe(true);
    expect(await json(root, "resume", id)).toMatchObject({ status: "stopped", stoppedBy: "cancelled" });
    expect(prompts("engineer")).toHaveLength(1);
  });
});
