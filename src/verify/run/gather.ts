import { resolve } from "node:path";
import type { Check } from "../../platform/config/check.js";
import type { Repository } from "../../platform/git.js";
import { requirementsOf } from "../../text/task/requirements.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import type { CommandContext } from "../oracles/command/context.js";
import { describeCommand } from "../oracles/command/describe.js";
import type { Judges } from "../plan/choose-checks.js";
import { isProseOnly, planChecks, type Step } from "../plan/plan.js";
import { type Account, withAccount, withClaimedChecks } from "../weigh/claims.js";
import { gapsIn } from "../weigh/gaps.js";
import { type Evidence, NO_EVIDENCE } from "./evidence.js";
import { climbLadder } from "./ladder.js";
import { digest, earlierEvidence, surroundingsStamp } from "./reuse.js";

export interface Gathered {
  evidence: Evidence;
  /** A hash of all that the evidence rests on. */
  lookup: string;
  cached: boolean;
  task: string | null;
}

async function accountOf(
  { transcript, message, task, cwd }: VerifyOptions,
  { config }: Judges,
): Promise<Account | undefined> {
  if (!transcript && !message) return undefined;
  const { readAccount } = await import("../weigh/account.js");
  return readAccount({ transcript: transcript && resolve(cwd, transcript), message, task }, config);
}

/** A task that lists its requirements gets a checklist unasked, except in the hook, which must stay quiet. */
function withChecklist(judges: Judges, task: string | null, { source }: VerifyOptions): Judges {
  const isImplied = !judges.given && source !== "hook" && requirementsOf(task).length > 0;
  if (!isImplied || judges.checks.some(({ type }) => type === "checklist")) return judges;
  return { ...judges, checks: [...judges.checks, { type: "checklist" }] };
}

/** Climbs the ladder, unless an earlier climb on the same inputs was conclusive. */
export async function gatherEvidence(
  repository: Repository,
  change: Change,
  judges: Judges,
  options: VerifyOptions & { deadline: number },
): Promise<Gathered> {
  const { db, deadline, attempt = 1, strict = false, fresh = false, run = null, agent = null } = options;
  const { signal = new AbortController().signal, progress = () => {} } = options;
  const { config } = judges;
  const account = await accountOf(options, judges);
  const task = options.task?.trim() || account?.task || null;
  const unsure = options.unsure === true || account?.isLow === true;
  const kindOf = (check: Check): string =>
    check.type === "command" ? describeCommand(check, change.root).kind : check.type;
  const panel = withChecklist(judges, task, options);
  const plan = (files: Change["files"]): Step[] => planChecks(panel, files, options.skip);
  const steps = account
    ? withClaimedChecks(plan(change.files), plan([]), account, kindOf)
    : plan(change.files);
  const hasStrength = steps.some(({ check }) => check.type === "strength");
  const stamp = surroundingsStamp(change.root, judges);
  const lookup = digest([
    change.root,
    change.tree,
    change.base,
    judges,
    steps,
    task,
    account,
    strict,
    unsure,
    hasStrength && attempt > 1,
    stamp,
  ]);
  const earlier = fresh ? undefined : await earlierEvidence(db, lookup);
  if (earlier) return { evidence: earlier, lookup, cached: true, task };

  const commands = steps.flatMap(({ check, name, skip }) =>
    check.type === "command" && check.enabled !== false && !options.skip?.includes(name)
      ? [{ ...check, name, applies: !skip, detected: judges.detected.includes(check) }]
      : [],
  );
  const commandContext: CommandContext = {
    repository,
    change,
    config,
    commands,
    strict,
    fresh,
    stamp,
    deadline,
    signal,
    progress,
  };
  const afterOracles = (found: Evidence): Evidence => {
    const findings = [...found.findings, ...gapsIn(steps, change.files, kindOf)];
    const evidence = { ...found, findings, settled: found.settled || isProseOnly(change.files) };
    if (!account) return evidence;
    const kinds = new Map(commands.map((check) => [check.name, kindOf(check)]));
    return withAccount(evidence, account, {
      kinds,
      changed: change.files.map(({ path }) => path),
      lowers: config.introspection === "lower",
    });
  };
  const evidence = await climbLadder(
    { ...NO_EVIDENCE, findings: judges.findings },
    {
      steps,
      unsure,
      afterOracles,
      surroundings: {
        ...{ change, config, task, db, run, agent, attempt, deadline, signal, progress, commandContext },
        message: account?.message ?? null,
        withScratch: async (side, use) =>
          (await import("../oracles/command/trial.js")).withScratch(commandContext, side, use),
      },
    },
  );
  return { evidence, lookup, cached: false, task };
}
