import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runProcess } from "../../src/platform/process.js";
import { isRunning } from "../../src/workflow/store/lease.js";
import { needs } from "../support/needs.js";
import { POSTGRES, startPostgres } from "../support/postgres.js";
import { credence, git, ROOT, tempFolder, writeFiles } from "../support/project.js";
import { startTemporal, startWorker, TEMPORAL } from "../support/temporal.js";
import { assign, CHECK, createTeam, ON_CUE, ON_GUIDANCE, trail, until } from "./team.js";

it("passes a run from one worker to another through the remote, with the answer as a signal", {
  timeout: 600_000,
}, async (context) => {
  needs(context, TEMPORAL, POSTGRES);
  const [temporal, postgres] = await Promise.all([startTemporal(), startPostgres()]);
  context.onTestFinished(async () => void (await Promise.all([temporal.stop(), postgres.stop()])));
  const env = {
    CREDENCE_TEMPORAL_ADDRESS: temporal.address,
    CREDENCE_DATABASE_URL: await postgres.createDatabase(),
  };
  const {
    root: cwd,
    prompts,
    read,
    log,
  } = createTeam({
    roles: {
      engineer: { does: ON_GUIDANCE, verify: CHECK, confidence: { maxRetries: 0 } },
      writer: {
        does: `case "$prompt" in Hang*) sleep 600 & echo $! > "$LOG/pid"; wait;; Slow*) ${ON_CUE};; esac; echo Hi > NOTES.md`,
      },
    },
    steps: [{ type: "parallel", steps: [assign("engineer"), assign("writer")] }],
  });
  const remote = tempFolder("remote");
  git(remote, "init", "-q", "--bare");
  git(cwd, "remote", "add", "origin", remote);
  const json = async (...args: string[]) => (await credence([...args, "--json"], { cwd, env })).json();

  const first = await startWorker(env);
  context.onTestFinished(() => first.stop("SIGKILL"));
  const waiting = await json(
    "run",
    "chart.yaml",
    "--task",
    `Find it. ${"x".repeat(60_000)}`,
    "--no-wait",
    "--max-attempts",
    "2",
  );
  expect(waiting).toMatchObject({ status: "waiting", runtime: "temporal" });
  await first.stop();
  expect(first.child.exitCode).toBe(0);

  await json("inbox", "guide", waiting.questions[0].id, "forty-two");
  const second = await startWorker(env);
  context.onTestFinished(() => second.stop("SIGKILL"));
  await until(async () => (await json("runs", waiting.id)).stoppedBy === "attempts");
  const done = await json("resume", waiting.id, "--max-attempts", "3");
  expect(trail(done).sort()).toEqual([
    "engineer accept",
    "engineer accept",
    "engineer escalate",
    "writer accept",
  ]);
  expect([prompts("engineer").length, prompts("writer").length]).toEqual([2, 1]);
  expect(git(remote, "show", `${done.branch}:answer.cfg`, `${done.branch}:NOTES.md`)).toBe("42\nHi");
  expect(git(remote, "for-each-ref", "refs/credence")).toBe("");

  const described = await runProcess(
    [TEMPORAL, "workflow", "describe", "-w", waiting.id, "-o", "json", "--address", temporal.address],
    { cwd, env: { HOME: tempFolder() }, timeoutMs: 60_000 },
  );
  // The task is there once, as the workflow's input, and not again with each step.
  expect(Number(JSON.parse(described.stdout).workflowExecutionInfo.historySizeBytes)).toBeLessThan(150_000);

  const slow = await json("run", "chart.yaml", "--task", "Slow forty-two", "--detach");
  const isAccepted = async () => trail(await json("runs", slow.id)).length > 0;
  await until(async () => prompts("writer").length === 2 && isAccepted());
  const paused = await json("pause", slow.id);
  expect(paused).toMatchObject({ status: "stopped", stoppedBy: "paused" });
  expect(git(remote, "show", `${paused.branch}:answer.cfg`)).toBe("42");
  writeFiles(log, { cue: "" });
  await until(() => second.log().split(`${slow.id}: judge`).length === 3);
  expect(trail(await json("runs", slow.id))).toEqual(["engineer accept"]);
  expect(await json("resume", slow.id)).toMatchObject({ status: "completed" });
  expect(prompts("writer")).toHaveLength(2);

  const { id } = await json("run", "chart.yaml", "--task", "Hang", "--detach");
  const agent = Number(await until(() => read("pid")));
  expect(await json("cancel", id)).toMatchObject({ stoppedBy: "cancelled" });
  await until(() => !isRunning(agent));
});

it("says how to install Temporal's packages", async () => {
  const copy = tempFolder("install");
  for (const name of ["dist", "package.json"])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  mkdirSync(join(copy, "node_modules"));
  symlinkSync(
    realpathSync(join(ROOT, "node_modules/@photostructure")),
    join(copy, "node_modules/@photostructure"),
  );
  const env = { ...process.env, CREDENCE_TEMPORAL_ADDRESS: "127.0.0.1:1" };
  const result = await runProcess([process.execPath, "dist/credence.cjs", "worker"], {
    cwd: copy,
    env,
    timeoutMs: 150_000,
  });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringContaining("npm install @temporalio/")]);
});
