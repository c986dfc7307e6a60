// Two workers finish 200 runs while one is killed and PostgreSQL restarts. Takes about three minutes.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../src/platform/errors.js";
import { answerItem, listItems } from "../src/records/inbox.js";
import { listEntries } from "../src/records/journal.js";
import { getRun, notifyAnswered } from "../src/workflow/runs.js";
import { git } from "../test/support/project.js";
import { startFleet } from "../test/workflow/fleet.js";
import { CHECK, FIX, trail } from "../test/workflow/team.js";

const RUNS = 200;
const PATIENCE_MS = 40 * 60_000;
const needsPerson = (index: number) => index % 4 === 0;

const does = `echo "$prompt" | head -1 >> task.cfg; echo "$CREDENCE_RUN $CREDENCE_HOME" >> "$LOG/places"
case "$prompt" in *forty-two*) ${FIX};; esac`;

export default async function soak() {
  const fleet = await startFleet({
    roles: { engineer: { does, verify: CHECK, confidence: { maxRetries: 0 } } },
  });
  try {
    const { db } = fleet;
    const ids: string[] = [];
    for (let index = 0; index < RUNS; index++)
      ids.push(await fleet.start(`Task ${index}${needsPerson(index) ? "" : " is forty-two"}`));
    const [doomed] = await Promise.all([fleet.addWorker(), fleet.addWorker()]);

    // Two people race for each question, and one signal in ten is lost.
    let asked = 0;
    const answerOpenItems = async () => {
      for (const item of await listItems(db)) {
        const rivals = await Promise.allSettled(
          ["ann", "bob"].map((by) => answerItem(db, item.id, { kind: "guide", text: "forty-two", by })),
        );
        assert.equal(rivals.filter(({ status }) => status === "fulfilled").length, 1);
        if (++asked % 10 !== 0) for (const _ of rivals) await notifyAnswered(db, item);
      }
    };
    const judged = async () =>
      (await db.get<{ n: number }>("SELECT COUNT(*) AS n FROM run_events WHERE kind = 'decision'"))?.n ?? 0;
    const troubles = [
      { after: 40, cause: () => doomed?.stop("SIGKILL") },
      { after: 100, cause: () => fleet.postgres.restart(3000) },
    ];
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(300)) {
      try {
        if ((await fleet.count("completed")) === RUNS) break;
        const stuck = await db.get("SELECT id, reason FROM runs WHERE status IN ('failed', 'stopped')");
        assert.equal(stuck, undefined, JSON.stringify(stuck));
        assert.ok(Date.now() < deadline, "the runs did not finish");
        await answerOpenItems();
        if ((await judged()) >= (troubles[0]?.after ?? Infinity)) await troubles.shift()?.cause();
      } catch (error) {
        if (codeOf(error) !== "store-unavailable") throw error;
      }
    }
    assert.equal(troubles.length, 0);

    for (const [index, id] of ids.entries()) {
      const run = await getRun(db, id);
      const questions = Number(needsPerson(index));
      assert.deepEqual(trail(run), [...(questions ? ["engineer escalate"] : []), "engineer accept"]);
      assert.equal(run.timeline.filter(({ kind }) => kind === "answer").length, questions);
      assert.equal((await listEntries(db, { run: id, kind: "answer" })).length, questions);
      assert.deepEqual(
        git(fleet.remote, "show", `${run.branch}:task.cfg`).split("\n"),
        Array(1 + questions).fill(run.task),
      );
    }
    const turns = fleet.team.read("places").trim().split("\n");
    assert.equal(new Set(turns.map((line) => line.split(" ")[1])).size, 2, "only one worker took turns");
    return `${RUNS} of ${RUNS} runs reached the remote with a worker killed and PostgreSQL restarted; ${asked} questions were each answered once; ${turns.length - RUNS - asked} turns that were cut off ran again`;
  } finally {
    await fleet.stop();
  }
}
