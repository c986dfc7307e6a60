import type { Flow, Role } from "./flow-types.js";
import { createGate, type Gate } from "./gate.js";
import { Halt } from "./halt.js";
import type { Job } from "./job.js";
import { isRecord, memberOf, type Result, textOf } from "./result.js";
import type { Runtime, StepInput, StepLimits, StepName, StepOutput } from "./runtime.js";
import { fill, type Reference, stepIndexOf } from "./template.js";

export const MAIN_LANE = "main";

/** What all the branches of a run have in common. */
interface Shared {
  runtime: Runtime;
  flow: Flow;
  /** Of the finished top-level steps. */
  results: Result[];
  failure: Halt | null;
  /** Each releases a branch that waits for a person. */
  waiters: Set<() => void>;
}

/**
 * One line of work that runs in order. Parallel work forks it, and forks share nothing that could change
 * a decision, so a replay decides the same however the branches interleave.
 */
export class Branch {
  /** The commit that holds the accepted work. */
  head: string;
  /** The place in the chart of the step that is running. */
  step = "";
  /** The last finished step inside the current top-level step. */
  latest: Result | undefined;
  /** The jobs whose work is in `head`. */
  jobs: Job[] = [];
  /** The instance of each role that a `select` step chose. */
  selected: Record<string, number> = {};
  within: StepLimits[] = [];
  /** The branches of the step before, when an `aggregate` step is to choose among them. */
  rivals: Rival[] = [];
  /** The accepted work of its forks, if the run ended before they were joined. */
  unmerged: string[] = [];
  private calls = 0;

  private constructor(
    private readonly shared: Shared,
    readonly lane: string,
    private readonly gate: Gate,
  ) {
    this.head = shared.flow.base;
  }

  static root(runtime: Runtime, flow: Flow): Branch {
    const shared: Shared = { runtime, flow, results: [], failure: null, waiters: new Set() };
    return new Branch(shared, MAIN_LANE, createGate(flow.maxParallel));
  }

  get flow(): Flow {
    return this.shared.flow;
  }

  get results(): Result[] {
    return this.shared.results;
  }

  fork(lane: string, gate?: Gate): Branch {
    const fork = new Branch(this.shared, lane, gate ? (work) => gate(() => this.gate(work)) : this.gate);
    const { head, step, latest, selected, within } = this;
    return Object.assign(fork, { head, step, latest, selected, within, jobs: [...this.jobs] });
  }

  role(name: string): Role {
    const role = this.flow.roles[name];
    if (!role) throw new Halt(`The chart has no role "${name}".`);
    return role;
  }

  /** Fails the run. Other branches end after their current step, and stop waiting for answers. */
  fail(reason: string): never {
    this.shared.failure ??= new Halt(reason);
    for (const release of this.shared.waiters) release();
    throw this.shared.failure;
  }

  private nextKey(): string {
    return `${this.lane}/${this.calls++}`;
  }

  async call<Name extends StepName>(name: Name, input: StepInput<Name>): Promise<StepOutput<Name>> {
    const call = { key: this.nextKey(), step: this.step, name, input };
    const outcome = await this.gate(() =>
      this.shared.failure ? Promise.reject(this.shared.failure) : this.shared.runtime.step(call),
    );
    if ("stop" in outcome) throw new Halt(outcome.stop.reason, outcome.stop.by);
    return outcome.output;
  }

  /** Takes no place at the gate, so a question holds up only this branch. */
  async waitFor(item: string): Promise<void> {
    if (this.shared.failure) throw this.shared.failure;
    await new Promise<void>((release, reject) => {
      this.shared.waiters.add(release);
      this.shared.runtime.waitFor(item).then(release, reject);
    });
  }

  sleep(ms: number): Promise<void> {
    return this.shared.runtime.sleep(this.nextKey(), ms);
  }

  /** A reference that leads nowhere fails the run: it never turns into empty text. */
  readonly resolve = (reference: Reference): unknown => {
    const [root, ...path] = reference;
    const missing = (): never =>
      this.fail(`Step ${this.step} reads \${${reference.join(".")}}, and there is no such value.`);
    if (root === "workspace") return ".";
    const index = stepIndexOf(reference);
    if (index === undefined) {
      const member = (value: unknown, key: string): unknown =>
        (isRecord(value) || Array.isArray(value)) && Object.hasOwn(value, key)
          ? (value as Record<string, unknown>)[key]
          : missing();
      return path.reduce(member, this.flow.inputs);
    }
    const start = this.results[index] ?? this.latest ?? missing();
    return path.reduce((result, key) => memberOf(result, key) ?? missing(), start).value;
  };

  text(template: unknown): string {
    return textOf(fill(template, this.resolve)).trim();
  }
}

export interface Rival {
  branch: Branch;
  result: Result;
}
