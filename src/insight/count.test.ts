import { expect, it } from "vitest";
import { recordDecision } from "../../test/support/decisions.js";
import { fc } from "../../test/support/seeded.js";
import { openStore } from "../platform/store/open.js";
import { answerItem, openItem } from "../records/inbox.js";
import { giveFeedback } from "./outcomes.js";
import { stats } from "./stats.js";

/** One task's story. The expected figures are counted from these, and never from the journal. */
const story = fc.record({
  retries: fc.integer({ min: 0, max: 2 }),
  endsWith: fc.constantFrom("engineer", "architect", "person"),
  /** The architect leaves the files as it found them. */
  isIdle: fc.boolean(),
  isGood: fc.boolean(),
  run: fc.constantFrom("one", "two"),
});

it("agrees with a count of the stories that made the journal, however their steps interleave", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(story, { minLength: 1, maxLength: 12 }), async (stories) => {
      const db = await openStore(":memory:");
      await Promise.all(
        stories.map(async ({ retries, endsWith, isIdle, isGood, run }, n) => {
          const record = (role, attempt, action, tree) =>
            recordDecision(
              db,
              { action, tree: `${n}/${tree}` },
              { source: "run", task: `Task ${n}.`, agent: `${role}-agent`, run, role, attempt },
            );
          for (let attempt = 1; attempt <= retries; attempt++)
            await record("engineer", attempt, "retry", attempt);
          let last = await record(
            "engineer",
            retries + 1,
            endsWith === "engineer" ? "accept" : "escalate",
            "last",
          );
          if (endsWith === "architect") last = await record("architect", 1, "accept", "mended");
          if (endsWith !== "person")
            return giveFeedback(db, { id: last.id, label: isGood ? "good" : "bad", by: "me" });
          last = await record("architect", 1, "escalate", isIdle ? "last" : "other");
          const item = await openItem(db, { reason: "", source: "run", run, decision: last.id, details: {} });
          return answerItem(db, item.id, { kind: isGood ? "approve" : "reject", by: "me" });
        }),
      );
      const { overall, byRole, byAgent } = await stats(db);
      await db.close();

      const count = (is) => stories.filter(is).length;
      const sum = (of) => stories.reduce((total, one) => total + of(one), 0);
      const asked = count((one) => one.endsWith === "person");
      const climbed = count((one) => one.endsWith !== "engineer");
      const heldUp = (one) => (one.endsWith === "person" ? 1 + one.isIdle : 0);
      expect(overall).toMatchObject({
        work: stories.length,
        decisions: sum((one) => one.retries + 1) + climbed,
        firstAttemptSuccess: { count: count((one) => one.endsWith === "engineer" && one.retries === 0) },
        retriesHelped: {
          count: sum((one) => (one.endsWith === "engineer" ? one.retries : 0)),
          of: sum((one) => one.retries),
        },
        neededPerson: { count: asked, of: stories.length },
        misses: {
          count: count((one) => one.endsWith !== "person" && !one.isGood),
          of: stories.length - asked,
        },
        falseAlarms: { count: sum((one) => heldUp(one) * one.isGood), of: sum(heldUp) },
      });
      const rows = [
        ["engineer", stories.length, 0],
        ...(climbed > 0 ? [["architect", climbed, asked]] : []),
      ].sort();
      for (const figures of [byRole, byAgent])
        expect(
          figures.map((row) => [row.name.split("-")[0], row.work, row.neededPerson.count]).sort(),
        ).toEqual(rows);
    }),
    { numRuns: 30 },
  );
});
