import type { Repository } from "../platform/git.js";
import { type Evidence, NO_EVIDENCE } from "./evidence.js";
import type { Judges } from "./judges.js";
import { climbLadder } from "./ladder.js";
import type { VerifyOptions } from "./options.js";
import type { Change } from "./oracle.js";
import { isProseOnly, planChecks } from "./plan.js";
import { digest, earlierEvidence, surroundingsStamp } from "./reuse.js";

export interface Gathered {
  evidence: Evidence;
  /** A hash of all that the evidence rests on. */
  lookup: string;
  cached: boolean;
  task: string | null;
}

/** Climbs the ladder, unless an earlier climb on the same inputs was conclusive. */
export async function gatherEvidence(
  repository: Repository,
  change: Change,
  judges: Judges,
  options: VerifyOptions & { deadline: number },
): Promise<Gathered> {
  const { db, deadline, attempt = 1, strict = false, unsure = false, fresh = false } = options;
  const { config } = judges;
  const task = options.task?.trim() || null;
  const message = options.message ?? null;
  const steps = planChecks(judges, change.files, options.skip);
  // Test strength is a fault on the first try and a doubt after it.
  const isRetry = attempt > 1 && steps.some(({ check }) => check.type === "strength");
  const stamp = surroundingsStamp(change.root, judges);
  const lookup = digest([
    change.root,
    change.tree,
    change.base,
    judges,
    steps,
    task,
    message,
    strict,
    unsure,
    isRetry,
    stamp,
  ]);
  const earlier = fresh ? undefined : await earlierEvidence(db, lookup);
  if (earlier) return { evidence: earlier, lookup, cached: true, task };

  const signal = options.signal ?? new AbortController().signal;
  const progress = options.progress ?? (() => {});
  const commands = steps.flatMap(({ check, name, skip }) =>
    check.type === "command" && check.enabled !== false
      ? [{ ...check, name, applies: !skip, detected: judges.detected.includes(check) }]
      : [],
  );
  const workshop = { repository, change, config, commands, strict, fresh, stamp, deadline, signal, progress };
  const evidence = await climbLadder(
    { ...NO_EVIDENCE, findings: judges.findings },
    {
      steps,
      unsure,
      afterOracles: (found) => ({ ...found, settled: found.settled || isProseOnly(change.files) }),
      surroundings: {
        change,
        config,
        task,
        message,
        db,
        run: options.run ?? null,
        agent: options.agent ?? null,
        attempt,
        deadline,
        signal,
        progress,
        workshop,
        withScratch: async (side, use) =>
          (await import("./command/trial.js")).withScratch(workshop, side, use),
      },
    },
  );
  return { evidence, lookup, cached: false, task };
}
