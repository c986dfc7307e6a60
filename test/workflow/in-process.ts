import { afterAll } from "vitest";
import { openStore } from "../../src/platform/store/open.js";
import { answerItem } from "../../src/records/inbox.js";
import { type RunResult, resumeRun, startRun } from "../../src/workflow/runs.js";
import { git } from "../support/project.js";
import { createTeam, type TeamSpec } from "./team.js";

export const db = await openStore();
afterAll(() => db.close());

/** Runs a new team's chart until it ends or needs a person. */
export async function runTeam(spec: TeamSpec, inputs: Record<string, unknown> = {}) {
  const team = createTeam(spec);
  const { id } = await startRun(db, {
    cwd: team.root,
    chart: "chart.yaml",
    inputs: { task: "Find the answer", ...inputs },
  });
  const delivered = (path: string) => git(team.root, "show", `credence/${id}:${path}`);
  return { ...team, delivered, run: await resumeRun(db, id) };
}

/** Answers the run's first question, and resumes it. */
export async function answer(run: RunResult, kind: "approve" | "reject" | "guide", text?: string) {
  await answerItem(db, run.questions[0].id, { kind, text, by: "sam" });
  return resumeRun(db, run.id);
}
