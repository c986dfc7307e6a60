import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the CLI that the tests drive, and gives the run one temporary folder that is removed at the end. */
export default function setup() {
  if (!process.env.SKIP_BUILD) execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ct-")));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
