import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { answer, runTeam } from "./in-process.js";
import { APPROVE, assign, BOTCH, CHECK, FIX, ON_GUIDANCE, REJECT, trail } from "./team.js";

const once = { confidence: { maxRetries: 0 } };
const engineer = { does: FIX, verify: CHECK, ...once };
const review = { type: "review", reviewer: "reviewer", subject: "${step_0_result}" };
const parallel = (...steps: unknown[]) => ({ type: "parallel", steps });
const writes = (file: string, text: string, run = `test -f ${file}`) => ({
  does: `echo ${text} > ${file}`,
  verify: { type: "command", run },
  ...once,
});
const condition = (check: string, yes: unknown, no?: unknown) => ({
  type: "condition",
  check,
  // biome-ignore lint/suspicious/noThenProperty: the chart format names it
  then: yes,
  else: no,
});

describe("review and approve", () => {
  it.each([review, { type: "approve", approver: "reviewer" }])(
    "a rejection by $type stops the work",
    async (step) => {
      const { run, prompts } = await runTeam({
        roles: { engineer, reviewer: { does: REJECT }, after: { does: "true" } },
        steps: [assign("engineer"), step, { type: "aggregate", method: "merge" }, assign("after")],
      });
      expect(run).toMatchObject({
        status: "failed",
        branch: null,
        reason: expect.stringContaining("misleading"),
        kept: [{}],
      });
      expect(prompts("reviewer")[0]).toContain("+42");
      expect(prompts("after")).toEqual([]);
    },
  );

  it("goes on when a later step reads the rejection, and reads step_N_result inside step N", async () => {
    const { run, prompts } = await runTeam({
      roles: {
        engineer: { ...engineer, does: `${FIX} $turn` },
        reviewer: { does: `if [ $turn = 1 ]; then ${REJECT}; else ${APPROVE}; fi` },
      },
      steps: [
        assign("engineer"),
        review,
        condition("!${step_1_result.approved}", {
          type: "sequential",
          steps: [
            assign("engineer", "Mend: ${step_1_result.issues}"),
            { ...review, subject: "${step_2_result}" },
          ],
        }),
      ],
    });
    expect(run).toMatchObject({ status: "completed", output: ["fixed 2", { approved: true, issues: [] }] });
    expect(prompts("engineer")[1]).toContain("Mend: reviewer: the name is misleading");
    expect(prompts("reviewer")[1]).toContain("fixed 2");
  });

  it("asks a person when the reviewer gives no verdict", async () => {
    const { run } = await runTeam({
      roles: { engineer, reviewer: { does: "exit 1" } },
      steps: [assign("engineer"), review],
    });
    expect(run.questions[0].reason).toContain("gave no verdict");
    expect(await answer(run, "approve")).toMatchObject({ status: "completed", output: { approved: true } });
  });

  it("sends an approver's guidance to the author, and asks again", async () => {
    const { run, prompts } = await runTeam({
      roles: { engineer: { ...engineer, does: `${FIX}; echo $turn > turn.cfg` } },
      steps: [assign("engineer"), { type: "approve", approver: "human" }],
    });
    const again = await answer(run, "guide", "Tidy it up");
    expect(prompts("engineer")[1]).toContain("Tidy it up");
    expect((await answer(again, "reject")).status).toBe("failed");
  });

  it("leaves work that no check covers to the review that follows", async () => {
    const { run } = await runTeam({
      roles: { engineer: { does: "echo 'x()' > app.js" }, reviewer: { does: APPROVE } },
      steps: [assign("engineer"), review],
    });
    expect(run).toMatchObject({
      status: "completed",
      decisions: [{ score: null }, { role: "reviewer", score: 0.9 }],
    });
  });
});

describe("condition", () => {
  it("compares values, and takes scores from checks alone", async () => {
    const { run } = await runTeam({
      roles: {
        guesser: { does: `echo '{"risk": 0.1, "confidence": 0.99}'` },
        echo: { does: 'echo "$prompt"' },
      },
      steps: [
        assign("guesser"),
        condition("${step_0_result.risk} > 0.8", assign("echo", "high"), assign("echo", "low")),
        condition("${step_0_result.confidence} > 0.8", assign("echo", "sure"), assign("echo", "unsure")),
      ],
      workflow: { output: { risk: "step_1_result", both: "${step_1_result} and ${step_2_result}" } },
    });
    expect(run.output).toEqual({ risk: "low", both: "low and unsure" });
  });

  it("fails on a member that the result lacks", async () => {
    const { run } = await runTeam({
      roles: { a: { does: "echo hello" } },
      steps: [assign("a"), assign("a", "${step_0_result.plan}")],
    });
    expect(run).toMatchObject({
      status: "failed",
      output: "hello",
      reason: expect.stringContaining("step_0_result.plan"),
    });
  });
});

describe("parallel", () => {
  it("merges the parts and verifies them together", async () => {
    const { run, delivered } = await runTeam({
      roles: { a: writes("a.cfg", "A"), b: writes("b.cfg", "B") },
      steps: [parallel(assign("a"), assign("b"))],
    });
    expect(run).toMatchObject({
      status: "completed",
      kept: [],
      decisions: [{}, {}, { step: "0", action: "accept" }],
    });
    expect(delivered("a.cfg") + delivered("b.cfg")).toBe("AB");
  });

  it("does not accept parts that pass alone and fail together", async () => {
    const { run } = await runTeam({
      roles: { a: writes("a.cfg", "A", "test ! -f b.cfg"), b: writes("b.cfg", "B") },
      steps: [parallel(assign("a"), assign("b"))],
    });
    expect(run).toMatchObject({ status: "waiting", branch: null });
  });

  it("gives a conflict to the supervisor, who must remove its markers", async () => {
    const { run, delivered, prompts } = await runTeam({
      roles: {
        a: { ...writes("x.cfg", "A"), reportsTo: "lead" },
        b: writes("x.cfg", "B"),
        lead: { does: "[ $turn = 1 ] || echo AB > x.cfg", confidence: { maxRetries: 1 } },
      },
      steps: [parallel(assign("a"), assign("b"))],
    });
    expect(trail(run).slice(2)).toEqual(["a escalate", "lead retry", "lead accept"]);
    expect(prompts("lead")[0]).toContain("conflicts in x.cfg");
    expect(delivered("x.cfg")).toBe("AB");
  });

  it("lets a question hold up only its own branch, and keeps to maxParallel", async () => {
    const alone = (does: string) => `mkdir "$LOG/busy" || touch "$LOG/overlap"; ${does}; rmdir "$LOG/busy"`;
    const { run, prompts, log, delivered } = await runTeam({
      roles: {
        stuck: { ...engineer, does: alone(ON_GUIDANCE) },
        free: { does: alone("echo $turn > NOTES.md") },
      },
      steps: [
        {
          ...parallel(assign("stuck"), { type: "sequential", steps: [assign("free"), assign("free")] }),
          maxParallel: 1,
        },
      ],
    });
    expect(run.status).toBe("waiting");
    expect(prompts("free")).toHaveLength(2);
    await answer(run, "guide", "forty-two");
    expect(delivered("NOTES.md")).toBe("2");
    expect(existsSync(join(log, "overlap"))).toBe(false);
  });

  it("withdraws the other questions when one branch fails", async () => {
    const { run } = await runTeam({
      roles: { a: { ...engineer, does: BOTCH }, b: { ...engineer, does: "echo 1 > answer.cfg" } },
      steps: [parallel(assign("a"), assign("b"))],
    });
    expect(run.openQuestions).toBe(2);
    expect(await answer(run, "reject")).toMatchObject({ status: "failed", openQuestions: 0, kept: [{}, {}] });
  });
});

describe("aggregate", () => {
  const says = (text: string) => ({ does: `echo '${text}'` });
  const aggregated = (method: string, roles: Record<string, { does: string }>) =>
    runTeam({
      roles,
      steps: [parallel(...Object.keys(roles).map((role) => assign(role))), { type: "aggregate", method }],
    });

  it("prefers a verified result to a confident one, and to one that failed", async () => {
    const { run, delivered } = await aggregated("best", {
      boaster: says("CONFIDENCE: 0.99"),
      failer: { ...engineer, does: BOTCH },
      engineer,
    });
    expect(run).toMatchObject({ status: "completed", output: "fixed", kept: [{}] });
    expect(delivered("answer.cfg")).toBe("42");
  });

  it("finds agreement between different agents", async () => {
    expect(
      (await aggregated("consensus", { a: says("No"), b: says("Yes"), c: says("yes.") })).run.output,
    ).toBe("Yes");
  });

  it("takes a tie to a person", async () => {
    const { run } = await aggregated("majority", { a: says("yes"), b: says("no") });
    expect(run.questions[0].reason).toContain("no majority");
    expect((await answer(run, "approve")).output).toBe("yes");
  });

  it("loses no reply in a merge", async () => {
    const { run } = await aggregated("merge", {
      a: says('{"x": 1, "all": [1]}'),
      b: says('{"x": 2, "all": [2], "y": 3}'),
    });
    expect(run.output).toEqual({ x: [1, 2], all: [1, 2], y: 3 });
  });

  it.each([
    [APPROVE, "completed"],
    [REJECT, "failed"],
  ])("counts reviewers' votes", async (does, status) => {
    const { run } = await runTeam({
      roles: { a: { does: APPROVE }, b: { does: REJECT }, c: { does } },
      steps: [
        parallel(...["a", "b", "c"].map((reviewer) => ({ type: "review", reviewer, subject: "a plan" }))),
        { type: "aggregate", method: "majority" },
      ],
    });
    expect(run.status).toBe(status);
  });
});

describe("instances", () => {
  it("keeps a verified patch, and of those the one that the others agree with", async () => {
    const does = `case $CREDENCE_INSTANCE in 1) ${BOTCH};; 2) ${FIX}; echo odd > extra.cfg;; *) ${FIX} $CREDENCE_INSTANCE;; esac`;
    const { run } = await runTeam({ roles: { engineer: { ...engineer, does, minInstances: 4 } } });
    expect(run).toMatchObject({ status: "completed", output: "fixed 3", kept: [{}, {}] });
  });

  it("asks one question when all fail", async () => {
    const { run } = await runTeam({
      roles: { engineer: { ...engineer, does: ON_GUIDANCE, minInstances: 2 } },
    });
    expect(run.openQuestions).toBe(1);
    expect((await answer(run, "guide", "forty-two")).status).toBe("completed");
  });

  it("gives the task to one instance after select", async () => {
    const select = { type: "select", role: "pool", criteria: "round_robin" };
    const { run, prompts } = await runTeam({
      roles: { pool: { does: "echo $CREDENCE_INSTANCE", minInstances: 3 } },
      steps: [select, select, assign("pool", "You are ${step_1_result}")],
    });
    expect([run.output, ...prompts("pool")]).toEqual(["2", "You are pool-2"]);
  });
});

describe("verify", () => {
  const roles = {
    writer: { ...writes("a.cfg", "A"), does: `echo A > a.cfg; [ $turn = 1 ] || { ${FIX}; }` },
    fixer: { does: FIX },
  };

  it.each([
    [{ action: "fail" }, "failed", ["writer escalate"]],
    [{ action: "surface" }, "waiting", ["writer escalate"]],
    [{ action: "retry" }, "completed", ["writer retry", "writer accept"]],
    [{ action: "escalate", to: "fixer", threshold: 0.6 }, "completed", ["writer escalate", "fixer accept"]],
  ])("routes a failure by %j", async (onLow, status, decisions) => {
    const { run } = await runTeam({
      roles,
      steps: [assign("writer"), { type: "verify", oracle: CHECK, onLow }],
    });
    expect([run.status, ...trail(run).slice(1)]).toEqual([status, ...decisions]);
  });
});
