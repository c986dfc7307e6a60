// Each test runner through a whole verification, and then through repeated runs in one scratch copy.
import assert from "node:assert/strict";
import { parseConfig } from "../src/platform/config/config.js";
import { findRepository } from "../src/platform/git.js";
import { readChange } from "../src/verify/change/read-change.js";
import { withScratch } from "../src/verify/oracles/command/trial.js";
import { chooseChecks } from "../src/verify/plan/choose-checks.js";
import { SAMPLES, SLOW_SAMPLES } from "../test/runners/samples.js";
import { kinds, project, RUNNER_MODULES } from "../test/verify/support.js";

export default async function soak(): Promise<string> {
  const samples = Object.entries({ ...SAMPLES, ...SLOW_SAMPLES }).filter(([name]) =>
    name.includes(process.env.RUNNER ?? ""),
  );
  for (const [name, sample] of samples) {
    const { root, judge } = await project(
      { ...sample.files, ...sample.source("a + b", "a / 4") },
      { modules: sample.needs.includes(RUNNER_MODULES) },
    );
    if (name in SLOW_SAMPLES) {
      const broken = await judge(sample.source("a * b", "a / 4"));
      assert.deepEqual(kinds(broken), ["test-failed", "old-failure"], `${name}: ${broken.feedback}`);
      for (const fresh of [false, true])
        assert.equal((await judge(sample.source("b + a", "a / 2"), { fresh })).action, "accept", name);
    }
    const repository = await findRepository(root);
    const change = await readChange(repository);
    const { checks } = await chooseChecks(change, {});
    const commands = checks.flatMap((check) =>
      check.type === "command" ? [{ ...check, name, applies: true, detected: false }] : [],
    );
    const limits = { deadline: Infinity, signal: new AbortController().signal, progress() {} };
    const session = {
      repository,
      change,
      commands,
      config: parseConfig(""),
      strict: false,
      all: true,
      fresh: false,
      stamp: "",
      ...limits,
    };
    await withScratch(session, "work", async (scratch) => {
      // The edits are of one size and follow at once, which is when a stale cache would hide them.
      for (const [add, expected] of [
        ["a + b", "passed"],
        ["a - b", "failed"],
        ["b + a", "passed"],
        ["a + (", "broken"],
      ] as const) {
        for (const [path, text] of Object.entries(sample.source(add, "a / 2")))
          await scratch.write(path, String(text));
        const { status, output } = await scratch.runTests({
          only: [{ file: sample.test }],
          stopAtFirstFailure: true,
        });
        assert.equal(status, expected, `${name}, with ${add}: ${status}\n${output}`);
      }
    });
  }
  return `${samples.length} runners saw each edit in a scratch copy`;
}
