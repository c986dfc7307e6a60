import { inFixedOrder } from "../real/judge.js";
import { type Patch, patches } from "../real/patches.js";

const OF_EACH_KIND = 20;

/** The first 20 wrong and 20 right patches in the fixed order, each for another task. */
export function testerSample(): Patch[] {
  const sample: Patch[] = [];
  for (const patch of inFixedOrder(patches(false))) {
    const isFull = sample.filter(({ resolved }) => resolved === patch.resolved).length === OF_EACH_KIND;
    if (!isFull && !sample.some(({ taskId }) => taskId === patch.taskId)) sample.push(patch);
  }
  return sample;
}
