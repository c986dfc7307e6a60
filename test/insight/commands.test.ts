import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { giveFeedback } from "../../src/insight/outcomes.js";
import { withStore } from "../../src/platform/store/open.js";
import { recordDecision } from "../support/decisions.js";
import { createRepo, credence } from "../support/project.js";

it("records feedback and shows it in this project's figures", async () => {
  const cwd = createRepo({});
  const { id } = await withStore((db) => recordDecision(db, {}, { project: cwd, agent: "claude" }));
  await withStore((db) => recordDecision(db, {}, { project: "/elsewhere", agent: "codex" }));

  expect((await credence(["feedback", id, "bad", "--json"])).json()).toMatchObject({
    decision: id,
    label: "bad",
  });
  const { stdout } = await credence(["stats"], { cwd });
  expect(stdout).toMatch(/claude +1 +100% \(1\/1\) +- +- +100% \(1\/1\) +0% \(0\/1\)/);
  expect(stdout).not.toContain("codex");
  expect((await credence(["stats", "--all"], { cwd })).stdout).toContain("codex");
});

it("changes the thresholds only with --apply, and keeps comments", async () => {
  const config = "# Ours\nauditRate: 5%\n";
  const cwd = createRepo({ "credence.yaml": config });
  const read = () => readFileSync(join(cwd, "credence.yaml"), "utf8");
  expect((await credence(["tune", "--apply"], { cwd })).stdout).toContain("About 59 more outcomes");
  await withStore(async (db) => {
    for (let n = 0; n < 30; n++) {
      const { id } = await recordDecision(db, { score: n < 20 ? 0.8 : 0.7 }, { project: cwd });
      await giveFeedback(db, { id, label: n < 20 ? "good" : "bad", by: "me" });
    }
  });

  const { stdout } = await credence(["tune", "--max-miss", "20%"], { cwd });
  expect(stdout).toMatch(/from 0\.8 .*Nothing was changed.*\nMisses: about 0%.*\n.*may be biased/);
  expect(read()).toBe(config);
  expect((await credence(["tune", "--max-miss", "0.2", "--apply", "--json"], { cwd })).json().applied).toBe(
    true,
  );
  expect(read()).toMatch(/^# Ours\n.*retryBelow: 0\.8\b/s);
});

it.each([
  [["feedback", "dec_missing", "good"], "no entry"],
  [["feedback", "dec_missing", "fine"], "good, bad"],
  [["tune", "--max-miss", "5"], "such as 5%"],
])("refuses %j", async (args, words) => {
  const { code, stderr } = await credence(args);

  expect(stderr).toContain(words);
  expect(code).toBe(2);
});
