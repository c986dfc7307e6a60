import { resolve } from "node:path";
import type { Check } from "../../platform/config/check.js";
import type { Config } from "../../platform/config/config.js";
import { strongest } from "../../records/shown.js";
import { describeCommand } from "../../runners/command/describe.js";
import { readTask, type Task } from "../../text/task.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import { allowedFailures, configuredGrants, parseGrant } from "../permission/grants.js";
import type { Permission } from "../permission/permission.js";
import { type Account, withClaimedChecks } from "../weigh/claims.js";
import { type ChosenChecks, chooseChecks } from "./choose-checks.js";
import { withDeepChecks } from "./deep.js";
import { allSteps, type Step, stepsFor } from "./steps.js";
import { withTester } from "./tester.js";

/** All that is settled before anything runs. */
export interface Plan {
  config: Config;
  chosen: ChosenChecks;
  steps: Step[];
  /** As it was given, or as the transcript has it. */
  task: string | null;
  permission: Permission;
  /** What the agent says of its work, if that is known. */
  account: Account | undefined;
  /** The `when: unsure` checks run in any case. */
  unsure: boolean;
  /** A check's type, or for a command what it does: `test`, `lint` and so on. */
  kindOf(check: Check): string;
}

async function accountOf(
  { transcript, message, task, turn, cwd }: VerifyOptions,
  change: Change,
  config: Config,
): Promise<Account | undefined> {
  if (!transcript && !message) return undefined;
  const { readAccount } = await import("../weigh/account.js");
  return readAccount(
    { transcript: transcript && resolve(cwd, transcript), message, task, turn },
    change,
    config,
  );
}

/** A task that lists its requirements gets a checklist unasked, except in the hook, which must stay quiet. */
function withChecklist(chosen: ChosenChecks, task: Task, { source }: VerifyOptions): ChosenChecks {
  const isImplied = !chosen.given && source !== "hook" && task.requirements.length > 0;
  if (!isImplied || chosen.checks.some(({ type }) => type === "checklist")) return chosen;
  return { ...chosen, checks: [...chosen.checks, { type: "checklist" }] };
}

export async function makePlan(change: Change, options: VerifyOptions): Promise<Plan> {
  const flagged = (options.allow ?? []).map(parseGrant);
  const listed = await chooseChecks(change, options);
  const account = await accountOf(options, change, listed.config);
  const text = options.task?.trim() || account?.task || null;
  const task = readTask(options.ownWords ?? text);
  if (options.turn) task.code = readTask(options.turn.latestPrompt).code;
  const grants = [
    ...flagged,
    ...configuredGrants(listed.config.allow, new Date().toISOString().slice(0, 10)),
  ];
  const config = {
    ...listed.config,
    require: strongest(listed.config.require, options.require),
    knownFailures: [...listed.config.knownFailures, ...allowedFailures(grants)],
  };

  const chosen = withChecklist(
    withTester(options.deep ? withDeepChecks(listed) : listed, options.tester),
    task,
    options,
  );
  const kindOf = (check: Check): string =>
    check.type === "command" ? describeCommand(check, change.root).kind : check.type;
  const all = allSteps(chosen, options.skip);
  // A role's checks may judge a reply, and within a run the question is whether the project is sound.
  const runsUnchanged =
    options.all === true || chosen.given || Boolean(options.run && options.source === "run");
  const needed =
    change.files.length === 0 && runsUnchanged ? all : stepsFor(chosen, change.files, options.skip);
  return {
    config,
    chosen,
    steps: account ? withClaimedChecks(needed, all, account, kindOf) : needed,
    task: text,
    permission: { task, grants, carried: options.turn?.carried },
    account,
    unsure: options.unsure === true || account?.isLow === true,
    kindOf,
  };
}
