import { expect, it } from "vitest";
import { stats } from "../../src/insight/stats.js";
import { answerItem, getItem } from "../../src/records/inbox.js";
import {
  assertResumable,
  cancelRun,
  getRun,
  listRuns,
  pauseRun,
  reopenRun,
  resumeRun,
  startRun,
} from "../../src/workflow/runs.js";
import { readRun } from "../../src/workflow/store/run-row.js";
import { git, writeFiles } from "../support/project.js";
import { answer, db, runTeam } from "./in-process.js";
import { assign, BOTCH, CHECK, createTeam, FIX, ON_CUE, trail, until } from "./team.js";

const STUCK = { does: BOTCH, verify: CHECK, confidence: { maxRetries: 0 } };
const reopen = async (id: string) => reopenRun(db, await readRun(db, id), "sam");

async function startSlowTeam() {
  const team = createTeam({
    roles: { engineer: { does: FIX, verify: CHECK }, writer: { does: ON_CUE } },
    steps: [assign("engineer"), assign("writer")],
  });
  const { id } = await startRun(db, { cwd: team.root, chart: "chart.yaml", inputs: { task: "Go" } });
  const interrupt = new AbortController();
  const driving = resumeRun(db, id, { wait: true, signal: interrupt.signal });
  await until(() => team.prompts("writer").length > 0);
  return { ...team, id, driving, interrupt, cue: () => writeFiles(team.log, { cue: "" }) };
}

it("lets a turn finish, begins nothing while paused, and repeats nothing afterwards", async () => {
  const { id, driving, cue, root, prompts } = await startSlowTeam();
  await pauseRun(db, id, "sam");
  expect(git(root, "show", `${(await getRun(db, id)).branch}:answer.cfg`)).toBe("42");
  cue();

  expect(await driving).toMatchObject({ status: "stopped", stoppedBy: "paused" });
  expect(trail(await resumeRun(db, id))).toEqual(["engineer accept"]);
  expect(await listRuns(db, { status: "stopped", project: root })).toHaveLength(1);
  await reopen(id);
  expect(trail(await resumeRun(db, id))).toEqual(["engineer accept", "writer accept"]);
  expect(prompts("writer")).toHaveLength(1);
  await expect(pauseRun(db, id, "sam")).rejects.toMatchObject({ code: "conflict" });
});

it("goes straight on when it is resumed before its turn has ended", async () => {
  const { id, driving, cue } = await startSlowTeam();
  await pauseRun(db, id, "sam");
  await reopen(id);
  cue();
  expect((await driving).status).toBe("completed");
});

it("leaves its accepted steps on a branch when it is interrupted", async () => {
  const { driving, interrupt, root } = await startSlowTeam();
  interrupt.abort();
  expect(git(root, "show", `${(await driving).branch}:answer.cfg`)).toBe("42");
});

it("keeps an answer for later while it is paused", async () => {
  const { run } = await runTeam({ roles: { engineer: STUCK } });
  await pauseRun(db, run.id, "sam");
  expect(await answer(run, "approve")).toMatchObject({ stoppedBy: "paused", branch: null });
  await reopen(run.id);
  expect((await resumeRun(db, run.id)).status).toBe("completed");
});

it("leaves the accepted parallel steps of a cancelled run on a branch, and nothing else", async () => {
  const writes = (file: string, text: string) => ({ does: `echo ${text} > ${file}` });
  const { run, root } = await runTeam({
    roles: { a: writes("A.md", "a"), b: writes("B.md", "b"), c: writes("B.md", "c"), engineer: STUCK },
    steps: [{ type: "parallel", steps: ["a", "b", "c", "engineer"].map((role) => assign(role)) }],
  });
  const { branch } = await cancelRun(db, run.id);
  expect(git(root, "show", ...["A.md", "B.md", "answer.cfg"].map((file) => `${branch}:${file}`))).toBe(
    "a\nb\n0",
  );
  const apart = /is on (\S+)$/.exec((await getRun(db, run.id)).timeline.at(-1).text)[1];
  expect(git(root, "show", `${apart}:B.md`)).toBe("c");
});

it.each([
  ["the run's", { chart: { limits: { attempts: 1 } } }],
  ["a step's", { steps: [assign("engineer", "Go", { limits: { attempts: 1 } })] }],
])("asks for a higher limit than %s", async (_, spec) => {
  const { run } = await runTeam({ roles: { engineer: { does: BOTCH, verify: CHECK } }, ...spec });
  const row = await readRun(db, run.id);
  for (const limits of [{}, { attempts: 1 }, { tokens: 1e9 }])
    await expect(assertResumable(db, row, limits)).rejects.toMatchObject({ code: "limit-too-low" });
  await assertResumable(db, row, { attempts: 2 });
});

it("does not pass another task on an old approval of the same files", async () => {
  const { run, root } = await runTeam({ roles: { engineer: { ...STUCK, does: "echo 41 > answer.cfg" } } });
  await answerItem(db, run.questions[0].id, { kind: "approve", by: "sam" });
  const again = async (task: string) =>
    (await resumeRun(db, (await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task } })).id))
      .status;
  expect([await again("Find the answer"), await again("Something else")]).toEqual(["completed", "waiting"]);
  expect(await listRuns(db, { project: root, text: "SAM answer engineer-agent" })).toMatchObject([
    { id: run.id },
  ]);
});

it("shows and counts the questions that no failing check raised", async () => {
  const { run, root } = await runTeam({
    roles: {
      engineer: { does: FIX, verify: CHECK },
      intern: { does: "exit 1", reportsTo: "boss", confidence: { maxRetries: 0 } },
      boss: { does: "exit 1" },
    },
    steps: [assign("engineer"), { type: "approve", approver: "human" }, assign("intern", "Crash")],
  });
  const item = await getItem(db, run.questions[0].id);
  expect(item.diff).toContain("+42");
  expect(item.verdict).toMatchObject({
    id: item.decision,
    checks: expect.arrayContaining([expect.objectContaining({ type: "command", status: "passed" })]),
  });
  await answer(run, "approve");
  const { overall, byRole } = await stats(db, { project: root });
  expect(overall.neededPerson).toMatchObject({ count: 2, of: 2 });
  expect(byRole.map(({ name }) => name)).toEqual(["boss", "engineer", "intern"]);
});
