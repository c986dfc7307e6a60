import type { Queries } from "../../platform/store/database.js";
import type { PullRequest } from "../run-types.js";

/** What is known of a run beside its steps. Each is a row of the step log, and so goes when the run does. */
export interface Facts {
  issue?: string;
  startedBy?: string;
  pullRequest?: PullRequest;
}

const NAMES: readonly (keyof Facts)[] = ["issue", "startedBy", "pullRequest"];

export async function readFacts(db: Queries, run: string): Promise<Facts> {
  const sql = `SELECT key, output FROM run_steps WHERE run = ? AND key IN (${NAMES.map(() => "?")})`;
  const rows = await db.all<{ key: string; output: string }>(sql, [run, ...NAMES]);
  return Object.fromEntries(rows.map(({ key, output }) => [key, JSON.parse(output)]));
}

export async function writeFacts(db: Queries, run: string, facts: Facts): Promise<void> {
  for (const name of NAMES.filter((each) => facts[each] !== undefined)) {
    await db.run(
      "INSERT INTO run_steps (run, key, output) VALUES (?, ?, ?) ON CONFLICT (run, key) DO UPDATE SET output = excluded.output",
      [run, name, JSON.stringify(facts[name])],
    );
  }
}

/** The issues of a project that have a run which is under way or has completed. */
export async function issuesTaken(db: Queries, project: string): Promise<Set<string>> {
  const rows = await db.all<{ output: string }>(
    `SELECT output FROM run_steps WHERE key = 'issue' AND run IN
     (SELECT id FROM runs WHERE project = ? AND status <> 'failed' AND COALESCE(stopped_by, '') <> 'cancelled')`,
    [project],
  );
  return new Set(rows.map(({ output }) => JSON.parse(output)));
}
