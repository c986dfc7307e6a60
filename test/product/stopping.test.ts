// Each case would go on for minutes if it could not be stopped. soak/stopping.soak.ts measures how soon it stops.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { assess } from "../../src/assess/assess.js";
import { isRunning } from "../../src/platform/scratch/leftovers.js";
import { openStore } from "../../src/platform/store/open.js";
import { getEntry } from "../../src/records/journal.js";
import { BIN, createRepo, tempFolder, writeFiles } from "../support/project.js";
import { CALC, calc, config, nodeTests, packageJson, project, statuses, trace } from "../verify/support.js";
import { until } from "../workflow/team.js";

function start(args: string[], cwd = tempFolder(), home = tempFolder("home")) {
  const env = { ...process.env, CREDENCE_HOME: home, TMPDIR: tempFolder("tmp") };
  const child = spawn(process.execPath, [BIN, ...args, "--json"], { cwd, env });
  const printed = once(child.stdout, "data").then(([text]) => JSON.parse(text));
  return { child, printed, closed: once(child, "close"), env };
}

const PADDING = `// ${"A long file. ".repeat(6)}\n`.repeat(1000);

it("stops while it waits for input, or for a store that is locked", async () => {
  const home = tempFolder("home");
  const db = await openStore(join(home, "credence.db"));
  await db.transaction(async () => {
    const batch = start(["check", "--batch", "-"]);
    batch.child.stdin.write('{"id":1,"text":"Rename sum to add"}\n');
    const locked = start(["token", "create", "ann"], undefined, home);
    await batch.printed;
    await sleep(500);
    batch.child.kill("SIGINT");
    locked.child.kill("SIGTERM");
    expect([(await batch.closed)[0], (await locked.closed)[0]]).toEqual([130, 130]);
    expect(await locked.printed).toMatchObject({ error: { code: "cancelled" } });
  });
  await db.close();
});

it("leaves no process, scratch copy or temporary folder when it is killed outright", async (context) => {
  const pid = trace();
  const hang = `require("fs").writeFileSync("${pid}", \`\${process.pid}\`); for (;;)`;
  const cwd = createRepo({
    ...calc(),
    "test/calc.test.js": nodeTests({ "hangs at the base": `assert.equal(calc.add(2, 3), 5); ${hang}` }),
    ...config([{ type: "command", run: "node --test" }]),
  });
  writeFiles(cwd, calc({ add: "0" }));
  const { child, env } = start(["verify"], cwd);
  context.onTestFinished(() => void child.kill());
  const left = () => [env.TMPDIR, join(env.CREDENCE_HOME, "scratch")].flatMap((path) => readdirSync(path));
  const check = Number(await until(() => existsSync(pid) && readFileSync(pid, "utf8"), 60_000));
  expect(left().join()).toMatch(/report-.*copy-|copy-.*report-/);
  child.kill("SIGKILL");
  await until(() => left().length === 0 && !isRunning(check), 30_000);
});

it("assesses a long text in a thread, which records it and can be ended", async () => {
  const db = await openStore(":memory:");
  const text = "I think that this might work.\n\n".repeat(40_000);
  const { id, signals } = await assess({ text }, { db });
  expect([signals[0]?.kind, (await getEntry(db, id)).kind]).toEqual(["hedging", "assessment"]);
  await expect(assess({ text, turn: 9 })).rejects.toMatchObject({ code: "bad-input" });
  await expect(assess({ text }, { signal: AbortSignal.timeout(50) })).rejects.toThrow(/abort/);
});

it("judges a large change in a thread as it does a small one, and ends that thread at the budget", async () => {
  const tests = (body: string) => ({ "test/calc.test.js": nodeTests({ "add sums": body }) + PADDING });
  const { judge } = await project({
    ...CALC,
    ...tests("assert.equal(calc.add(2, 3), 5)"),
    "package.json": packageJson({ test: "node --test" }),
  });
  const weakened = await judge({ ...calc({ add: "a * b" }), ...tests("assert.ok(calc.add(2, 3))") });
  expect(weakened.findings).toContainEqual(
    expect.objectContaining({ kind: "assertion-weakened", severity: "fault" }),
  );

  const deep = await judge(
    { "calc.js": calc({ add: "b + a" })["calc.js"] + PADDING, ...tests("assert.equal(calc.add(2, 3), 5)") },
    { deep: true },
  );
  expect(deep).toMatchObject({ action: "accept", shown: "exercised" });
  expect(statuses(deep)).toMatchObject({ strength: "passed" });

  const many = Array.from({ length: 12 }, (_, n) => [
    `test/${n}.test.js`,
    `${n};${"f(a, [1]);".repeat(90_000)}`,
  ]);
  const stopped = await judge(Object.fromEntries(many), { budgetMs: 1 });
  expect(statuses(stopped).diff).toBe("inconclusive");
  expect(stopped.checks.find(({ type }) => type === "diff")?.timedOut).toBe(true);
});
