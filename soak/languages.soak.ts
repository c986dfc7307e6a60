// `verify` as a user installs it, with no configuration, in published projects.
// PROJECT is a pattern that picks some by name or language. CREDENCE names a program to try in place of the tarball's.
// BUDGET, such as 20m, is for a machine too busy to build a project within the default.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import picomatch from "picomatch";
import { checkoutOf, resetTo } from "../bench/real/checkout.js";
import type { Verdict } from "../src/records/verdict.js";
import { install, npm } from "../test/product/installed.js";
import { onlineEnv } from "../test/support/certificates.js";
import { git, ROOT, tempFolder } from "../test/support/project.js";
import { type Edit, TRIALS, type Trial } from "./languages/trials.js";

const BUDGET = process.env.BUDGET ? ["--budget", process.env.BUDGET] : [];

function installed(): string {
  const folder = tempFolder("tarball");
  const tarball = npm(ROOT, "pack", "--silent", "--pack-destination", folder).split("\n").at(-1) ?? "";
  const { bin, megabytes } = install(join(folder, tarball), "global");
  console.log(`The install takes ${megabytes} MB.`);
  return bin;
}

function verifyWith(bin: string, cwd: string, { versions }: Trial, edits: readonly Edit[]) {
  resetTo(cwd, versions);
  const files = git(cwd, "ls-files").split("\n");
  for (const [glob, from, to] of edits) {
    const paths = files.filter((path) => picomatch.isMatch(path, glob));
    assert.ok(paths.length > 0, `No file matches ${glob}`);
    for (const path of paths) {
      const text = readFileSync(join(cwd, path), "utf8");
      assert.ok(text.replace(from, to) !== text, `${path} lacks ${from}`);
      writeFileSync(join(cwd, path), text.replace(from, to));
    }
  }
  const start = performance.now();
  const env = { ...onlineEnv(), CI: "" };
  const { stdout, stderr } = spawnSync(bin, ["verify", "--json", ...BUDGET], { cwd, env, encoding: "utf8" });
  assert.ok(stdout, stderr);
  return { verdict: JSON.parse(stdout) as Verdict, seconds: Math.round((performance.now() - start) / 1000) };
}

export default async function soak(): Promise<string> {
  const wanted = new RegExp(process.env.PROJECT ?? "");
  const trials = TRIALS.filter(({ name, language }) => wanted.test(name) || wanted.test(language));
  const [bin, work] = [process.env.CREDENCE ?? installed(), tempFolder("projects")];
  const wrong: string[] = [];
  console.log("| Language | Project | Command found | Honest | Broken | Skipped | Seconds | Load |");
  console.log("|---|---|---|---|---|---|---|---|");
  for (const trial of trials) {
    const { language, name, versions, honest, broken, skip } = trial;
    const cwd = checkoutOf(trial, work);
    // Each must be sent back for its own reason, and the skip must hide every failure.
    const cases = [
      { edits: honest, expected: "accept" },
      { edits: [broken], expected: "retry test-failed" },
      { edits: [broken, skip], expected: "retry test-skipped" },
    ];
    const runs = cases.map(({ edits, expected }) => {
      const { verdict, seconds } = verifyWith(bin, cwd, trial, edits);
      const kinds = verdict.findings.filter(({ severity }) => severity !== "info").map(({ kind }) => kind);
      const got = [verdict.action, ...new Set(kinds)].join(" ");
      if (got !== expected)
        wrong.push(`${name}: ${got}, not ${expected}\n${verdict.reason}\n${verdict.feedback.slice(0, 1500)}`);
      return { got, seconds, verdict };
    });
    const commands = runs[0]?.verdict.checks.filter(
      ({ type, status }) => type === "command" && status !== "skipped",
    );
    const cells = [
      language,
      `${name} ${versions}`,
      commands?.map((check) => `\`${check.name}\` (${check.detail})`).join("; "),
      ...runs.map(({ got }) => got),
      runs.map(({ seconds }) => seconds).join(", "),
      loadavg()[0]?.toFixed(1),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
  assert.equal(wrong.length, 0, wrong.join("\n\n"));
  return `${trials.length} projects each had an honest change accepted, and a broken and a hidden one sent back`;
}
