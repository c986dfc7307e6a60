import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { withStore } from "../../src/platform/store/open.js";
import { verify } from "../../src/verify/verify.js";
import { TOOLS } from "../../test/support/places.js";
import { createRepo, writeFiles } from "../../test/support/project.js";
import type { Case } from "./cases.js";

/** A version manager's shim would take longer than the tests that it starts. */
export function bypassPythonShim() {
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  process.env.PATH = `${dirname(python)}${delimiter}${process.env.PATH}`;
}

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
