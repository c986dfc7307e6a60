// Installs Credence from a git URL, globally, as the README says. That builds it from its lock file, which takes minutes.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, tempFolder } from "../test/support/project.js";
import { judgeWith } from "../test/verify/installed.js";

export default function soak(): string {
  const prefix = tempFolder("prefix");
  execFileSync(
    "npm",
    [
      "install",
      "--global",
      "--prefix",
      prefix,
      "--install-links",
      "--prefer-offline",
      "--no-audit",
      "--no-fund",
      `git+file://${ROOT}`,
    ],
    { cwd: prefix, stdio: "pipe" },
  );
  const actions = judgeWith(join(prefix, "bin/credence")).join(", ");
  if (actions !== "retry, retry, accept") throw new Error(`The installed copy gave: ${actions}`);
  return "installed from a git URL, it sent back broken and cheating work and accepted honest work";
}
