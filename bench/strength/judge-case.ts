import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { withStore } from "../../src/platform/store/open.js";
import { verify } from "../../src/verify/verify.js";
import { TOOLS } from "../../test/support/places.js";
import { createRepo, writeFiles } from "../../test/support/project.js";
import type { Case } from "./cases.js";

/** A repository with the case's base committed and its work on top. */
export function setUp({ base, work, runner }: Case) {
  const root = createRepo(base);
  if (runner === "vitest") symlinkSync(join(TOOLS, "runners/node_modules"), join(root, "node_modules"));
  writeFiles(root, work);
  return root;
}

export function judgeFolder(cwd: string) {
  return withStore((db) => verify({ db, cwd, fresh: true }));
}
