import { join } from "node:path";
import type { KnownCheck } from "../assess/activity/commands.js";
import { parseCommandLine } from "../evidence/shell.js";
import { loadConfig } from "../platform/config/config.js";
import { readTextFile } from "../platform/files.js";
import { findRepository, git, splitNul } from "../platform/git.js";
import { detectChecks } from "../verify/plan/detect/detect.js";

const KINDS = { test: "tests", build: "build", typecheck: "build", lint: "lint" } as const;

async function read(folder: string): Promise<KnownCheck[]> {
  const { root } = await findRepository(folder);
  const configured = ((await loadConfig(root)).verify ?? []).filter((check) => check.type === "command");
  const tree = {
    list: async () => splitNul(await git(root, ["-c", "core.fsmonitor=false", "ls-files", "-z"])),
    read: (path: string) => readTextFile(join(root, path)).catch(() => null),
  };
  return [...configured, ...(await detectChecks(tree, root))].flatMap(({ run, kind = "test" }) => {
    // One step of a longer line is not the check.
    const [part, other] = parseCommandLine(run);
    return part && !other && kind in KINDS
      ? { run: part.argv.join(" "), kind: KINDS[kind as keyof typeof KINDS] }
      : [];
  });
}

/** Finds the commands that `verify` would run in a folder, once for each, and runs none. Elsewhere there are none. */
export function checkFinder(): (folder: string) => Promise<KnownCheck[]> {
  const found = new Map<string, Promise<KnownCheck[]>>();
  return (folder) => {
    const checks = found.get(folder) ?? read(folder).catch(() => []);
    found.set(folder, checks);
    return checks;
  };
}
