import type { Proof } from "../../../records/proof.js";
import type { OracleContext } from "../oracle.js";
import { drop, type Outcome, outcomeOf, type ProofRun, standsInTask } from "./judge.js";
import { refusal } from "./paths.js";
import { openSide, type Side } from "./side.js";

export const PROOF_TIMEOUT_MS = 60_000;
/** A result that counts is seen twice on each side, and up to this often while that is quick. */
const MAX_ROUNDS = 5;
const QUICK_MS = 2000;

type Sides = Record<"base" | "work", Side>;

async function tryProof(
  proof: Proof,
  sides: Sides,
  { task, timeoutMs }: { task: string | null; timeoutMs: number },
): Promise<Outcome & Pick<Proof, "output">> {
  const base = await sides.base.run(proof, timeoutMs);
  if (typeof base === "string") return drop(base);
  const work = await sides.work.run(proof, timeoutMs);
  if (typeof work === "string") return drop(work);
  const outcome = {
    ...outcomeOf(base, work, { isAskedFor: standsInTask(proof.quote, task), timeoutMs }),
    output: work.status === "passed" ? undefined : work.output,
  };
  if (outcome.result === "nothing" || outcome.result === "dropped") return outcome;
  const first: Record<keyof Sides, ProofRun> = { base, work };
  const rounds = Math.max(
    2,
    Math.min(MAX_ROUNDS, Math.floor(QUICK_MS / (base.durationMs + work.durationMs))),
  );
  for (let round = 1; round < rounds; round++) {
    // The work goes twice in a row, so that a proof which passes every other time cannot look steady.
    for (const side of ["work", "base"] as const) {
      const again = await sides[side].run(proof, timeoutMs);
      if (typeof again === "string") return drop(again);
      if (again.status !== first[side].status) return { ...outcome, ...drop("it is flaky") };
    }
  }
  return outcome;
}

/**
 * Runs proofs on both sides, and gives those that it came to before the deadline. One from an earlier try may
 * overwrite any file, or the worker could be rid of it by taking its name.
 */
export async function runProofs(
  proofs: readonly Proof[],
  context: OracleContext,
  { timeoutMs, areNew }: { timeoutMs: number; areNew: boolean },
): Promise<Proof[]> {
  const { change, task, deadline, withScratch } = context;
  const files = { base: await change.list("base"), work: await change.list("work") };
  const taken = new Set(areNew ? [...files.base, ...files.work] : []);
  const vetted = proofs.map((proof) => {
    const why = proof.dropped ?? refusal(proof, [change.root, change.project], taken);
    return why ? { ...proof, ...drop(why) } : proof;
  });
  const queue = vetted.filter(({ dropped }) => !dropped);
  const tried: Proof[] = [];
  const withSide = (side: keyof Sides, use: (opened: Side) => Promise<void>): Promise<void> =>
    withScratch(side, async (copy) => use(await openSide(copy, files[side], timeoutMs)));
  const workThrough = async (sides: Sides): Promise<void> => {
    for (const proof of queue.slice(tried.length)) {
      context.progress(`running proof ${tried.length + 1} of ${queue.length}`);
      const outcome = await tryProof(proof, sides, { task, timeoutMs });
      // A run that the budget cut short says nothing.
      if (Date.now() >= deadline) return;
      tried.push({ ...proof, output: undefined, ...outcome });
      if (sides.base.isSpoiled() || sides.work.isSpoiled()) return;
    }
  };
  while (tried.length < queue.length && Date.now() < deadline)
    await withSide("base", (base) => withSide("work", (work) => workThrough({ base, work })));
  return [...tried, ...vetted.filter(({ dropped }) => dropped)];
}
