import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writeFileAtomic } from "../../platform/files.js";
import { runShell } from "../../platform/process.js";
import { createScratch } from "../../platform/scratch.js";
import type { Scratch } from "../oracle.js";
import type { Workshop } from "../workshop.js";

export async function withScratch<T>(
  shop: Workshop,
  side: "base" | "work",
  use: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  const { root, env, remove } = await createScratch(
    shop.repository,
    side === "base" ? shop.change.base : shop.change.tree,
    shop.config.scratch,
  );
  const script = shop.commands
    .filter((c) => (c.kind ?? "test") === "test")
    .map((c) => c.run)
    .join(" && ");
  return use({
    root,
    write: (path, content) =>
      content === null ? rm(join(root, path)) : writeFileAtomic(join(root, path), content),
    async runTests({ timeoutMs = 600_000 } = {}) {
      const run = await runShell(script, { cwd: root, env: { ...process.env, ...env }, timeoutMs });
      return {
        status: run.exitCode === 0 ? "passed" : "failed",
        tests: [],
        output: run.stdout,
        durationMs: run.durationMs,
      };
    },
  }).finally(remove);
}
