import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { COOLING, library } from "../../../test/research/support.js";
import { needs } from "../../../test/support/needs.js";
import { tempFolder, writeFiles } from "../../../test/support/project.js";
import type { Database } from "../../platform/store/database.js";
import { openStore } from "../../platform/store/open.js";
import { getMap, listDocuments, type Progress } from "../index.js";
import { createJobList } from "../jobs.js";
import { createWorkerPool, type WorkerPool } from "./pool.js";

let db: Database;
let pool: WorkerPool;
let cwd: string;

beforeEach(async () => {
  cwd = tempFolder();
  const store = join(cwd, "store.db");
  db = await openStore(store);
  pool = createWorkerPool({ cwd, store, db: async () => db });
  await library(undefined, { db });
});
afterEach(async () => {
  await pool.close();
  await db.close();
});

function signalWorker(signal: NodeJS.Signals) {
  const pid = execFileSync("pgrep", ["-P", String(process.pid), "-f", "research-worker"]);
  process.kill(Number(pid), signal);
}

/** Freezes the worker at a step, as a parser or a model would, and then asks it to stop. */
function frozenAt(isStep: (progress: Progress) => boolean) {
  const stop = new AbortController();
  const onProgress = (progress: Progress) => {
    if (!isStep(progress) || stop.signal.aborted) return;
    signalWorker("SIGSTOP");
    stop.abort();
  };
  return { signal: stop.signal, onProgress };
}

it("puts what research had found on the map, though its worker never answers again", async (context) => {
  needs(context, "pgrep");
  const instruction =
    "How do street trees cool a city? What do cool roofs cost? What does heat do to honeybees?";
  const how = frozenAt(({ message }) => message.includes("cool roofs"));
  // While the store is locked the worker cannot save its map, and so cannot finish before it is frozen.
  const locked = db.transaction(() => once(how.signal, "abort"));
  const result = await pool.run("research", { instruction }, { ...how, by: "ann" });
  await locked;
  expect(result).toMatchObject({ stoppedBy: "cancelled", answers: [{ text: COOLING }, {}, {}] });
  expect((await getMap({ db, by: "ann" }, { map: "default" })).undo).toMatch(/^research/);
  expect((await pool.run("scoreClaim", { text: COOLING })).stance).toBe("supported");
});

it("gives the documents that were saved before a file that is slow to parse, and answers meanwhile", async () => {
  writeFiles(cwd, {
    "new/a.md": "Otters swim.",
    "new/b.md": "A *long* [file](x) goes on.\n\n".repeat(200_000),
  });
  const stop = new AbortController();
  const adding = pool.run("addPaths", { kb: "new", paths: [join(cwd, "new")] }, { signal: stop.signal });
  await expect
    .poll(() => listDocuments({ db }, { kb: "new" }).catch(() => []), { timeout: 90_000 })
    .toHaveLength(1);
  expect((await pool.run("searchKb", { kb: "new", query: "otters" })).hits).toHaveLength(1);
  stop.abort();
  expect(await adding).toMatchObject({ added: 1 });
});

it("passes on an error, and survives a worker's death", async (context) => {
  needs(context, "pgrep");
  await expect(pool.run("scoreClaim", { kb: "absent", text: "x" })).rejects.toMatchObject({
    code: "not-found",
  });
  signalWorker("SIGSTOP");
  const doomed = pool.run("scoreClaim", { text: COOLING });
  signalWorker("SIGKILL");
  await expect(doomed).rejects.toMatchObject({ code: "worker-unavailable" });
  expect((await pool.run("searchKb", { query: "trees" })).hits.length).toBeGreaterThan(0);
});

it("lets jobs on one subject take turns, and stops one that is still waiting", async () => {
  const states: string[] = [];
  const jobs = createJobList(new AbortController().signal, ({ title, status }) => {
    if (status !== "running") states.push(`${title} ${status}`);
  });
  const start = (title: string, instruction: string) =>
    jobs.start({ kind: "research", subject: "default", kb: "default", title, by: "ann" }, (how) =>
      pool.run("research", { instruction }, { ...how, turn: "default" }),
    );
  const [first, second] = [start("first", "How do street trees cool a city?"), start("second", "Cool roofs")];
  start("third", " ");
  await jobs.stop(second.id);
  expect(second).toMatchObject({ progress: [], result: { stoppedBy: "cancelled", claims: [] } });
  await expect
    .poll(() => states, { timeout: 90_000 })
    .toEqual(["second stopped", "first done", "third failed"]);
  expect(first.progress.map(({ role }) => role)).toContain("RePlanner");
});
