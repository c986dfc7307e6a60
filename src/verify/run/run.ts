import { digest } from "../../platform/digest.js";
import type { Repository } from "../../platform/git.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import type { CommandContext } from "../oracles/command/context.js";
import { permit } from "../permission/permission.js";
import type { Plan } from "../plan/plan.js";
import { withShown } from "../shown/shown.js";
import { weighOracles } from "../weigh/weigh.js";
import { lessReadingTime } from "./apart.js";
import { type Evidence, NO_EVIDENCE } from "./evidence.js";
import { type Climb, climbLadder } from "./ladder.js";
import { earlierEvidence } from "./reuse.js";
import { surroundingsStamp } from "./surroundings.js";

export interface Run {
  evidence: Evidence;
  /** A hash of all that the evidence rests on. */
  lookup: string;
  cached: boolean;
  /** When the checks ended. */
  checkedAt: number;
}

/** Climbs the ladder, unless an earlier climb on the same inputs was conclusive. */
export async function runPlan(
  repository: Repository,
  change: Change,
  plan: Plan,
  options: VerifyOptions & { deadline: number },
): Promise<Run> {
  const { db, deadline, attempt = 1, strict = false, fresh = false, run = null, agent = null } = options;
  const { signal = new AbortController().signal, progress = () => {} } = options;
  const { config, chosen, steps, task, account, permission, unsure } = plan;
  const all = options.all ?? options.budgetMs === undefined;
  const stamp = surroundingsStamp(change.root, chosen);
  const isStrengthRetry = attempt > 1 && steps.some(({ check }) => check.type === "strength");
  const work = [change.root, change.tree, change.base, stamp];
  const lookup = digest([
    work,
    chosen,
    steps,
    task,
    account,
    permission.grants,
    strict,
    all,
    unsure,
    isStrengthRetry,
    config.require,
  ]);
  const earlier = fresh ? undefined : await earlierEvidence(db, lookup, change, signal);
  if (earlier) return { ...earlier, lookup, cached: true };

  const commands = steps.flatMap(({ check, name, skip }) =>
    check.type === "command" && check.enabled !== false && !options.skip?.includes(name)
      ? [{ ...check, name, applies: !skip, detected: chosen.detected.includes(check) }]
      : [],
  );
  const shared = { change, config, deadline: lessReadingTime(deadline, change), signal, progress };
  const commandContext: CommandContext = {
    ...shared,
    repository,
    commands,
    strict,
    all,
    fresh,
    stamp,
    linesRun: [],
  };
  const context: Climb["context"] = {
    ...shared,
    ...{ task, db, run, agent, attempt, commandContext },
    endsAt: deadline,
    request: permission.task,
    message: account?.message ?? null,
    withScratch: async (side, use) =>
      (await import("../oracles/command/trial.js")).withScratch(commandContext, side, use),
  };
  const isWanted = config.require !== undefined || options.deep === true;
  const evidence = await climbLadder(
    { ...NO_EVIDENCE, findings: chosen.findings.map((finding) => permit(permission, finding)) },
    {
      steps,
      unsure,
      permission,
      afterOracles: async (found) =>
        withShown(weighOracles(found, change, plan), context, permission, isWanted),
      context,
    },
  );
  return { evidence, lookup, cached: false, checkedAt: Date.now() };
}
