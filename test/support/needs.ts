import { existsSync } from "node:fs";
import type { TestContext } from "vitest";
import { findProgram } from "../../src/platform/process.js";

/**
 * Skips the test, with the reason, unless each requirement is met: a program on PATH, or an absolute
 * path that exists. Under `.ci/run` nothing may skip, so there it fails instead.
 */
export function needs(context: TestContext, ...requirements: string[]) {
  const missing = requirements.filter((item) =>
    item.startsWith("/") ? !existsSync(item) : !findProgram(item),
  );
  if (missing.length === 0) return;
  const reason = `needs ${missing.join(", ")}, which .ci/run provides`;
  if (process.env.CREDENCE_TEST_ALL) throw new Error(reason);
  context.skip(reason);
}
