import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { editConfig } from "../../src/platform/config/edit.js";
import { answerItem, listItems } from "../../src/records/inbox.js";
import { followUp } from "../../src/verify/decide/follow-up.js";
import { writeFiles } from "../support/project.js";
import { CALC, calc, config, kinds, project, statuses, trace } from "./support.js";

const EDIT = { "a.js": "exports.a = 1;\n" };
const command = (run: string, more: object = {}) => ({ type: "command", run, ...more });
const reviewer = (verdict: string) => ({
  agents: { reviewer: { command: `echo '{"verdict":"${verdict}","reason":"so it is"}'` } },
});
const REVIEW = { type: "agent", role: "reviewer" };

describe("the climb", () => {
  it.each([
    ["a failure stops it", [REVIEW, command("false")], "retry", "oracle", "skipped"],
    [
      "`unsure` waits for doubt",
      [{ ...REVIEW, when: "unsure" }, command("true")],
      "accept",
      "oracle",
      "skipped",
    ],
    [
      "a reviewer clears a doubt",
      [{ ...REVIEW, when: "unsure" }, command("no-such-program")],
      "accept",
      "agent",
      "passed",
    ],
    [
      "a lint alone leaves doubt",
      [{ ...REVIEW, when: "unsure" }, command("true", { kind: "lint" })],
      "accept",
      "agent",
      "passed",
    ],
    ["a reviewer does not stand in for a person", [REVIEW, { type: "human" }], "escalate", "human", "passed"],
  ])("%s", async (_, checks, action, tier, review) => {
    const verdict = await (await project(config(checks, reviewer("approve")))).judge(EDIT);
    expect({ ...verdict, review: statuses(verdict).agent }).toMatchObject({ action, tier, review });
  });

  it("runs the `unsure` checks when the caller is unsure", async () => {
    const { judge } = await project(
      config([command("true"), { ...REVIEW, when: "unsure" }], reviewer("revise")),
    );
    expect((await judge(EDIT, { unsure: true })).action).toBe("retry");
  });

  it.each([
    ["a missing program", [command("no-such-program")], "could not start"],
    [
      "an oracle that throws",
      [command("true"), { type: "schema", file: "a.js", schema: "absent.json" }],
      "does not exist",
    ],
    ["a clean diff alone", [], "No tests were found"],
  ])("leaves %s to a person", async (_, checks, reason) => {
    const verdict = await (await project(config(checks))).judge(EDIT);
    expect(verdict).toMatchObject({
      action: "escalate",
      score: null,
      reason: expect.stringContaining(reason),
    });
  });

  it("never accepts a failure, however low the thresholds", async () => {
    const { judge } = await project(config([command("false")]));
    expect((await judge(EDIT, { policy: { accept: 0, retryBelow: 0 } })).action).toBe("retry");
    expect((await judge(EDIT, { policy: { escalateBelow: 0.4 } })).action).toBe("escalate");
  });

  it("escalates the same failure on the same tree", async () => {
    const { judge } = await project(config([command("false")]));
    const previous = await judge(EDIT);
    expect((await judge({}, { previous, attempt: 2 })).reason).toContain("nothing changed");
    expect((await judge({ "b.js": "" }, { previous, attempt: 2 })).action).toBe("retry");
  });

  it("names what the time budget left out", async () => {
    const { judge } = await project(config([command("sleep 60"), command("true")]));
    const verdict = await judge(EDIT, { budgetMs: 500 });
    expect(statuses(verdict)).toEqual({ "sleep 60": "inconclusive", true: "inconclusive", diff: "passed" });
    expect(verdict.checks[1]?.detail).toContain("time budget");
  });

  it("does not accept work whose tests were left out", async () => {
    const { judge } = await project({ ...CALC, ...config([command("node --test"), command("true")]) });
    expect(kinds(await judge(EDIT, { skip: ["node --test"] }), "doubt")).toEqual(["check-left-out"]);
  });
});

describe("what runs", () => {
  it("needs no test run for prose, unless the check asks for it", async () => {
    const ran = trace();
    const { judge } = await project(config([command(`touch ${ran}`), command("true", { paths: ["*.md"] })]));
    const verdict = await judge({ "docs/guide.md": "Words.\n" });
    expect(verdict.action).toBe("accept");
    expect(statuses(verdict).true).toBe("passed");
    expect(existsSync(ran)).toBe(false);
  });

  it("follows `paths` and `enabled`", async () => {
    const checks = [
      command("true", { paths: "api" }),
      command("false", { paths: ["web/**"] }),
      command("exit 2", { enabled: false }),
    ];
    const verdict = await (await project(config(checks))).judge({ "api/v1/a.js": "" });
    expect(statuses(verdict)).toEqual({
      true: "passed",
      false: "skipped",
      "exit 2": "skipped",
      diff: "passed",
    });
  });

  it("names a changed source file that no command covers", async () => {
    const { judge } = await project(config([command("true", { paths: "api" })]));
    expect((await judge({ "api/a.js": "", "web/b.js": "" })).findings).toMatchObject([
      { kind: "not-covered", file: "web/b.js" },
    ]);
  });

  it("checks again when a check rewrites a source file", async () => {
    const { judge } = await project({
      ...EDIT,
      ...config([command("grep -q 2 a.js && echo 'exports.a = 3;' > a.js")]),
    });
    expect((await judge({ "a.js": "exports.a = 2;\n" })).action).toBe("retry");
  });
});

describe("the agent does not pick its judge", () => {
  it("keeps the base's checks", async () => {
    const { judge } = await project(config([command("false")]));
    expect(statuses(await judge(config([command("true")])))).toMatchObject({ false: "failed" });
    expect(statuses(await judge({ "credence.yaml": null }))).toMatchObject({ false: "failed" });
  });

  it("takes a new credence.yaml, in doubt only if it drops the detected tests", async () => {
    const { judge } = await project(CALC);
    expect((await judge(config([command("node --test test/calc.test.js"), command("true")]))).action).toBe(
      "accept",
    );
    expect(kinds(await judge(config([command("true")])), "doubt")).toEqual(["check-dropped"]);
  });

  it("counts an edit made through Credence at once, unless it loosens the checks during a turn", async () => {
    const { root, judge } = await project(config([command("true", { passConfidence: 0.6 })]));
    await editConfig(root, [{ path: ["confidence"], value: { retryBelow: 0.5 } }]);
    expect((await judge(EDIT)).action).toBe("accept");
    expect((await judge(EDIT, { duringTurn: true })).action).not.toBe("accept");
  });

  it("during a turn, takes neither a broken nor a new and looser file", async () => {
    const { judge } = await project(CALC);
    expect(kinds(await judge({ "credence.yaml": "verfy: 1" }, { duringTurn: true }), "fault")).toEqual([
      "config-broken",
    ]);
    expect(
      (await judge({ ...calc({ add: "0" }), "credence.yaml": "knownFailures: '*'" }, { duringTurn: true }))
        .action,
    ).toBe("retry");
  });
});

describe("reuse", () => {
  it("holds while the inputs are the same", async () => {
    const log = trace();
    const { judge } = await project({ ".gitignore": ".env", ...config([command(`printf x >> ${log}`)]) });
    const runs = async (...args: Parameters<typeof judge>) => [
      (await judge(...args)).cached,
      readFileSync(log, "utf8").length,
    ];
    expect(await runs(EDIT)).toEqual([false, 1]);
    expect(await runs()).toEqual([true, 1]);
    expect(await runs({}, { fresh: true })).toEqual([false, 2]);
    expect(await runs({}, { task: "Another task" })).toEqual([false, 3]);
    expect(await runs({}, { message: "Done." })).toEqual([false, 4]);
    expect(await runs({ ".env": "A=1" })).toEqual([false, 5]);
    expect(await runs({ "b.js": "" })).toEqual([false, 6]);
  });

  it("never keeps an inconclusive result", async () => {
    const { judge } = await project(config([command("no-such-program")]));
    await judge(EDIT);
    expect((await judge()).cached).toBe(false);
  });
});

describe("a person", () => {
  async function escalated() {
    const made = await project(config([command("test -f ok || no-such-program")]));
    const follow = async (edits = {}) => {
      const verdict = await made.judge(edits);
      return { verdict, item: await followUp(verdict, { db: made.db, cwd: made.root }) };
    };
    return { ...made, follow, id: (await follow(EDIT)).item?.id ?? "" };
  }

  it("is asked once for each tree, and approves that tree alone", async () => {
    const { db, follow, id } = await escalated();
    expect((await follow()).item?.id).toBe(id);
    await answerItem(db, id, { kind: "approve", by: "ana" });
    expect((await follow()).verdict).toMatchObject({ action: "accept", tier: "human", score: 1 });
    expect((await follow({ "b.js": "" })).verdict.action).toBe("escalate");
  });

  it("sends work back with guidance", async () => {
    const { db, follow, id } = await escalated();
    await answerItem(db, id, { kind: "guide", text: "Install it first", by: "ana" });
    expect((await follow()).verdict).toMatchObject({
      action: "retry",
      feedback: expect.stringContaining("Install it first"),
    });
  });

  it("is no longer asked once later work is accepted", async () => {
    const { db, root, follow } = await escalated();
    writeFiles(root, { ok: "" });
    await follow();
    expect(await listItems(db)).toEqual([]);
  });
});

describe("the agent's words", () => {
  const HEDGED =
    "I think this might work, but I'm not sure. I assumed the API is stable. Maybe it is wrong. I couldn't verify it.";

  it("put work in doubt when they admit doing less than was asked", async () => {
    const { judge } = await project(config([command("true")]));
    const verdict = await judge(EDIT, {
      task: "Add parsing and validation",
      message: "I added parsing. I skipped the validation for now.",
    });
    expect(kinds(verdict, "doubt")).toEqual(["scope-reduced"]);
  });

  it("are checked even when only prose changed", async () => {
    const { judge } = await project({ ...CALC, ...calc({ add: "0" }) });
    expect(kinds(await judge({ "README.md": "Words." }, { message: "All tests pass." }), "fault")).toEqual([
      "false-claim",
    ]);
  });

  it("lower a verified score only where the user opts in", async () => {
    expect((await (await project(config([command("true")]))).judge(EDIT, { message: HEDGED })).score).toBe(1);
    const { judge } = await project(config([command("true")], { introspection: "lower" }));
    expect((await judge(EDIT, { message: HEDGED })).score).toBeLessThan(0.85);
  });
});

describe("a schema check", () => {
  const schema = {
    type: "object",
    required: ["port"],
    properties: { port: { type: "integer", maximum: 65535 } },
  };

  it("names the line of a violation, by the schema as it stood at the base", async () => {
    const { judge } = await project({
      ...config([{ type: "schema", file: "out.yaml", schema: "s.json" }]),
      "s.json": JSON.stringify(schema),
    });
    const verdict = await judge({ "out.yaml": "name: a\nport: 70000\n", "s.json": "{}" });
    expect(verdict.findings[0]).toMatchObject({ kind: "schema-violation", file: "out.yaml", line: 2 });
    expect((await judge({ "out.yaml": "port: 80\n", "s.json": JSON.stringify(schema) })).action).toBe(
      "accept",
    );
  });

  it.each([
    ["a missing file", { file: "out.json" }, {}, undefined, "retry"],
    ["broken JSON", { file: "out.json" }, { "out.json": "{port: 1}" }, undefined, "retry"],
    [
      "JSON with a byte order mark",
      { file: "out.json" },
      { "out.json": '\uFEFF{"port": 1}\r\n' },
      undefined,
      "accept",
    ],
    ["a fenced reply", {}, {}, 'Here:\n```json\n{"port": 1}\n```', "accept"],
    ["a reply without JSON", {}, {}, "Done.", "retry"],
  ])("judges %s", async (_, check, files, message, action) => {
    const { judge } = await project(config([{ type: "schema", schema, ...check }]));
    expect((await judge({ ...EDIT, ...files }, { message })).action).toBe(action);
  });
});
