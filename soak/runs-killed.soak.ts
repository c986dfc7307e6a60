// Kills `credence resume` with SIGKILL at 100 seeded points, and resumes it each time. Takes about three minutes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../src/platform/store/database.js";
import { withStore } from "../src/platform/store/open.js";
import { answerItem, listItems } from "../src/records/inbox.js";
import { listEntries } from "../src/records/journal.js";
import { getRun, startRun } from "../src/workflow/runs.js";
import { isRunning } from "../src/workflow/store/lease.js";
import { BIN, git, tempFolder } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";
import { APPROVE, assign, CHECK, createTeam, FIX, trail, until } from "../test/workflow/team.js";
import { expectNothingLeft } from "./left-behind.js";

const KILLS = 100;
/** Each agent leaves a child behind, and works long enough to be caught at it. */
const LINGER = 'sleep 600 >/dev/null 2>&1 & echo $$ $! >> "$LOG/pids"; sleep 0.05';
const EXPECTED = [
  "architect accept",
  "architect escalate",
  "engineer accept",
  "engineer escalate",
  "engineer retry",
  "reviewer accept",
  "writer accept",
];

/** What an agent does depends only on its prompt and its files, so a step that runs twice shows in the result. */
function newTeam() {
  return createTeam({
    roles: {
      engineer: {
        does: `${LINGER}; echo e >> trace.cfg`,
        verify: CHECK,
        reportsTo: "architect",
        confidence: { maxRetries: 1 },
      },
      architect: {
        does: `${LINGER}; echo a >> trace.cfg; case "$prompt" in *forty-two*) ${FIX};; esac`,
        confidence: { maxRetries: 0 },
      },
      writer: { does: `${LINGER}; echo w >> NOTES.md` },
      reviewer: { does: `${LINGER}; ${APPROVE}` },
    },
    steps: [
      { type: "parallel", steps: [assign("engineer"), assign("writer")] },
      { type: "review", reviewer: "reviewer" },
    ],
  });
}

async function finishedSteps(db: Database, run: string) {
  const rows = await db.all<{ key: string; output: string }>(
    "SELECT key, output FROM run_steps WHERE run = ?",
    [run],
  );
  return rows.map(({ key, output }) => `${key} ${output}`);
}

/** A point is a number of events on the timeline and then a delay, so that it does not depend on the machine's speed alone. */
type Point = { events: number; delayMs: number };

async function killedRun(db: Database, points: Point[]) {
  const team = newTeam();
  const { id } = await startRun(db, {
    cwd: team.root,
    chart: "chart.yaml",
    inputs: { task: "Find it" },
    limits: { attempts: 1000 },
  });
  const env = { ...process.env, TMPDIR: tempFolder("tmp") };
  let kills = 0;
  let run = await getRun(db, id);
  while (run.status !== "completed") {
    const [steps, before] = [await finishedSteps(db, id), run];
    const point = points.at(-1);
    const child = spawn(process.execPath, [BIN, "resume", id], { stdio: "ignore", env });
    const exited = once(child, "exit");
    const events = await until(async () => {
      const now = await getRun(db, id);
      for (const item of now.questions)
        await answerItem(db, item.id, { kind: "guide", text: "forty-two", by: "soak" });
      const isDue =
        point && now.timeline.length >= before.timeline.length + point.events && now.status === "running";
      return (isDue || child.exitCode !== null) && now.timeline;
    }, 600_000);
    await sleep(point?.delayMs ?? 0);
    child.kill("SIGKILL");
    if ((await exited)[1] === "SIGKILL") kills += Number(points.pop() !== undefined);
    const pids = team.read("pids").split(/\s+/).filter(Boolean).map(Number);
    await until(() => !pids.some(isRunning), 20_000);
    await expectNothingLeft(env);

    run = await getRun(db, id);
    assert.ok(
      ["completed", "waiting"].includes(run.status) || run.stoppedBy === "interrupted",
      `${run.status}: ${run.reason}`,
    );
    assert.deepEqual(run.timeline.slice(0, events.length), events, "an event was lost");
    const after = new Set(await finishedSteps(db, id));
    assert.ok(
      steps.every((step) => after.has(step)),
      "a finished step changed",
    );
  }

  assert.deepEqual(trail(run).sort(), EXPECTED);
  assert.equal(git(team.root, "show", `${run.branch}:trace.cfg`, `${run.branch}:NOTES.md`), "e\ne\na\na\nw");
  assert.equal((await listItems(db, { run: id, status: "all" })).length, 1);
  assert.equal(run.timeline.filter(({ kind }) => kind === "answer").length, 1);
  assert.equal((await listEntries(db, { run: id, kind: "decision" })).length, EXPECTED.length);
  // No role begins a turn between the start of a check and its decision, as it would if a finished turn ran again.
  for (const role of ["engineer", "architect", "writer"]) {
    const kinds = run.timeline.filter((event) => event.role === role).map(({ kind }) => kind);
    assert.doesNotMatch(kinds.join(" "), /checking working/);
  }
  assert.doesNotMatch(
    run.timeline
      .filter(({ step }) => step === "0.1")
      .map(({ kind }) => kind)
      .join(" "),
    /decision.*working/,
  );
  const turns = ["engineer", "architect", "writer"].reduce((sum, role) => sum + team.prompts(role).length, 0);
  assert.ok(turns <= 5 + 2 * kills, `${turns} turns after ${kills} kills`);
  return { kills, again: turns - 5 };
}

export default function soak() {
  const points: Point[] = fc.sample(fc.noBias(fc.record({ events: fc.nat(5), delayMs: fc.nat(150) })), KILLS);
  return withStore(async (db) => {
    const total = { runs: 0, kills: 0, again: 0 };
    for (; points.length > 0; total.runs++) {
      const { kills, again } = await killedRun(db, points);
      total.kills += kills;
      total.again += again;
    }
    assert.equal(total.kills, KILLS);
    return `${total.kills} kills over ${total.runs} runs: no decision lost, no finished step repeated, no agent left running and no answer taken twice; ${total.again} turns that were cut off ran again`;
  });
}
