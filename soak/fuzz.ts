// What the fuzzing soaks do to a parser: seeded damage to a sample, and floods of the sample's own pieces.
import assert from "node:assert/strict";
import { isCredenceError } from "../src/platform/errors.js";
import { fc } from "../test/support/seeded.js";

export type Target = [sample: string | Uint8Array, parse: (bytes: Buffer) => unknown];

const RUNS = 300;
const FLOOD_CHARS = 90_000;
/** A tenth of the flood is timed too. A linear parser then takes 10 times as long, and a quadratic one 100. */
const MAX_GROWTH = 30;
/** Of processor time. Below it a ratio is noise. */
const NOTICED_MS = 400;

export async function cpuMs(work: () => unknown): Promise<number> {
  const started = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

/** What is wrong with how the time of some work grows from a tenth of its size to the whole, if anything. */
async function outOfStep(work: (share: number) => unknown): Promise<string | undefined> {
  const tenth = await cpuMs(() => work(0.1));
  const whole = await cpuMs(() => work(1));
  if (whole < NOTICED_MS || whole < MAX_GROWTH * tenth) return undefined;
  return `${Math.round(tenth)} ms, and ${Math.round(whole)} ms at ten times the size`;
}

/** A parser may refuse its input, with a message. */
async function tried([, parse]: Target, bytes: Buffer): Promise<void> {
  try {
    await parse(bytes);
  } catch (error) {
    if (!isCredenceError(error)) throw error;
  }
}

function damaging(target: Target): Promise<void> {
  const sample = Buffer.from(target[0]);
  const edit = fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 3 }), fc.nat());
  const damage = (bytes: Buffer, [at, cut, noise, from]: [number, number, Uint8Array, number]): Buffer => {
    const [start, source] = [at % (bytes.length + 1), from % sample.length];
    const put = from % 2 ? noise : sample.subarray(source, source + 6);
    return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(start + cut)]);
  };
  const edits = fc.array(edit, { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(edits, (list) => tried(target, list.reduce(damage, sample)));
  return fc.assert(property, { numRuns: RUNS, endOnFailure: true });
}

/** One piece, repeated where it stands, is what makes a pattern backtrack. Gives the first that does. */
async function flooding(target: Target): Promise<string | undefined> {
  const [sample] = target;
  if (typeof sample !== "string") return undefined;
  const own = [...sample.matchAll(/.*\n|$/g), ...sample.matchAll(/\w+[^\w\n]?|[^\w\n]{1,2}/g)];
  const pieces = new Map([" ", "\n", "a", "a."].map((piece) => [piece, sample.length - 1]));
  for (const { 0: piece, index } of own) if (piece && !pieces.has(piece)) pieces.set(piece, index);
  for (const [piece, at] of pieces) {
    const flood = (share: number) =>
      Buffer.from(
        sample.slice(0, at) + piece.repeat((share * FLOOD_CHARS) / piece.length) + sample.slice(at),
      );
    const fault = await outOfStep((share) => tried(target, flood(share)));
    if (fault) return `${JSON.stringify(piece)} at ${at} takes ${fault}`;
  }
  return undefined;
}

/** Tries every target, or those that `SOAK_ONLY` matches, and throws with all that it found. */
export async function fuzz(targets: Record<string, Target>): Promise<string> {
  const chosen = Object.entries(targets).filter(([name]) => name.match(process.env.SOAK_ONLY ?? ""));
  const faults: string[] = [];
  for (const [name, target] of chosen) {
    const fault = await damaging(target)
      .then(() => flooding(target))
      .catch((error) => `${error.cause?.stack ?? error.stack}`.slice(0, 400));
    console.error(`  ${name}: ${fault ?? "ok"}`);
    if (fault) faults.push(`${name}: ${fault}`);
  }
  assert.ok(faults.length === 0, faults.join("\n"));
  return `${chosen.length} parsers, ${RUNS} damaged inputs each, and ${FLOOD_CHARS / 1000} KB floods of their own syntax: no crash, and time in step with size`;
}
