import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runProcess } from "../../src/platform/process.js";
import { needs } from "../support/needs.js";
import { commitAll, createRepo, git, ROOT, tempFolder, writeFiles } from "../support/project.js";
import { calculator, QUICK, wrong } from "./calculator.js";

it("passes actionlint, with the workflow that the docs give", async (context) => {
  needs(context, "actionlint");
  const workflow = readFileSync(join(ROOT, "docs/ci.md"), "utf8").match(/```yaml\n([^`]+)```/)?.[1] ?? "";
  // actionlint reads an action's inputs and outputs only when it is local to the workflow.
  const cwd = createRepo({
    "action.yml": readFileSync(join(ROOT, "action.yml")),
    ".github/workflows/verify.yml": workflow.replace("OWNER/credence@COMMIT", "./"),
  });

  expect(await runProcess(["actionlint"], { cwd, timeoutMs: 120_000 })).toMatchObject({
    stdout: "",
    exitCode: 0,
  });
});

it("judges a shallow checkout of a pull request against its merge base, and a push against what was there", async (context) => {
  needs(context, "bash");
  const origin = calculator(QUICK);
  const fork = git(origin, "rev-parse", "HEAD");
  git(origin, "checkout", "-qb", "feature");
  writeFiles(origin, { "add.js": wrong() });
  commitAll(origin);
  git(origin, "checkout", "-q", "main");
  writeFiles(origin, { "later.js": "1\n" });
  commitAll(origin);
  const [cwd, temp] = [tempFolder(), tempFolder()];
  git(cwd, "clone", "-q", "--depth=1", "--branch=feature", `file://${origin}`, ".");
  const runner = {
    GITHUB_ACTION_PATH: ROOT,
    RUNNER_TEMP: temp,
    GITHUB_OUTPUT: join(temp, "out"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
  };
  const run = (FAIL_ON: string, event = {}) =>
    runProcess(["bash", join(ROOT, "scripts/action.sh")], {
      cwd,
      timeoutMs: 170_000,
      env: { ...process.env, ...runner, BASE: "main", TASK: '--x "$(exit 9)"', FAIL_ON, ...event },
    });

  expect(await run("escalate")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^::error title=Credence/),
  });
  expect(readFileSync(runner.GITHUB_OUTPUT, "utf8")).toContain("action=retry");
  expect(readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8")).toContain(`against ${fork.slice(0, 12)}`);
  expect((await run("never")).exitCode).toBe(0);

  for (const BEFORE of [fork, "0".repeat(40)]) {
    const pushed = await run("escalate", { BASE: "feature", BEFORE });
    expect([pushed.exitCode, pushed.stdout]).toEqual([1, expect.stringContaining("sum")]);
  }
});
