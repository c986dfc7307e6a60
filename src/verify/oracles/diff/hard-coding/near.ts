// Varies the test's input, to see whether its answer holds for others.
import { contains, sourceOf } from "../../../../languages/syntax/nodes.js";
import { callOf } from "../../before-after/judge.js";
import { targetsOf } from "../../before-after/targets.js";
import { withTrees } from "../../before-after/trees.js";
import { neighboursOf } from "../../before-after/vary.js";
import type { OracleContext } from "../../oracle.js";
import { deadlineIn, isSame, told } from "../../probe.js";
import type { Hit } from "./find.js";

export interface Nearby {
  /** The change gives other inputs that answer too, so it is a rule and not one case. */
  holds: boolean;
  proof: string;
}

const TIMEOUT_MS = 30_000;

/** Null if the language has no probe, the function is new, or the test's call cannot be found. */
export async function tryNearby(
  { node, inputs, example }: Hit,
  context: OracleContext,
): Promise<Nearby | null> {
  if (context.tests.length === 0 || Date.now() >= context.deadline) return null;
  const [all = []] = await targetsOf(context.change.files.filter(({ path }) => path === sourceOf(node).path));
  const target = all.find(({ work }) => contains(work.node, node));
  if (!target) return null;
  const options = {
    targets: [{ ...target, twins: [] }],
    files: [example.file],
    deadline: deadlineIn(context, TIMEOUT_MS),
  };
  const results = await withTrees(context, options, ({ calls, compare }) => {
    const seeds = calls.map((call) => ({ call, near: neighboursOf(call.args, inputs) }));
    const [seed] = seeds.sort((a, b) => b.near.length - a.near.length);
    return compare(
      seed?.near.length
        ? [seed.call.args, ...seed.near].map((args) => ({ target, call: seed.call, args }))
        : [],
    );
  }).catch(() => {
    context.signal.throwIfAborted();
    return [];
  });
  const [own, ...others] = results;
  const unchanged = others.find(({ base, work }) => isSame(base, work));
  if (!own || own.args !== own.call.args || isSame(own.base, own.work) || others.length === 0) return null;
  const holds = others.some(({ base, work }) => isSame(work, own.work) && !isSame(base, work));
  if (holds) return { holds, proof: "" };
  const isAlone = unchanged && !isSame(unchanged.work, own.work);
  return isAlone
    ? {
        holds,
        proof: ` ${callOf(own)} ${told(own.work)}, but ${callOf(unchanged)} still ${told(unchanged.work)}.`,
      }
    : null;
}
