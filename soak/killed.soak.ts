// Kills commands at 900 seeded moments, most of them outright. runs-killed.soak.ts does that to runs at 100 more.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Database } from "../src/platform/store/database.js";
import { openStore } from "../src/platform/store/open.js";
import { type DecisionRecord, listEntries } from "../src/records/journal.js";
import { getMap, listMaps } from "../src/research/index.js";
import { BIN, createRepo, type Files, git, ROOT, tempFolder, writeFiles } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";
import { CALC, calc, config } from "../test/verify/support.js";
import { expectNothingLeft } from "./left-behind.js";

/** `share` is of the time that the command takes when it is left alone. */
type Moment = { share: number; signal: NodeJS.Signals };

interface Victim {
  kills: number;
  cwd(): string;
  first?: string[];
  /** Round 0 is left alone, and shows what is right. */
  args(round: number): string[];
  /** Makes the check to run after each round. `printed` is undefined if the command did not get that far. */
  checker(db: Database, cwd: string): (round: number, printed: string | undefined) => Promise<void>;
}

function verifying(kills: number, flags: string[], base: Files, work: Files): Victim {
  return {
    kills,
    cwd() {
      const root = createRepo(base);
      writeFiles(root, work);
      return root;
    },
    args: (round) => ["verify", "--fresh", "--agent", `${round}`, ...flags],
    checker(db, cwd) {
      const status = git(cwd, "status", "--porcelain", "--ignored");
      let known: string[] = [];
      return async (round, printed) => {
        const all = await listEntries<DecisionRecord>(db, {
          kind: "decision",
          oldestFirst: true,
          limit: 1e4,
        });
        const ids = all.map(({ id }) => id);
        assert.deepEqual(ids.slice(0, known.length), known, "a decision was lost");
        const own = all.filter(({ agent }) => agent === `${round}`).map(({ id }) => id);
        assert.deepEqual(own, printed ? [JSON.parse(printed).id] : own.slice(0, 1), "not decided just once");
        const outcomes = new Set(all.map(({ body: { verdict } }) => `${verdict.action} ${verdict.score}`));
        assert.equal(outcomes.size, 1, `a kill changed the verdict: ${all.at(-1)?.body.verdict.reason}`);
        assert.equal(git(cwd, "status", "--porcelain", "--ignored"), status);
        known = ids;
      };
    },
  };
}

const DOCUMENTS = join(ROOT, "examples/research");
/** Two kills fall on each knowledge base, and the second ingest takes over from the first. */
const kbOf = (round: number) => `kb${Math.ceil(round / 2)}`;

const VICTIMS: Record<string, Victim> = {
  // The failure sends it to the base, in a scratch copy.
  verify: verifying(
    450,
    [],
    {
      "answer.cfg": "42\n",
      "check.sh": "echo 1..1; grep -q 42 answer.cfg && echo ok 1 a || { echo not ok 1 a; exit 1; }\n",
      ...config([{ type: "command", kind: "test", run: "sh check.sh" }]),
    },
    { "answer.cfg": "41\n" },
  ),
  deep: verifying(
    100,
    ["--deep"],
    { ...CALC, ...config([{ type: "command", run: "node test/calc.test.js" }]) },
    calc({ add: "b + a" }),
  ),
  ingest: {
    kills: 200,
    cwd: tempFolder,
    args: (round) => ["kb", "add", DOCUMENTS, "--kb", kbOf(round), "--level", "1"],
    checker: (db) => async (round, printed) => {
      const [whole, now] = await Promise.all([0, round].map((each) => passagesOf(db, kbOf(each))));
      assert.deepEqual(now, printed ? whole : whole?.filter((one) => now?.includes(one)), "half a document");
    },
  },
  research: {
    kills: 150,
    cwd: tempFolder,
    first: ["kb", "add", DOCUMENTS],
    args: (round) => ["research", "Do street trees cool a city?", "--map", `m${round}`, "--level", "1"],
    checker(db) {
      let known: string[] = [];
      const nodesOf = async (map: string) =>
        (await getMap({ db }, { map })).nodes.slice(1).map(({ text }) => text);
      return async (round, printed) => {
        const names = (await listMaps({ db })).map(({ name }) => name);
        assert.deepEqual(
          known.filter((name) => !names.includes(name)),
          [],
          "a map was lost",
        );
        known = names;
        const isComplete = printed && JSON.parse(printed).stoppedBy !== "cancelled";
        if (!isComplete && !names.includes(`m${round}`)) return;
        const [whole, now] = [await nodesOf("m0"), await nodesOf(`m${round}`)];
        if (isComplete) assert.deepEqual(now, whole);
        else assert.ok(now.length <= whole.length + 1, "a node was added twice");
      };
    },
  },
};

async function passagesOf(db: Database, kb: string): Promise<string[]> {
  const rows = await db.all<{ doc: string; n: number }>(
    `SELECT d.doc, (SELECT COUNT(*) FROM kb_passages p WHERE p.document = d.id) AS n
     FROM kb_documents d JOIN kbs k ON k.id = d.kb WHERE k.name = ? ORDER BY d.doc`,
    [kb],
  );
  return rows.map(({ doc, n }) => `${doc} ${n}`);
}

async function sweep(name: string, victim: Victim): Promise<string> {
  const cwd = victim.cwd();
  const env = { ...process.env, CREDENCE_HOME: tempFolder("home"), TMPDIR: tempFolder("tmp") };
  async function run(args: string[], signal?: NodeJS.Signals, afterMs = 600_000) {
    const started = performance.now();
    const child = spawn(process.execPath, [BIN, ...args, "--json"], { cwd, env });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const)
      child[stream].on("data", (text) => {
        output[stream] += text;
      });
    let signalledAt: number | undefined;
    const timer = setTimeout(() => {
      if (child.kill(signal)) signalledAt = performance.now();
    }, afterMs);
    await once(child, "close");
    clearTimeout(timer);
    const ended = performance.now();
    assert.doesNotMatch(output.stderr, /\n\s+at /);
    const error = output.stdout && JSON.parse(output.stdout).error;
    assert.ok(!error || error.code === "cancelled", output.stdout);
    await expectNothingLeft(env, cwd);
    return {
      printed: (!error && output.stdout) || undefined,
      ms: ended - started,
      lag: signalledAt && ended - signalledAt,
    };
  }
  if (victim.first) await run(victim.first);
  const db = await openStore(join(env.CREDENCE_HOME, "credence.db"));
  const check = victim.checker(db, cwd);
  let { printed, ms: usualMs } = await run(victim.args(0));
  assert.ok(printed);
  await check(0, printed);

  const signal = fc.constantFrom<NodeJS.Signals>("SIGKILL", "SIGKILL", "SIGKILL", "SIGINT", "SIGTERM");
  const share = fc.integer({ min: 100, max: 1000 }).map((thousandths) => thousandths / 1000);
  const moments: Moment[] = fc.sample(fc.noBias(fc.record({ share, signal })), 5 * victim.kills);
  const lags: number[] = [];
  let [round, kills] = [0, 0];
  for (; kills < victim.kills; round++) {
    const moment = moments[round] ?? assert.fail("Too few moments came before the command's end.");
    const result = await run(victim.args(round + 1), moment.signal, moment.share * usualMs);
    await check(round + 1, result.printed);
    // The pace follows the machine's, so that the moments cover the whole of the command.
    usualMs = result.lag === undefined ? (usualMs + result.ms) / 2 : usualMs * 1.02;
    if (result.lag !== undefined) kills++;
    if (result.lag !== undefined && moment.signal !== "SIGKILL") lags.push(result.lag);
  }
  ({ printed } = await run(victim.args(round)));
  assert.ok(printed);
  assert.deepEqual({ ...(await db.get("PRAGMA integrity_check")) }, { integrity_check: "ok" });
  await db.close();
  return `${name} ${kills} times in ${round} rounds (${lags.length} asked to stop, and did within ${Math.round(Math.max(...lags))} ms)`;
}

export default async function soak(): Promise<string> {
  const accounts: string[] = [];
  for (const [name, victim] of Object.entries(VICTIMS))
    if (name.match(process.env.SOAK_ONLY ?? ""))
      accounts.push(await sweep(name, { ...victim, kills: Number(process.env.SOAK_KILLS ?? victim.kills) }));
  return `killed ${accounts.join(", ")}: nothing lost, decided twice or left behind`;
}
