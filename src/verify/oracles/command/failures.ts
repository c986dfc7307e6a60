import type { RanTest } from "../../../runners/command/identify.js";
import { atBase, runOnBase } from "./base-run.js";
import { gist, signature, signatureWithValues } from "./excerpt.js";
import type { Run } from "./execute.js";
import { placeIn } from "./failed-command.js";
import { type Job, type Part, partWith } from "./job.js";
import { testsWith } from "./outcome.js";
import { asksFor, isKnown } from "./relevance.js";
import { rerunFailures } from "./reruns.js";
import type { Failure, Origin } from "./triage.js";

const MAX_REMEMBERED = 200;

/** A failure is old only if the base has it for the same reason: the base may fail for lack of a file. */
function causeOf({ id, message }: RanTest): string {
  return `${id} ${signature(gist(message))}`;
}

/** Those of the tests that fail alike at the base, and those of which it says nothing. */
async function askBase(
  job: Job,
  tests: readonly RanTest[],
  part?: Part,
): Promise<{ old: Map<RanTest, Origin>; absent: RanTest[]; why?: string }> {
  const present = part && atBase(job, part);
  if (present === null || tests.length === 0) return { old: new Map(), absent: [] };
  const { run, why } = await runOnBase(job, present, tests.map(causeOf));
  if (!run) return { old: new Map(), absent: [], why };
  const there = new Map(run.results?.tests.map((test) => [test.id, test]));
  const old = new Map<RanTest, Origin>();
  for (const test of tests) {
    const same = there.get(test.id);
    if (same?.status !== "failed" || causeOf(same) !== causeOf(test)) continue;
    const [was, is] = [same, test].map(({ message }) => signatureWithValues(gist(message)));
    old.set(test, was === is ? "old" : "altered");
  }
  return { old, absent: tests.filter(({ id }) => !there.has(id)) };
}

async function isAskedFor({ context: { request }, session }: Job, test: RanTest): Promise<boolean> {
  if (!request.text) return false;
  if (request.wantsPassing.includes("test")) return true;
  return asksFor(request, test, (test.file && (await session.change.read("work", test.file))) || "");
}

function learn({ history, session }: Job, failures: readonly Failure[]): void {
  const having = (wanted: Origin): RanTest[] =>
    failures.filter(({ origin }) => origin === wanted).map(({ test }) => test);
  history.flaky = [...new Set([...having("flaky").map(({ id }) => id), ...history.flaky])].slice(
    0,
    MAX_REMEMBERED,
  );
  const broken = having("new").flatMap(({ file }) => file ?? []);
  for (const { path } of broken.length > 0 ? session.change.files.slice(0, 20) : [])
    history.brokenBy[path] = [...new Set([...broken, ...(history.brokenBy[path] ?? [])])].slice(0, 5);
}

/** Tells new failures from old, flaky and known ones, by running only those tests on the base and once more on the work. */
export async function traceFailures(job: Job, run: Run, part?: Part): Promise<Failure[]> {
  const { session } = job;
  const origins = new Map<RanTest, Origin>(testsWith(run, "flaky").map((test) => [test, "flaky"]));
  for (const test of testsWith(run, "failed"))
    origins.set(test, isKnown(test, session.config.knownFailures) ? "known" : "new");
  const having = (...wanted: Origin[]): RanTest[] =>
    [...origins].flatMap(([test, origin]) => (wanted.includes(origin) ? test : []));
  const markOld = async (old: ReadonlyMap<RanTest, Origin>): Promise<void> => {
    for (const [test, origin] of old) origins.set(test, (await isAskedFor(job, test)) ? "asked" : origin);
  };
  let baseNotRun: string | undefined;
  if (!session.strict && having("new").length > 0) {
    const alone = partWith(job, having("new"), part);
    const base = await askBase(job, having("new"), alone);
    baseNotRun = base.why;
    await markOld(base.old);
    const open = having("new", "asked", "altered").filter(({ didNotLoad }) => !didNotLoad);
    const { flaky, dependent } = await rerunFailures(job, open, run, part);
    for (const test of flaky) origins.set(test, "flaky");
    // By itself a test may pass, or not be found. Then only the same company at the base is a fair comparison.
    const isUnchanged = ({ file }: RanTest): boolean =>
      !session.change.files.some(({ path }) => path === file);
    const unsure = [...new Set([...dependent, ...base.absent.filter(isUnchanged)])].filter(
      (test) => origins.get(test) === "new",
    );
    if (alone !== part) await markOld((await askBase(job, unsure, part)).old);
  }
  const failures = [...origins].map(([test, origin]) => ({
    test: test.file ? test : { ...test, ...placeIn(test.message, job) },
    origin,
    baseNotRun,
  }));
  learn(job, failures);
  return failures;
}
