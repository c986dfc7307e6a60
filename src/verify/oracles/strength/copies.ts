import type { OracleContext, Scratch } from "../oracle.js";

export type Copies = [Scratch, ...Scratch[]];

/** Lends several copies of the work, made side by side. All are removed before it settles, even if one cannot be made. */
export async function withCopies<T>(
  context: Pick<OracleContext, "withScratch">,
  count: number,
  use: (copies: Copies) => Promise<T>,
): Promise<T> {
  const made: Scratch[] = [];
  let loans: Promise<unknown>[] = [];
  const work: Promise<T> = new Promise<Copies>((ready, fail) => {
    const lend = async (copy: Scratch): Promise<T> => {
      if (made.push(copy) === count) ready(made as Copies);
      // The first copy may arrive before `work` has its value.
      await Promise.resolve();
      return work;
    };
    loans = Array.from({ length: count }, () => context.withScratch("work", lend).catch(fail));
  }).then(use);
  await Promise.allSettled([work, ...loans]);
  return work;
}
