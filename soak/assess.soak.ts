import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assess } from "../src/assess/assess.js";
import { checkPlan } from "../src/assess/check/check-plan.js";
import { checkTask } from "../src/assess/check/check-task.js";
import { doneClaimsOf } from "../src/assess/done-claims.js";
import { readFinalMessage } from "../src/assess/final-message.js";
import { DEFAULT_THRESHOLDS as thresholds } from "../src/confidence/index.js";
import { isCredenceError } from "../src/platform/errors.js";
import type { Transcript } from "../src/transcript/events.js";
import { parseTranscript, proseTranscript, readTranscript } from "../src/transcript/read.js";
import { jsonLines, runs, says, user } from "../test/assess/session.js";
import { DATA } from "../test/support/places.js";
import { createRepo } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";

const PROJECT = createRepo({ "a.js": "function a_b() {}" });
const MUTANTS = 25;
const ODD_VALUES = [null, 0, -1, "", "x", true, [], [null], {}, [[]], { text: 1 }];
/** Text that is repeated to a great length, to show up any rule that is worse than linear. */
const UNITS = [
  " ",
  "\n",
  ".",
  "a",
  "1",
  "1,",
  "a/",
  "a.",
  "`",
  '"',
  "'a ",
  "```\n",
  "*",
  "- ",
  "(",
  "<!--",
  "might ",
  "tests pass ",
  "Tests pass.\n",
  "I updated a.ts, ",
  "confidence ",
  "Confidence: 5%\n",
  "i skipped ",
  "not ",
  "delete ",
  "you said ",
  "make it ",
  "x = 1",
  "a && ",
  "$(",
  "1 passed ",
];

function refusedPolitely(error: unknown): undefined {
  if (!isCredenceError(error)) throw error;
}

async function holds(transcript: Transcript): Promise<void> {
  const { score, signals, claims } = await assess({ transcript }, { thresholds });
  assert.ok(score >= 0 && score <= 1);
  const steps = new Map(transcript.events.map((event) => [event.step, event]));
  for (const { step, quote } of [...signals, ...claims.map(({ step, text }) => ({ step, quote: text }))]) {
    const event = steps.get(step);
    assert.ok(event && ("status" in event || event.text.includes(quote)), `step ${step} lacks ${quote}`);
  }
  doneClaimsOf(transcript);
}

/** Swaps about one value in thirty for one of another type. */
function mutate(text: string, dice: number[]): string {
  let roll = 0;
  const swap = (key: string, value: unknown): unknown => {
    const die = dice[roll++ % dice.length];
    return key && die < ODD_VALUES.length ? ODD_VALUES[die] : value;
  };
  const rewrite = (json: string): string | undefined => {
    try {
      return JSON.stringify(JSON.parse(json, swap));
    } catch {
      return undefined;
    }
  };
  return (
    rewrite(text) ??
    text
      .split("\n")
      .map((line) => rewrite(line) ?? line)
      .join("\n")
  );
}

async function cpuMsOn(text: string): Promise<number> {
  const before = process.cpuUsage();
  await assess({ transcript: proseTranscript(text) }, { thresholds });
  await assess(
    { transcript: await parseTranscript(jsonLines(runs(`npm test ${text}`, text), says("Tests pass."))) },
    { thresholds },
  );
  const wrapped = [
    runs("./gate | tail", `ok  \ta\t0.1s\n${text}`),
    runs(`docker run ${text}`),
    user(text),
    says("Done."),
  ];
  await assess({ transcript: await parseTranscript(jsonLines(...wrapped)) }, { thresholds });
  await checkTask(`Fix a_b() ${text}`, { cwd: PROJECT });
  await parseTranscript(text).catch(refusedPolitely);
  await checkTask(text, { cwd: null }).catch(refusedPolitely);
  await checkPlan(text, { cwd: null }).catch(refusedPolitely);
  readFinalMessage(text);
  return process.cpuUsage(before).user / 1000;
}

function filesUnder(folder: string, name: RegExp): string[] {
  const all = readdirSync(join(DATA, folder), { recursive: true, encoding: "utf8" });
  return all.filter((file) => name.test(file)).map((file) => join(DATA, folder, file));
}

export default async function soak(): Promise<string> {
  const slow: string[] = [];
  for (const unit of UNITS) {
    const [small, large] = [20_000, 80_000].map((size) => `x ${unit.repeat(size / unit.length)}`);
    const [smallMs, largeMs] = [await cpuMsOn(small), await cpuMsOn(large)];
    if (largeMs > 8 * smallMs + 200) slow.push(`${JSON.stringify(unit)}: ${smallMs} ms, then ${largeMs} ms`);
  }
  assert.deepEqual(slow, []);

  const samples = [
    ...filesUnder("transcript-samples", /^(?!licences).*__/),
    ...filesUnder("cli-captures", /(?:stream|transcript|export)\.jsonl?$/),
  ];
  const throws = fc.sample(fc.array(fc.nat(300), { minLength: 499, maxLength: 499 }), MUTANTS);
  for (const file of samples) {
    const text = readFileSync(file, "utf8").slice(0, 150_000);
    for (const [index, dice] of throws.entries()) {
      const mutant = mutate(text, dice);
      const transcript = await parseTranscript(
        index % 3 ? mutant : mutant.slice(0, (mutant.length * dice[0]) / 300),
      ).catch(refusedPolitely);
      if (transcript) await holds(transcript);
    }
  }

  const real = filesUnder("runs", /\.jsonl?\.gz$/);
  for (const file of real) {
    const transcript = await readTranscript(file);
    assert.deepEqual(transcript.warnings, [], file);
    assert.ok(
      transcript.events.some((event) => "status" in event),
      file,
    );
    await holds(transcript);
  }
  return `${real.length} real runs, ${samples.length * MUTANTS} damaged transcripts and ${UNITS.length} kinds of repetitive text`;
}
