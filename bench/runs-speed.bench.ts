import { join } from "node:path";
import { stringify } from "yaml";
import { runShell } from "../src/platform/process.js";
import { openStore } from "../src/platform/store/open.js";
import { driveEmbedded } from "../src/workflow/embedded.js";
import { resumeRun, startRun } from "../src/workflow/runs.js";
import { unscored } from "../src/workflow/steps/route.js";
import { STEPS, type StepTable } from "../src/workflow/steps/step-table.js";
import { claim } from "../src/workflow/store/lease.js";
import { readRun } from "../src/workflow/store/run-row.js";
import { createRepo, tempFolder } from "../test/support/project.js";
import { interleaved, markdownTable } from "./measure.js";

const AGENT = "echo $$ > a.cfg";
const CHECK = "test -f a.cfg";
const WHOLE_STEPS = 10;

function repositoryWith(count: number): string {
  const steps = Array.from({ length: count }, (_, index) => ({
    type: "assign",
    role: "e",
    task: index ? `After \${step_${index - 1}_result}` : "Go",
  }));
  const roles = { e: { agentType: "a", verify: { type: "command", run: CHECK } } };
  return createRepo({
    "chart.yaml": stringify({
      name: "long",
      agents: { a: { command: AGENT } },
      structure: { roles },
      workflow: { steps },
    }),
  });
}

/** Turns and checks that take no time, so that what is left is the interpreter and its journal. */
const INSTANT: StepTable = {
  ...STEPS,
  turn: async (_context, { commit }) => ({
    status: "done",
    agent: "a",
    text: "ok",
    error: null,
    session: null,
    commit,
  }),
  async judge(context, { role, attempt }) {
    context.record({ kind: "decision", role, attempt, action: "accept", score: 1, text: "ok" });
    return unscored("accept", "ok");
  },
};

export default async function measure(): Promise<string> {
  const db = await openStore(join(tempFolder("store"), "credence.db"));
  await db.run("CREATE TABLE floor (n BIGINT)");
  const start = async (cwd: string): Promise<string> => (await startRun(db, { cwd, chart: "chart.yaml" })).id;
  const drive = async (id: string): Promise<void> => {
    await driveEmbedded(db, id, (await claim(db, await readRun(db, id))) ?? "", {
      wait: false,
      steps: INSTANT,
    });
    if ((await readRun(db, id)).status !== "completed") throw new Error(`${id} did not complete`);
  };
  const rounds = 5;
  const rows: string[][] = [];
  const perStep: number[] = [];
  for (const count of [100, 100, 300, 1000]) {
    const cwd = repositoryWith(count);
    let id = "";
    const times = await interleaved(
      {
        async load() {
          id = await start(cwd);
        },
        engine: () => drive(id),
        reopen: () => db.run("UPDATE runs SET status = 'stopped' WHERE id = ?", [id]),
        replay: () => drive(id),
        async floor() {
          for (let n = 0; n < 2 * count; n++) await db.run("INSERT INTO floor VALUES (?)", [n]);
        },
      },
      rounds,
    );
    const cells = [times.load, times.engine, times.replay, times.floor].map((ms) => (ms / count).toFixed(2));
    rows.push([count.toLocaleString("en"), ...cells]);
    perStep.push(times.engine / count);
  }

  const cwd = repositoryWith(WHOLE_STEPS);
  const bare = tempFolder("bare");
  const whole = await interleaved(
    {
      async credence() {
        if ((await resumeRun(db, await start(cwd))).status !== "completed")
          throw new Error("the run did not complete");
      },
      async shell() {
        for (let n = 0; n < WHOLE_STEPS; n++)
          for (const line of [AGENT, CHECK]) await runShell(line, { cwd: bare, timeoutMs: 60_000 });
      },
    },
    3,
  );
  await db.close();
  // The first size only warms the code up.
  const growth = (perStep[3] ?? 0) / (perStep[1] ?? 1);
  return `## The workflow engine

Milliseconds for each \`assign\` step of a chart whose steps each read the one before, on the embedded runtime and SQLite. The agent's turn and the checks are replaced by functions that return at once, so the figures are the engine's own. The baseline is two bare commits, one for each record that a step must write. Medians of ${rounds} rounds.

${markdownTable(["Steps", "Loading the chart", "Running", "Replaying on `resume`", "Baseline"], rows.slice(1))}

From 100 to 1,000 steps the cost of a step changes by ${growth.toFixed(2)}×. The target is linear growth, which is 1× or less.

With nothing replaced, a step takes ${(whole.credence / WHOLE_STEPS).toFixed(0)} ms, where its one-line agent and check take ${(whole.shell / WHOLE_STEPS).toFixed(0)} ms on their own. The rest is mostly git: the worktree, the snapshots, the commit and the diff check.
`;
}
