import { CredenceError } from "../../platform/errors.js";

/** Our own time, on top of the checks' budget. */
const OVERHEAD_MS = 25_000;
const WIND_DOWN_MS = 700;

/** Ends the wait for a judgement when the host ends the hook, or when something overruns its deadline. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #timer: NodeJS.Timeout | undefined;

  #stop(why: string): void {
    this.#controller.abort(new CredenceError("timed-out", why));
  }

  /** Starts the clock again, for work that has a budget of its own. */
  allow(budgetMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#stop("The checks ran out of time. Run `credence verify`."),
      budgetMs + OVERHEAD_MS,
    );
  }

  async watch<T>(work: Promise<T>): Promise<T> {
    for (const name of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
      process.once(name, () =>
        this.#stop(
          "The host ended the hook before the checks finished. `credence doctor` checks its time limit.",
        ),
      );
    }
    this.allow(OVERHEAD_MS);
    const abandoned = new Promise<never>((_, reject) => {
      this.signal.addEventListener("abort", () => setTimeout(() => reject(this.signal.reason), WIND_DOWN_MS));
    });
    try {
      return await Promise.race([work, abandoned]);
    } finally {
      clearTimeout(this.#timer);
    }
  }
}
