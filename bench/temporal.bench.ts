// Takes about a minute and a half.
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { openStore } from "../src/platform/store/open.js";
import { resumeRuns, startRun } from "../src/workflow/runs.js";
import { startFleet } from "../test/workflow/fleet.js";
import { CHECK, createTeam, FIX, type TeamSpec } from "../test/workflow/team.js";
import { markdownTable } from "./measure.js";

const JOBS = 4;
const THINK_SECONDS = 5;
const KINDS = [
  { task: "Answer at once", runs: 24 },
  { task: "Think first", runs: 16 },
];
const TEAM: TeamSpec = {
  roles: {
    engineer: { does: `case "$prompt" in Think*) sleep ${THINK_SECONDS};; esac; ${FIX}`, verify: CHECK },
  },
};

/** Runs a second for each kind of task, from the first start to the last branch. */
async function rates(finishAll: (task: string, runs: number) => Promise<void>): Promise<string[]> {
  await finishAll("Warm up", JOBS);
  const cells: string[] = [];
  for (const { task, runs } of KINDS) {
    const started = performance.now();
    await finishAll(task, runs);
    cells.push((runs / ((performance.now() - started) / 1000)).toFixed(2));
  }
  return cells;
}

async function embedded(): Promise<string[]> {
  const db = await openStore();
  const { root } = createTeam(TEAM);
  const cells = await rates(async (task, runs) => {
    const ids: string[] = [];
    while (ids.length < runs)
      ids.push((await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task } })).id);
    if ((await resumeRuns(db, ids, { jobs: JOBS })).some((run) => run.status !== "completed"))
      throw new Error("a run did not complete");
  });
  await db.close();
  return cells;
}

export default async function measure(): Promise<string> {
  const rows = [["Embedded, on SQLite (baseline)", ...(await embedded())]];
  const fleet = await startFleet(TEAM);
  try {
    for (const name of ["Temporal, one worker", "Temporal, two workers"]) {
      await fleet.addWorker(JOBS);
      const cells = await rates(async (task, runs) => {
        const target = (await fleet.count("completed")) + runs;
        for (let n = 0; n < runs; n++) await fleet.start(task);
        while ((await fleet.count("completed")) < target) {
          if ((await fleet.count("stopped")) + (await fleet.count("waiting")) > 0)
            throw new Error("a run did not complete");
          await sleep(100);
        }
      });
      rows.push([name, ...cells]);
    }
  } finally {
    await fleet.stop();
  }
  return `## Runs a second on Temporal

Each run is one turn of a shell agent, one check, and a branch pushed to a bare remote. Each worker, like the baseline, runs ${JOBS} steps at once. Temporal's development server, PostgreSQL, the remote, the workers and the client share one machine with ${availableParallelism()} cores. There is no target.

${markdownTable(["Runtime", `Agent answers at once (${KINDS[0]?.runs} runs)`, `Agent takes ${THINK_SECONDS} s (${KINDS[1]?.runs} runs)`], rows)}

The first column is bound by the machine's cores, which a second worker on the same machine only shares. The second is bound by the workers' places, as real agents are.
`;
}
