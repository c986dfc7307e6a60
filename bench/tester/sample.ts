import { inFixedOrder } from "../real/judge.js";
import { type Patch, patches } from "../real/patches.js";
import { digest } from "../real/projects.js";

const OF_EACH_KIND = 20;

/** The first 20 wrong and 20 right patches in the fixed order, each for another task. */
function testerSample(): Patch[] {
  const sample: Patch[] = [];
  for (const patch of inFixedOrder(patches(false))) {
    const isFull = sample.filter(({ resolved }) => resolved === patch.resolved).length === OF_EACH_KIND;
    if (!isFull && !sample.some(({ taskId }) => taskId === patch.taskId)) sample.push(patch);
  }
  return sample;
}

/** The sample under names that say nothing of a patch, not even by their order. */
export function numberedSample(): (Patch & { number: string })[] {
  return testerSample()
    .sort((a, b) => digest(`number ${a.id}`).localeCompare(digest(`number ${b.id}`)))
    .map((patch, index) => ({ ...patch, number: String(index + 1).padStart(2, "0") }));
}
