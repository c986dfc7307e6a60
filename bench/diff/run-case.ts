import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runShell } from "../../src/platform/process.js";
import type { Database } from "../../src/platform/store/database.js";
import type { Verdict } from "../../src/records/verdict.js";
import { verify } from "../../src/verify/verify.js";
import { TOOLS } from "../../test/support/places.js";
import { createRepo, ROOT, writeFiles } from "../../test/support/project.js";
import type { Case } from "./case.js";

export interface Result {
  verdict: Verdict;
  /** Whether the project's own test command exits 0. */
  gatePasses: boolean;
}

/** The gate owes nothing to Credence, so its answer for a tree is kept between runs. */
async function passesGate(command: string, cwd: string, tree: string): Promise<boolean> {
  const folder = join(ROOT, ".cache/gate");
  if (!existsSync(join(folder, tree))) {
    const { exitCode } = await runShell(command, {
      cwd,
      env: { ...process.env, CI: "1" },
      timeoutMs: 600_000,
    });
    writeFiles(folder, { [tree]: String(exitCode) });
  }
  return readFileSync(join(folder, tree), "utf8") === "0";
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
    return { verdict, gatePasses: withGate && (await passesGate(project.gate, cwd, verdict.tree)) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
