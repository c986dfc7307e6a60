import { expect, it } from "vitest";
import { resumeRun } from "../../src/workflow/runs.js";
import { isRunning } from "../../src/workflow/store/lease.js";
import { git } from "../support/project.js";
import { db, runTeam } from "./in-process.js";
import { APPROVE, assign, BOTCH, CHECK, FIX, trail } from "./team.js";

const result = (fields: object) =>
  `echo '${JSON.stringify({ type: "result", subtype: "success", ...fields })}'`;

it("stops at the limit on attempts with its partial result, and goes on when that is raised", async () => {
  const { run, root, prompts } = await runTeam({
    roles: { engineer: { does: FIX, verify: CHECK }, writer: { does: "echo Hi > NOTES.md" } },
    steps: [assign("engineer"), assign("writer")],
    chart: { limits: { attempts: 1 } },
  });
  expect(run).toMatchObject({ status: "stopped", stoppedBy: "attempts", output: "fixed" });
  expect(git(root, "show", `${run.branch}:answer.cfg`)).toBe("42");
  expect((await resumeRun(db, run.id)).status).toBe("stopped");
  expect((await resumeRun(db, run.id, { limits: { attempts: 2 } })).status).toBe("completed");
  expect(prompts("engineer")).toHaveLength(1);
});

it("keeps to a step's own limit, even between parallel turns", async () => {
  const { run, prompts } = await runTeam({
    roles: { engineer: { does: BOTCH, verify: CHECK, minInstances: 3 } },
    steps: [assign("engineer", "Go", { limits: { attempts: 2 } })],
  });
  expect(run).toMatchObject({
    status: "stopped",
    reason: expect.stringContaining("Step 0 reached its limit of 2 attempts"),
  });
  expect(prompts("engineer")).toHaveLength(2);
});

it("never counts unknown usage as zero", async () => {
  const { run } = await runTeam({
    roles: { talker: { does: "seq 1000" } },
    steps: [assign("talker"), assign("talker")],
    chart: { limits: { tokens: 500 } },
  });
  expect(run).toMatchObject({ stoppedBy: "tokens", spend: { attempts: 1, estimated: 1 } });
});

it("counts reported usage as it is", async () => {
  const { run } = await runTeam({
    roles: { engineer: { does: result({ result: "ok", usage: { input_tokens: 70, output_tokens: 7 } }) } },
  });
  expect(run.spend).toMatchObject({ tokens: 77, estimated: 0, attempts: 1 });
});

it("ends the whole process group when time is up, and judges nothing", async () => {
  const { run, read } = await runTeam({
    roles: {
      engineer: { does: 'echo half > half.cfg; sleep 600 & echo $! > "$LOG/pid"; wait', verify: CHECK },
    },
    chart: { limits: { ms: 4000 } },
  });
  expect(run).toMatchObject({ status: "stopped", stoppedBy: "ms", decisions: [], kept: [{}] });
  expect(isRunning(Number(read("pid")))).toBe(false);
});

it("backs off after a provider's error that exits 0, and spends no retry on it", async () => {
  const does = `if [ $turn = 1 ]; then ${result({ is_error: true, result: "API Error: 529" })}; else ${FIX}; fi`;
  const { run } = await runTeam({
    roles: { engineer: { does, verify: CHECK, confidence: { maxRetries: 0 } } },
  });
  expect(run).toMatchObject({ status: "completed", decisions: [{ attempt: 1 }], spend: { attempts: 1 } });
});

it("parks when a quota is used up, and goes on from the same work", async () => {
  const does = `if [ $turn = 1 ]; then echo half > half.cfg; echo 'You have hit your usage limit' >&2; exit 1; fi; ${FIX}`;
  const { run, delivered } = await runTeam({ roles: { engineer: { does, verify: CHECK } } });
  expect(run).toMatchObject({ status: "stopped", stoppedBy: "quota", decisions: [] });
  expect(trail(await resumeRun(db, run.id))).toEqual(["engineer accept"]);
  expect(delivered("half.cfg")).toBe("half");
});

it("parks when it is the reviewer's quota that is used up, and judges the same work later", async () => {
  const does = `if [ $turn = 1 ]; then echo 'You have hit your usage limit' >&2; exit 1; fi; ${APPROVE}`;
  const { run, prompts } = await runTeam({
    roles: { engineer: { does: FIX, verify: { type: "agent", role: "reviewer" } }, reviewer: { does } },
  });
  expect(run).toMatchObject({ stoppedBy: "quota", decisions: [] });
  expect(trail(await resumeRun(db, run.id))).toEqual(["engineer accept"]);
  expect(prompts("engineer")).toHaveLength(1);
});
