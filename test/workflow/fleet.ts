import { openStore } from "../../src/platform/store/open.js";
import { startRun } from "../../src/workflow/runs.js";
import { startPostgres } from "../support/postgres.js";
import { git, tempFolder } from "../support/project.js";
import { startTemporal, startWorker } from "../support/temporal.js";
import { createTeam, type TeamSpec } from "./team.js";

/** Real Temporal and PostgreSQL servers, and a project whose work passes through a bare remote. */
export async function startFleet(spec: TeamSpec) {
  const [temporal, postgres] = await Promise.all([startTemporal(), startPostgres()]);
  const env = {
    CREDENCE_TEMPORAL_ADDRESS: temporal.address,
    CREDENCE_DATABASE_URL: await postgres.createDatabase(),
  };
  const db = await openStore(env.CREDENCE_DATABASE_URL);
  const team = createTeam(spec);
  const remote = tempFolder("remote");
  git(remote, "init", "-q", "--bare");
  git(team.root, "remote", "add", "origin", remote);
  process.env.CREDENCE_TEMPORAL_ADDRESS = temporal.address;
  const workers: Awaited<ReturnType<typeof startWorker>>[] = [];
  return {
    db,
    team,
    remote,
    postgres,
    async addWorker(jobs?: number) {
      const worker = await startWorker(env, jobs);
      workers.push(worker);
      return worker;
    },
    start: async (task: string) =>
      (await startRun(db, { cwd: team.root, chart: "chart.yaml", inputs: { task } })).id,
    count: async (status: string) =>
      (await db.get<{ n: number }>("SELECT COUNT(*) AS n FROM runs WHERE status = ?", [status]))?.n ?? 0,
    async stop() {
      delete process.env.CREDENCE_TEMPORAL_ADDRESS;
      await Promise.all(workers.map((worker) => worker.stop("SIGKILL")));
      await db.close();
      await Promise.all([temporal.stop(), postgres.stop()]);
    },
  };
}
