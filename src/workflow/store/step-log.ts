import { withDefaults } from "../../platform/config/defaults.js";
import { CredenceError } from "../../platform/errors.js";
import type { Queries } from "../../platform/store/database.js";
import type { Plan } from "../plan.js";

/** The plan is the first entry of the log. It is large, and would be rewritten with each change to the run's row. */
export const PLAN_KEY = "plan";

/** The JSON that a finished step gave. */
export async function readStep(db: Queries, run: string, key: string): Promise<string | undefined> {
  return (
    await db.get<{ output: string }>("SELECT output FROM run_steps WHERE run = ? AND key = ?", [run, key])
  )?.output;
}

/** False if the step is already recorded. The first record stands. */
export async function writeStep(db: Queries, run: string, key: string, json: string): Promise<boolean> {
  const sql = "INSERT INTO run_steps (run, key, output) VALUES (?, ?, ?) ON CONFLICT (run, key) DO NOTHING";
  return (await db.run(sql, [run, key, json])) === 1;
}

export function unknownRun(id: string): CredenceError {
  return new CredenceError("not-found", `There is no run "${id}". \`credence runs\` lists them.`);
}

export async function readPlan(db: Queries, run: string): Promise<Plan> {
  const json = await readStep(db, run, PLAN_KEY);
  if (json === undefined) throw unknownRun(run);
  const plan: Plan = JSON.parse(json);
  return { ...plan, config: withDefaults(plan.config) };
}
