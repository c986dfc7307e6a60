// What the store does on a bad day. The two disk cases mount a small tmpfs in a namespace of their own.
import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { runProcess, shellQuote } from "../src/platform/process.js";
import { openStore } from "../src/platform/store/open.js";
import { BIN, createRepo, credence, tempFolder, writeFiles } from "../test/support/project.js";

const WRITERS = 16;
const ROUNDS = 5;

function project(): string {
  const cwd = createRepo({ "a.js": "1", "credence.yaml": "verify: [{ type: command, run: 'true' }]" });
  writeFiles(cwd, { "a.js": "2" });
  return cwd;
}

async function manyWriters(): Promise<void> {
  const env = { CREDENCE_HOME: tempFolder() };
  const cwd = project();
  const writer = async (): Promise<void> => {
    for (let round = 0; round < ROUNDS; round++) {
      const { code, stderr } = await credence(["verify", "--fresh"], { cwd, env });
      assert.equal(code, 0, stderr);
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, writer));
  assert.equal(
    (await credence(["log", "--json", "--limit", "1000"], { cwd, env })).json().length,
    WRITERS * ROUNDS,
  );
}

/** Runs `verify` once on a 4 MB disk, then `harm`, `verify` again, `mend`, and lists the journal. */
async function onSmallDisk(harm: string, mend: string): Promise<{ code: string; kept: number }> {
  const cli = `${shellQuote(process.execPath)} ${shellQuote(BIN)}`;
  const script = `mount -t tmpfs -o size=4m tmpfs "$CREDENCE_HOME" && ${cli} verify >/dev/null && { ${harm}; }
    ${cli} verify --fresh --json; ${mend}; ${cli} log --json`;
  const env = { ...process.env, CREDENCE_HOME: tempFolder() };
  const { stdout, stderr } = await runProcess(["unshare", "--mount", "--map-root-user", "sh", "-c", script], {
    cwd: project(),
    env,
    timeoutMs: 120_000,
  });
  assert.doesNotMatch(stderr, /\n\s+at /);
  const [failure, journal] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { code: failure.error?.code, kept: journal.length };
}

async function spoiled(spoil: (path: string) => Promise<void> | void): Promise<string> {
  const env = { CREDENCE_HOME: tempFolder() };
  const cwd = project();
  const path = join(env.CREDENCE_HOME, "credence.db");
  await credence(["verify"], { cwd, env });
  await spoil(path);
  const before = readFileSync(path);
  const result = await credence(["verify", "--json"], { cwd, env });
  assert.equal(result.code, 2);
  assert.deepEqual(readFileSync(path), before);
  return result.json().error.code;
}

function overwrite(offset: number): (path: string) => void {
  return (path) => {
    const file = openSync(path, "r+");
    writeSync(file, Buffer.alloc(40_000, 0xa5), 0, 40_000, offset);
    closeSync(file);
  };
}

async function fromTheFuture(path: string): Promise<void> {
  const db = await openStore(path);
  await db.run("UPDATE store_format SET version = 99");
  await db.close();
}

export default async function soak(): Promise<string> {
  await manyWriters();
  assert.deepEqual(await onSmallDisk('cat /dev/zero > "$CREDENCE_HOME/fill"', 'rm "$CREDENCE_HOME/fill"'), {
    code: "disk-full",
    kept: 1,
  });
  const remount = (mode: string): string => `mount -o remount,bind,${mode} "$CREDENCE_HOME"`;
  assert.deepEqual(await onSmallDisk(remount("ro"), remount("rw")), { code: "store-read-only", kept: 1 });
  assert.equal(await spoiled(overwrite(0)), "store-damaged");
  assert.equal(await spoiled(overwrite(4096)), "store-damaged");
  assert.equal(await spoiled(fromTheFuture), "store-too-new");
  return `${WRITERS} writers lost none of ${WRITERS * ROUNDS} decisions; a full disk and a read-only, damaged or newer store each gave a clear error and lost nothing`;
}
