// The whole test suite on the later Node versions, from conda-forge. NODE_VERSIONS="22" picks some.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { TOOLS } from "../test/support/places.js";
import { ROOT } from "../test/support/project.js";

export default function soak(): string {
  const results = (process.env.NODE_VERSIONS ?? "22 24").split(" ").map((major) => {
    const prefix = join(TOOLS, `node-${major}`);
    const node = join(prefix, "bin/node");
    if (!existsSync(node))
      execFileSync("micromamba", [
        "create",
        "-q",
        "-y",
        "-p",
        prefix,
        "-c",
        "conda-forge",
        `nodejs=${major}`,
      ]);
    const PATH = [join(prefix, "bin"), join(TOOLS, "bin"), process.env.PATH].join(delimiter);
    const { status, stdout } = spawnSync(node, ["node_modules/vitest/vitest.mjs", "run"], {
      cwd: ROOT,
      // The soak's own temporary folder is too deep for the tests' sockets.
      env: { ...process.env, PATH, TMPDIR: "/tmp", CREDENCE_TEST_ALL: "1" },
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: 2 ** 28,
    });
    const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
    const result = `Node ${version}: ${/^ +Tests +(.*)/m.exec(stripVTControlCharacters(stdout))?.[1]}`;
    if (status !== 0) throw new Error(result);
    return result;
  });
  return results.join("; ");
}
