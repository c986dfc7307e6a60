// One bad row or line costs only itself, and is named.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runProcess } from "../../src/platform/process.js";
import type { Database } from "../../src/platform/store/database.js";
import { openStore } from "../../src/platform/store/open.js";
import { listEntries } from "../../src/records/journal.js";
import { addContent } from "../../src/research/index.js";
import { recordDecision } from "../support/decisions.js";
import { needs } from "../support/needs.js";
import { BIN, credence, tempFolder } from "../support/project.js";

async function storeOf(decisions: number) {
  const CREDENCE_HOME = tempFolder("home");
  const db = await openStore(join(CREDENCE_HOME, "credence.db"));
  for (let n = 0; n < decisions; n++) await recordDecision(db, { tree: `tree${n}` });
  const ids = (await listEntries(db)).map(({ id }) => id);
  return { db, ids, env: { CREDENCE_HOME } };
}

it("reads the rest of a journal that has damaged rows, and names them", async () => {
  const { db, ids, env } = await storeOf(5);
  await db.run("UPDATE journal SET body = SUBSTR(body, 1, 40) WHERE id = ?", [ids[0]]);
  await db.run("UPDATE journal SET body = '{}' WHERE id = ?", [ids[2]]);
  await db.close();

  const log = await credence(["log", "--all", "--limit", "3", "--json"], { env });
  expect(log.json().map(({ id }) => id)).toEqual([ids[1], ids[3], ids[4]]);
  const stats = await credence(["stats", "--all"], { env });
  expect(stats.code).toBe(0);
  for (const { stderr } of [log, stats])
    expect(stderr.match(/(?<=^warning: Entry )\w+/gm)?.sort()).toEqual([ids[0], ids[2]].sort());
  expect((await credence(["log", ids[0], "--json"], { env })).json().error.code).toBe("row-damaged");
});

type Harm = (db: Database, index: string, path: string) => Promise<unknown>;

const garble: Harm = async (db, index, path) => {
  const pages = await db.all<{ block: Uint8Array }>(`SELECT block FROM ${index}_data WHERE id > 10`);
  await db.run("PRAGMA wal_checkpoint(TRUNCATE)");
  const file = readFileSync(path);
  for (const { block } of pages) file.fill(0xff, file.indexOf(block), file.indexOf(block) + block.length);
  writeFileSync(path, file);
};

it.each<[string, Harm, RegExp]>([
  ["an index that has lost its entries", (db, index) => db.run(`DELETE FROM ${index}`), /^$/],
  ["a garbled index", garble, /^$/],
  ["damaged metadata", (db) => db.run("UPDATE kb_documents SET catalogued = '{'"), /a\.md is damaged/],
])("searches a knowledge base with %s", async (_name, harm, warning) => {
  const { db, env } = await storeOf(0);
  const bytes = Buffer.from("Street trees cool the air around them.");
  await addContent({ db }, { files: [{ name: "a.md", bytes }] });
  const kb = await db.get<{ id: string }>("SELECT id FROM kbs");
  await harm(db, `${kb?.id}_text`, join(env.CREDENCE_HOME, "credence.db"));
  await db.close();
  const { json, stderr } = await credence(["kb", "search", "trees", "--json"], { env });
  expect(json()).toMatchObject({ hits: [{ doc: "a.md" }] });
  expect(stderr).toMatch(warning);
});

it("reads a store that it may not write, and leaves it as it was", async (context) => {
  // Root may write anything, so it runs as another user.
  const asUser = process.getuid?.() === 0 ? ["unshare", "--user", "--map-user=1000"] : [];
  needs(context, ...asUser.slice(0, 1));
  const { db, ids, env } = await storeOf(1);
  await db.close();
  chmodSync(join(env.CREDENCE_HOME, "credence.db"), 0o444);
  chmodSync(env.CREDENCE_HOME, 0o555);
  context.onTestFinished(() => chmodSync(env.CREDENCE_HOME, 0o755));
  const files = readdirSync(env.CREDENCE_HOME);
  const json = async (...args: string[]) => {
    const options = { cwd: tempFolder(), env: { ...process.env, ...env }, timeoutMs: 60_000 };
    const { stdout } = await runProcess([...asUser, process.execPath, BIN, ...args, "--json"], options);
    return JSON.parse(stdout);
  };
  expect(await json("log", "--all")).toMatchObject([{ id: ids[0] }]);
  expect((await json("feedback", ids[0], "good")).error.code).toBe("store-read-only");
  expect(readdirSync(env.CREDENCE_HOME)).toEqual(files);
});

it("gives each line of a batch its own id or error, however it was saved", async () => {
  const ids = [
    "9007199254740993",
    "9007199254740992",
    '{"n":[1e400]}',
    `${"[".repeat(1e5)}${"]".repeat(1e5)}`,
  ];
  const lines = [...ids, '"Müller’s"'].map((id) => `{"id":${id},"text":"Rename sum to add"}`);
  const input = Buffer.from(lines.join("\r").replace("’", "\x92"), "latin1");
  const { stdout, code } = await credence(["check", "--batch", "-"], { input });
  expect(code).toBe(0);
  expect(stdout.match(/(?<=^\{"id":).*?(?=,"(score|error)")/gm)).toEqual([
    ...ids.slice(0, 3),
    "null",
    '"Müller’s"',
  ]);
  expect(stdout.match(/"error":.*/g)).toEqual([expect.stringContaining("Line 4 nests too deeply")]);
});
