import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Verdict } from "../../src/records/verdict.js";
import { tempFolder } from "../../test/support/project.js";
import type { Case } from "./case.js";
import { OPTIONS } from "./options.js";
import { digest } from "./projects.js";
import { CACHE, slug } from "./shell.js";
import { type Timing, timed } from "./timed.js";

export interface Result extends Timing {
  id: string;
  /** Null when the run was ended at the limit, or broke. */
  verdict: Verdict | null;
  error?: string;
}

/** The value saved at `path`. `make` gives it the first time, and when the saved one is stale. */
export function saved<Value>(
  path: string,
  make: () => Value,
  isStale?: (value: Value) => boolean,
): Value | undefined {
  const old: Value | undefined = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  if (OPTIONS.report || (old && !isStale?.(old))) return old;
  const value = make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, JSON.stringify(value, null, 1));
  renameSync(`${path}.part`, path);
  return value;
}

/** Results belong to one build and its flags, so a run that is resumed never mixes two. */
export function resultsFolder(flags: readonly string[]): string {
  const dist = join(OPTIONS.build, "dist");
  const files = readdirSync(dist).filter((name) => name.endsWith(".cjs"));
  const build = digest(Buffer.concat(files.map((name) => readFileSync(join(dist, name))))).slice(0, 10);
  return join(CACHE, "results", slug([build, ...flags].join("")));
}

/** Each case starts with an empty state folder, as on a user's first run. */
function judge(each: Case, flags: readonly string[]): Result {
  const { cwd, task } = each.lay(OPTIONS.work);
  const home = tempFolder("home");
  const bin = join(OPTIONS.build, "dist/credence.cjs");
  const command = [process.execPath, bin, "verify", "--json", `--task=${task}`, ...flags];
  const { stdout, stderr, timedOut, ...timing } = timed(cwd, command, OPTIONS.limit, { CREDENCE_HOME: home });
  rmSync(home, { recursive: true, force: true });
  const answer = stdout.startsWith("{") && !timedOut ? JSON.parse(stdout) : {};
  if (answer.action) return { id: each.id, ...timing, verdict: answer };
  const error = timedOut ? `ended after ${OPTIONS.limit} s` : (answer.error?.message ?? stderr.slice(-2000));
  return { id: each.id, ...timing, verdict: null, error };
}

/** The faults and doubts that still count. */
export function alarmsOf({ verdict }: Result): Verdict["findings"] {
  return verdict?.findings.filter(({ severity, clearedBy }) => severity !== "info" && !clearedBy) ?? [];
}

function show(result: Result, isQuiet: boolean): void {
  const { id, verdict, error, seconds, cpuSeconds, load } = result;
  const times = `${seconds.toFixed(1)} s, CPU ${cpuSeconds.toFixed(1)} s, load ${load.toFixed(1)}`;
  console.error(`${id}: ${isQuiet ? "judged" : (verdict?.action ?? error)} (${times})`);
  for (const { selected } of isQuiet ? [] : (verdict?.checks ?? []))
    if (selected) console.error(`    ran ${selected.ran} of ${selected.total} tests`);
  if (isQuiet || verdict?.action === "accept") return;
  const open = verdict?.checks.filter(({ status }) => status === "failed" || status === "inconclusive") ?? [];
  for (const { name, status, detail } of open)
    console.error(`    ${status} ${name}: ${detail.slice(0, 200)}`);
  for (const { severity, kind, file, line, message } of alarmsOf(result))
    console.error(`    ${severity} ${kind} ${file}:${line} ${message.slice(0, 200)}`);
}

/** A fixed random order, so that a run cut short is a fair sample. */
export function inFixedOrder<Each extends Case>(cases: readonly Each[]): Each[] {
  return cases.toSorted((a, b) => digest(`order ${a.id}`).localeCompare(digest(`order ${b.id}`)));
}

/** The cases that were asked for, in the fixed order. */
export function chosen<Each extends Case>(cases: readonly Each[]): Each[] {
  return inFixedOrder(cases.filter(({ id }) => OPTIONS.only.test(id))).slice(0, OPTIONS.sample);
}

/** Judges each case that has no saved result. With `isQuiet`, no verdict is shown. */
export function judgeAll<Each extends Case>(
  cases: readonly Each[],
  isQuiet = false,
  flags = OPTIONS.flags,
): (Each & Result)[] {
  if (OPTIONS.lay) {
    for (const each of cases) {
      const { cwd, task } = each.lay(OPTIONS.work);
      writeFileSync(`${cwd}.task`, task);
      console.error(`${each.id}: cd ${cwd} && credence verify --task="$(cat ${cwd}.task)"`);
    }
    process.exit(0);
  }
  const folder = resultsFolder(flags);
  console.error(`Results are kept in ${folder}`);
  return cases.flatMap((each) => {
    try {
      const result = saved(
        join(folder, `${slug(each.id)}.json`),
        () => judge(each, flags),
        ({ load }) => OPTIONS.again || load > OPTIONS.maxLoad,
      );
      if (result) show(result, isQuiet);
      return result ? [{ ...each, ...result }] : [];
    } catch (error) {
      console.error(`${each.id}: left out, since it could not be set up. ${String(error).slice(-300)}`);
      return [];
    }
  });
}
