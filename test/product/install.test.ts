import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { TOOLS } from "../support/places.js";
import { ROOT, tempFolder, writeFiles } from "../support/project.js";
import { judgeWith } from "./installed.js";

const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

it("verifies a project when installed from a tarball, outside the checkout", (context) => {
  // It fetches SQLite, so it runs only where the set-up script has shown that a registry is in reach.
  needs(context, join(TOOLS, "runners-node.done"));
  // Packing the checkout itself would rebuild dist/ under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const staged = tempFolder("staged");
  writeFiles(staged, { "package.json": JSON.stringify(manifest) });
  cpSync(join(ROOT, "dist"), join(staged, "dist"), { recursive: true });
  const tarball = join(staged, npm(staged, "pack", "--silent"));
  const prefix = tempFolder("my tools");
  npm(
    prefix,
    "install",
    "--global",
    "--prefix",
    prefix,
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    tarball,
  );
  expect(judgeWith(join(prefix, "bin/credence"))).toEqual(["retry", "retry", "accept"]);
});

it("shows a false claim caught and an honest fix accepted in the example", () => {
  const output = execFileSync(process.execPath, [join(ROOT, "examples/demo.mjs")], { encoding: "utf8" });
  expect(output.match(/^(RETRY|ACCEPT|ESCALATE)/gm)).toEqual(["RETRY", "ACCEPT"]);
});
