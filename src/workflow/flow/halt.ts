import type { StopCause } from "../run-types.js";

/** Unwinds the workflow. With a cause the run is stopped and can go on later; without one it has failed. */
export class Halt extends Error {
  override readonly name = "Halt";

  constructor(
    reason: string,
    readonly by: StopCause | null = null,
  ) {
    super(reason);
  }
}

/** Lets every branch come to rest before any halt is passed on. A failure outranks a stop. */
export async function allAtRest<T>(branches: readonly Promise<T>[]): Promise<T[]> {
  const settled = await Promise.allSettled(branches);
  const errors = settled.flatMap((branch) => (branch.status === "rejected" ? [branch.reason] : []));
  if (errors.length > 0) throw errors.find((error) => error instanceof Halt && !error.by) ?? errors[0];
  return Promise.all(branches);
}
