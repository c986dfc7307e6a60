// tsx test/product/upgrade/record.ts BUILT_CHECKOUT
// Has a release leave work half done, on each store and on Temporal, and records that in api/release-COMMIT/.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { calculator, QUICK } from "../../hosts/calculator.js";
import { POSTGRES, startPostgres } from "../../support/postgres.js";
import { git, ROOT, tempFolder } from "../../support/project.js";
import { startTemporal, startWorker, TEMPORAL } from "../../support/temporal.js";
import { APPROVE, assign, CHECK, createTeam, ON_GUIDANCE } from "../../workflow/team.js";
import { GATED_HOSTS, INSTALL, type Left, PLACE, takePlace, userShell } from "./place.js";

const release = resolve(process.argv[2] ?? "");
const target = join(ROOT, "api", `release-${git(release, "rev-parse", "--short=7", "HEAD")}`);
mkdirSync(target, { recursive: true });

/** It retries, climbs, asks, compares, merges, checks, reviews and asks again. */
function newTeam() {
  return createTeam({
    roles: {
      engineer: { does: ON_GUIDANCE, verify: CHECK, reportsTo: "architect", confidence: { maxRetries: 1 } },
      architect: { does: ON_GUIDANCE, confidence: { maxRetries: 0 } },
      writer: { does: "echo Hi > NOTES.md", minInstances: 2 },
      reviewer: { does: APPROVE },
    },
    steps: [
      { type: "parallel", steps: [assign("engineer"), assign("writer")] },
      { type: "verify", oracle: CHECK },
      { type: "review", reviewer: "reviewer" },
      { type: "approve", approver: "human" },
    ],
  });
}

async function withRelease(work: () => Promise<void>) {
  const free = await takePlace();
  execFileSync("cp", ["-R", join(release, "dist"), join(release, "package.json"), INSTALL]);
  symlinkSync(join(release, "node_modules"), join(INSTALL, "node_modules"));
  copyFileSync(process.execPath, join(INSTALL, "node"));
  process.env.TMPDIR = PLACE;
  await work().finally(free);
}

async function recordFiles(name: string, url?: string) {
  const { cli, fire } = userShell(url ? { CREDENCE_DATABASE_URL: url } : {});
  const { root: team, log } = newTeam();
  const { id: run, status } = await cli(team, "run", "chart.yaml", "--task", "Find it", "--no-wait");
  assert.equal(status, "waiting");
  const gated = calculator(QUICK);
  await cli(gated, "init", "--yes", "--host", ...GATED_HOSTS.map((host) => host.name));
  for (const host of GATED_HOSTS) await fire(host, "prompt", gated);
  writeFileSync(join(PLACE, "left.json"), JSON.stringify({ team, log, run, gated } satisfies Left));
  if (url) execFileSync(join(dirname(POSTGRES), "pg_dump"), ["-O", "-f", join(PLACE, "dump.sql"), url]);
  const leftOut = ["./install", "*.sample", "*.cache"].map((pattern) => `--exclude=${pattern}`);
  execFileSync("tar", ["-czf", join(target, `${name}.tar.gz`), "-C", PLACE, ...leftOut, "."]);
}

/** Today's worker then finishes the run, to show that the recording is of one that can be taken over. */
async function recordHistory(address: string, url: string) {
  const servers = { CREDENCE_TEMPORAL_ADDRESS: address, CREDENCE_DATABASE_URL: url };
  const { cli, env } = userShell(servers);
  const { root } = newTeam();
  const remote = tempFolder("remote");
  git(remote, "init", "-q", "--bare");
  git(root, "remote", "add", "origin", remote);
  const old = spawn(join(INSTALL, "node"), [join(INSTALL, "dist/credence.cjs"), "worker"], {
    cwd: PLACE,
    env,
    stdio: "ignore",
  });
  const waitForApproval = async () => {
    const { id, questions } = await cli(root, "run", "chart.yaml", "--task", "Find it", "--no-wait");
    await cli(root, "inbox", "guide", questions[0].id, "forty-two");
    return cli(root, "resume", id, "--no-wait");
  };
  const { id, status, questions } = await waitForApproval().finally(() => old.kill());
  await once(old, "exit");
  assert.equal(status, "waiting");
  const show = ["workflow", "show", "-w", id, "-o", "json", "--address", address];
  const history = execFileSync(TEMPORAL, show, { env, encoding: "utf8" });
  // A step that was tried again names this machine's files in its stack trace.
  writeFileSync(join(target, "temporal.json.gz"), gzipSync(history.replace(/("stackTrace": )".*"/g, '$1""')));

  const worker = await startWorker(servers);
  await cli(root, "inbox", "approve", questions[0].id);
  const ended = await cli(root, "resume", id, "--no-wait").finally(worker.stop);
  assert.equal(ended.status, "completed");
}

const [temporal, postgres] = await Promise.all([startTemporal(), startPostgres()]);
try {
  await withRelease(() => recordFiles("sqlite"));
  await withRelease(async () => recordFiles("postgres", await postgres.createDatabase()));
  await withRelease(async () => recordHistory(temporal.address, await postgres.createDatabase()));
} finally {
  await Promise.all([temporal.stop(), postgres.stop()]);
}
