import { expect, it } from "vitest";
import { recordDecision } from "../../test/support/decisions.js";
import { commitAll, createRepo, git, writeFiles } from "../../test/support/project.js";
import { describeStores } from "../../test/support/stores.js";
import { isDrawn, sampleForAudit } from "../records/audit-sample.js";
import { answerItem, listItems, openItem } from "../records/inbox.js";
import { listEntries } from "../records/journal.js";
import { giveFeedback } from "./outcomes.js";
import { stats } from "./stats.js";

const check = (name, status) => ({ name, type: "command", status, score: null, detail: "" });
const doubt = { kind: "test-removed", severity: "doubt", check: "diff", file: null, line: null, message: "" };

describeStores("stats", (store) => {
  it("counts attempts, retries, false alarms and misses by agent, check and finding", async () => {
    const { db } = store;
    const passed = [check("test", "passed"), check("diff", "passed")];
    const ann = { agent: "ann", run: "one", at: Date.UTC(2026, 0, 7) };
    await recordDecision(db, { action: "retry", score: 0, checks: [check("test", "failed")] }, ann);
    const missed = await recordDecision(db, { checks: passed }, { ...ann, attempt: 2 });
    await giveFeedback(db, { id: missed.id, label: "good", by: "me" });
    await giveFeedback(db, { id: missed.id, label: "bad", by: "me" });
    const held = await recordDecision(
      db,
      { action: "escalate", score: null, checks: passed, findings: [doubt] },
      { agent: "bob" },
    );
    const item = await openItem(db, { reason: "", source: "verify", decision: held.id, details: {} });
    await answerItem(db, item.id, { kind: "approve", by: "me" });
    const clean = await recordDecision(db, { checks: passed }, { agent: "bob" });
    await recordDecision(db, { checks: passed, tree: clean.tree, cached: true }, { agent: "bob" });

    const { overall, byAgent, byCheck, byFinding, byScore, series } = await stats(db, { period: "week" });

    expect(overall).toMatchObject({
      work: 3,
      firstAttemptSuccess: { count: 1, of: 3 },
      retriesHelped: { count: 1, of: 1 },
      falseAlarms: { count: 1, of: 1 },
      misses: { count: 1, of: 1 },
      neededPerson: { count: 1, of: 3 },
    });
    expect(byAgent.map((row) => [row.name, row.work, row.misses.count])).toEqual([
      ["bob", 2, 0],
      ["ann", 1, 1],
    ]);
    expect(byCheck.map((row) => [row.name, row.retriesHelped.count, row.falseAlarms.count])).toEqual([
      ["diff", 0, 1],
      ["test", 1, 0],
    ]);
    expect(byFinding).toMatchObject([
      { name: "test-removed", falseAlarms: { share: 1 }, neededPerson: { share: 1 } },
    ]);
    expect(byScore).toEqual([
      { from: 0, attempts: 1, good: 0, bad: 0 },
      { from: 1, attempts: 2, good: 0, bad: 1 },
    ]);
    expect(series.map((row) => row.work)).toEqual([1, 2]);
    expect(series[0].name).toBe("2026-01-05");
    await stats(db);
    expect(await listEntries(db, { kind: "outcome" })).toHaveLength(3);
  });

  it("counts an escalation in a run only if it reached a person", async () => {
    const { db } = store;
    await recordDecision(db, { action: "escalate" }, { source: "run", run: "to-a-senior" });
    const { id } = await recordDecision(db, { action: "escalate" }, { source: "run", run: "to-a-person" });
    await openItem(db, { reason: "", source: "run", decision: id, details: {} });

    expect((await stats(db)).overall.neededPerson).toMatchObject({ count: 1, of: 2 });
  });

  it("asks once about drawn work, and counts the answer as a spot check", async () => {
    const { db } = store;
    const offer = (verdict, rate) => sampleForAudit(db, rate, { verdict, project: null, agent: null });
    const verdict = await recordDecision(db, { tree: "4000000000" });
    expect(await offer(verdict, 0.25)).toBeNull();
    expect(await offer({ ...verdict, action: "retry" }, 1)).toBeNull();
    await offer(verdict, 0.26);
    await offer(verdict, 0.26);
    const items = await listItems(db);
    await answerItem(db, items[0].id, { kind: "reject", by: "me" });

    expect(items).toHaveLength(1);
    expect(await stats(db)).toMatchObject({
      audit: { count: 1, of: 1, high: 1 },
      overall: { neededPerson: { count: 0 } },
    });
  });

  it("counts a revert as a miss until it is itself reverted", async () => {
    const { db } = store;
    const project = createRepo({ "a.js": "1" });
    const accept = async (files, exact) => {
      const base = git(project, "rev-parse", "HEAD");
      writeFiles(project, files);
      const commit = commitAll(project);
      const tree = exact ? git(project, "rev-parse", "HEAD^{tree}") : "with-untracked-notes";
      await recordDecision(db, { base, tree, files: [...Object.keys(files), "notes"] }, { project });
      return commit;
    };
    const misses = async () => (await stats(db, { project })).overall.misses.count;
    const first = await accept({ "a.js": "2" }, true);
    await accept({ "b.js": "1" }, false);
    expect(await misses()).toBe(0);
    writeFiles(project, { "b.js": null });
    commitAll(project, "Take that out again");
    expect(await misses()).toBe(1);
    git(project, "revert", "--no-edit", first);
    expect(await misses()).toBe(2);
    git(project, "revert", "--no-edit", "HEAD");
    expect(await misses()).toBe(1);
  });
});

it("draws nothing at a rate of 0 and everything at 1", () => {
  expect([isDrawn("00000000", 0), isDrawn("ffffffff", 1)]).toEqual([false, true]);
});
