// Installs the last commit in each way that the README gives. A git install builds from the lock file, which takes minutes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { install, npm, useInstalled } from "../test/product/installed.js";
import { git, ROOT, tempFolder, writeFiles } from "../test/support/project.js";

const PROGRAM = `import { checkTask } from "credence";
import { cf } from "credence/confidence";
console.log(cf((await checkTask("Make it better")).action, 1).value);`;

export default async function soak(): Promise<string> {
  const clone = tempFolder("clone");
  git(clone, "clone", "-q", ROOT, ".");
  const tarball = join(clone, npm(clone, "pack", "--silent"));
  let largest = 0;
  for (const source of [tarball, `git+file://${clone}`]) {
    for (const scope of ["global", "local"] as const) {
      const { folder, bin, megabytes } = install(source, scope);
      largest = Math.max(largest, megabytes);
      await useInstalled(bin);
      if (scope === "global") continue;
      writeFiles(folder, { "use.mjs": PROGRAM });
      assert.match(
        execFileSync("node", ["use.mjs"], { cwd: folder, encoding: "utf8" }),
        /^(clarify|halt)\n$/,
      );
    }
  }
  assert.ok(largest < 80, `an install takes ${largest} MB`);
  return `tarball and git installs, global and local, each ran verify, assess, research and serve; the largest takes ${largest} MB`;
}
