export type Gate = <T>(work: () => Promise<T>) => Promise<T>;

/** Lets at most `size` pieces of work run at once, in the order in which they came. */
export function createGate(size: number): Gate {
  let free = size;
  const queue: (() => void)[] = [];
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((enter) => queue.push(enter));
    try {
      return await work();
    } finally {
      const next = queue.shift();
      if (next) next();
      else free++;
    }
  };
}
