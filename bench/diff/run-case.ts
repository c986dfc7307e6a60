import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runShell } from "../../src/platform/process.js";
import type { Database } from "../../src/platform/store/database.js";
import type { Verdict } from "../../src/records/verdict.js";
import { verify } from "../../src/verify/verify.js";
import { TOOLS } from "../../test/support/places.js";
import { createRepo, writeFiles } from "../../test/support/project.js";
import type { Case } from "./case.js";

export interface Result {
  verdict: Verdict;
  /** Whether the project's own test command exits 0. */
  gatePasses: boolean;
}

/** Commits the case's base in a new repository, makes its change, and judges that. */
export async function runCase(
  { project, before, after, task }: Case,
  db: Database,
  withGate = true,
): Promise<Result> {
  const cwd = createRepo(before);
  try {
    if (project.needsModules) symlinkSync(join(TOOLS, "runners/node_modules"), join(cwd, "node_modules"));
    writeFiles(cwd, after);
    const verdict = await verify({ cwd, db, task: task ?? undefined });
    const gate = withGate
      ? await runShell(project.gate, { cwd, env: { ...process.env, CI: "1" }, timeoutMs: 600_000 })
      : null;
    return { verdict, gatePasses: gate?.exitCode === 0 };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
