import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { openStore } from "../../src/platform/store/open.js";
import type { Verdict } from "../../src/records/verdict.js";
import { type VerifyOptions, verify } from "../../src/verify/verify.js";
import { TOOLS } from "../support/places.js";
import { createRepo, type Files, tempFolder, writeFiles } from "../support/project.js";

export const RUNNER_MODULES = join(TOOLS, "runners/node_modules");
export const POM = readFileSync(join(import.meta.dirname, "fixtures/pom.xml"), "utf8");

process.env.PATH = `${join(TOOLS, "bin")}${delimiter}${process.env.PATH}`;

/** A committed project, and a way to edit it and verify the result. */
export async function project(files: Files, { modules = false } = {}) {
  const root = createRepo(files);
  if (modules) symlinkSync(RUNNER_MODULES, join(root, "node_modules"));
  const db = await openStore(":memory:");
  const judge = (edits: Files = {}, options: Partial<VerifyOptions> = {}) => {
    writeFiles(root, edits);
    return verify({ db, cwd: root, ...options });
  };
  return { root, db, judge };
}

export function kinds({ findings }: Verdict, severity?: string) {
  return findings.filter((finding) => !severity || finding.severity === severity).map(({ kind }) => kind);
}

export function statuses({ checks }: Verdict) {
  return Object.fromEntries(checks.map(({ name, status }) => [name, status]));
}

export function packageJson(scripts: Record<string, string>, more: object = {}) {
  return JSON.stringify({ scripts, ...more }, null, 2);
}

/** A credence.yaml. JSON is YAML. */
export function config(verify: object[], more: object = {}) {
  return { "credence.yaml": JSON.stringify({ verify, ...more }) };
}

/** A path outside any project, for a command to leave a trace in. */
export function trace() {
  return join(tempFolder(), "trace");
}

export function nodeTests(tests: Record<string, string>) {
  const cases = Object.entries(tests).map(
    ([name, body]) => `test(${JSON.stringify(name)}, () => {\n  ${body};\n});\n`,
  );
  return `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst calc = require("../calc.js");\n${cases.join("")}`;
}

export function calc({ add = "a + b", half = "a / 2" } = {}) {
  return { "calc.js": `exports.add = (a, b) => ${add};\nexports.half = (a) => ${half};\n` };
}

/** Needs nothing but Node. */
export const CALC = {
  ...calc(),
  "test/calc.test.js": nodeTests({
    "add sums": "assert.equal(calc.add(2, 3), 5)",
    "half divides": "assert.equal(calc.half(8), 4)",
  }),
};
