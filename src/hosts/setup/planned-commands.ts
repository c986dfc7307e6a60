import type { CommandCheck } from "../../platform/config/checks/command.js";
import type { Config } from "../../platform/config/config.js";
import { findRepository } from "../../platform/git.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import { readChange } from "../../verify/change/read-change.js";
import { chooseJudges } from "../../verify/plan/choose-checks.js";
import { planChecks } from "../../verify/plan/plan.js";

/** The commands that would judge work begun now, configured or detected, by the names that verdicts give them. */
export async function plannedCommands(
  root: string,
  config: Config,
): Promise<(CommandCheck & { name: string })[]> {
  const repository = await findRepository(root);
  const judges = await chooseJudges(await readChange(repository, await snapshotTree(repository)), { config });
  return planChecks(judges, []).flatMap(({ check, name, skip }) =>
    check.type === "command" && !skip ? { ...check, name } : [],
  );
}
