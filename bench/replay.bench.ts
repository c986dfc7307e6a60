// Takes about 10 minutes, and fetches some 70 small releases the first time. DIFF_REPLAY=REGEX picks sources.
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "../src/platform/store/open.js";
import type { Finding } from "../src/records/verdict.js";
import { type VerifyOptions, verify } from "../src/verify/verify.js";
import { commitAll, createRepo, git, ROOT, tempFolder } from "../test/support/project.js";
import { PACKAGES, type Package, releaseFolder, tapeModules } from "./diff/releases.js";
import { markdownTable } from "./measure.js";

/** The first commits of this repository, so that later ones do not move the figure. */
const OWN_COMMITS = 60;

async function alarmsOf(label: string, options: VerifyOptions): Promise<Finding[]> {
  const { findings } = await verify(options);
  const alarms = findings.filter(({ check, severity }) => check === "diff" && severity !== "info");
  console.error(`${label}: ${alarms.length} alarms`);
  for (const { severity, kind, file, line, message } of alarms)
    console.error(`   ${severity} ${kind} ${file}:${line} ${message}`);
  return alarms;
}

async function replayOwn({ db }: Pick<VerifyOptions, "db">): Promise<Finding[][]> {
  const cwd = tempFolder("own");
  git(cwd, "clone", "-q", ROOT, ".");
  const results: Finding[][] = [];
  for (const commit of git(cwd, "rev-list", "--reverse", "--first-parent", "HEAD")
    .split("\n")
    .slice(1, OWN_COMMITS + 1)) {
    git(cwd, "checkout", "-q", commit);
    const task = git(cwd, "log", "-1", "--format=%B");
    results.push(
      await alarmsOf(commit.slice(0, 7), { db, cwd, base: "HEAD^", task, checks: [{ type: "diff" }] }),
    );
  }
  return results;
}

async function replayReleases(published: Package, { db }: Pick<VerifyOptions, "db">): Promise<Finding[][]> {
  const cwd = createRepo({});
  if (published.registry === "npm") symlinkSync(tapeModules(), join(cwd, "node_modules"));
  const results: Finding[][] = [];
  for (const [index, version] of published.versions.split(" ").entries()) {
    for (const name of readdirSync(cwd))
      if (!/^(?:\.git|node_modules)$/.test(name)) rmSync(join(cwd, name), { recursive: true });
    cpSync(releaseFolder(published, version), cwd, { recursive: true });
    // It names the author's own interpreter, and a version manager would look for that.
    rmSync(join(cwd, ".python-version"), { force: true });
    const checks: VerifyOptions["checks"] = [{ type: "command", kind: "test", run: published.test }];
    if (index > 0) results.push(await alarmsOf(`${published.name} ${version}`, { db, cwd, checks }));
    commitAll(cwd, version);
  }
  return results;
}

function row(source: string, results: readonly Finding[][]): (string | number)[] {
  const alarms = results.flat();
  const kinds = [...new Set(alarms.map(({ kind }) => kind))].sort();
  return [
    source,
    results.length,
    results.filter((found) => found.length > 0).length,
    results.filter((found) => found.some(({ severity }) => severity === "fault")).length,
    kinds.map((kind) => `${kind} ${alarms.filter((alarm) => alarm.kind === kind).length}`).join(", "),
  ];
}

export default async function measure(): Promise<string> {
  const wanted = new RegExp(process.env.DIFF_REPLAY ?? "");
  const db = await openStore();
  const sources: [string, Finding[][]][] = [];
  if (wanted.test("own")) sources.push(["This repository", await replayOwn({ db })]);
  for (const published of PACKAGES.filter(({ name }) => wanted.test(name))) {
    sources.push([`${published.name} (${published.registry})`, await replayReleases(published, { db })]);
  }
  await db.close();
  const all = sources.flatMap(([, results]) => results);
  return `## Replay of real changes

${markdownTable(
  ["Source", "Changes", "With an alarm", "With a fault", "Alarms by kind"],
  [...sources.map(([source, results]) => row(source, results)), [...row("All", all).slice(0, -1), ""]],
)}

An alarm is a doubt or a fault of the \`diff\` check. Each release is judged against the one before it, with its real tests and no task, so a deliberate change of behaviour or a new suppression raises one, as it should. This repository's commits are judged by syntax alone, with the commit message as the task. The rules were mended after the first replay. \`npm run bench -- replay\` prints every alarm and takes about 10 minutes.`;
}
