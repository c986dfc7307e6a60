import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { TOOLS } from "../support/places.js";
import { ROOT, tempFolder, writeFiles } from "../support/project.js";
import { install, npm, useInstalled } from "./installed.js";

it("works when installed from a tarball, outside the checkout", async (context) => {
  // It fetches SQLite, so it runs only where the set-up script has shown that a registry is in reach.
  needs(context, join(TOOLS, "runners-node.done"));
  // Packing the checkout itself would rebuild dist/ under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const staged = tempFolder("staged");
  writeFiles(staged, { "package.json": JSON.stringify(manifest) });
  cpSync(join(ROOT, "dist"), join(staged, "dist"), { recursive: true });
  const tarball = join(staged, npm(staged, "pack", "--silent"));
  const { bin, megabytes } = install(tarball, "global");
  expect(megabytes).toBeLessThan(80);
  await useInstalled(bin);
});

it("shows a false claim caught and an honest fix accepted in the example", () => {
  const output = execFileSync(process.execPath, [join(ROOT, "examples/demo.mjs")], { encoding: "utf8" });
  expect(output.match(/^(RETRY|ACCEPT|ESCALATE)/gm)).toEqual(["RETRY", "ACCEPT"]);
});

it("shows scored claims, a dispute and a gap in the research example", () => {
  const output = execFileSync(process.execPath, [join(ROOT, "examples/research.mjs")], {
    encoding: "utf8",
    stdio: "pipe",
  });
  expect(output).toMatch(/well-supported.*disputed.*kb-limitation/s);
});
