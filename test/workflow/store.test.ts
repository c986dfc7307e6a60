import { existsSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { answerItem } from "../../src/records/inbox.js";
import {
  cancelRun,
  getRun,
  listRuns,
  notifyAnswered,
  pruneRuns,
  resumeRun,
  startRun,
} from "../../src/workflow/runs.js";
import { claim } from "../../src/workflow/store/lease.js";
import { readRun } from "../../src/workflow/store/run-row.js";
import { git } from "../support/project.js";
import { describeStores } from "../support/stores.js";
import { CHECK, createTeam, ON_GUIDANCE } from "./team.js";

describeStores("runs", (store) => {
  it("are claimed once, answered, listed, cancelled and pruned", async () => {
    const { db } = store;
    const { root } = createTeam({
      roles: {
        engineer: { does: ON_GUIDANCE, verify: [CHECK, { type: "history" }], confidence: { maxRetries: 0 } },
      },
    });
    const start = async (task: string) =>
      (await startRun(db, { cwd: root, chart: "chart.yaml", inputs: { task } })).id;
    const [answered, cancelled, claimed] = [await start("one"), await start("two"), await start("three")];
    const row = await readRun(db, claimed);
    expect((await Promise.all([claim(db, row), claim(db, row)])).filter(Boolean)).toHaveLength(1);

    const [question] = (await resumeRun(db, answered)).questions;
    expect(
      await notifyAnswered(
        db,
        await answerItem(db, question.id, { kind: "guide", text: "forty-two", by: "sam" }),
      ),
    ).toBe("needs-resume");
    await resumeRun(db, answered);
    await resumeRun(db, cancelled);
    const { kept, openQuestions } = await cancelRun(db, cancelled);
    expect(openQuestions).toBe(0);
    expect((await listRuns(db)).map((run) => run.status)).toEqual(["running", "stopped", "completed"]);
    expect(await getRun(db, answered)).toMatchObject({ roles: [{ state: "done", spend: { attempts: 2 } }] });

    const before = Date.now() + 1;
    expect(await pruneRuns(db, { before, dryRun: true })).toEqual({ removed: [answered], kept });
    expect(await pruneRuns(db, { before })).toEqual({ removed: [answered], kept });
    expect(existsSync(kept[0].path)).toBe(true);
    rmSync(kept[0].path, { recursive: true });
    expect(await pruneRuns(db, { before })).toEqual({ removed: [cancelled], kept: [] });
    expect(git(root, "show", `credence/${answered}:answer.cfg`)).toBe("42");
  });
});
