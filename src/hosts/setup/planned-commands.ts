import type { CommandCheck } from "../../platform/config/checks/command.js";
import type { Config } from "../../platform/config/config.js";
import { findRepository } from "../../platform/git.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import { readChange } from "../../verify/change/read-change.js";
import { chooseChecks } from "../../verify/plan/choose-checks.js";
import { allSteps } from "../../verify/plan/steps.js";

/** The commands that would judge work begun now, configured or detected, by the names that verdicts give them. */
export async function plannedCommands(
  root: string,
  config: Config,
): Promise<(CommandCheck & { name: string })[]> {
  const repository = await findRepository(root);
  const chosen = await chooseChecks(await readChange(repository, await snapshotTree(repository)), { config });
  return allSteps(chosen).flatMap(({ check, name, skip }) =>
    check.type === "command" && !skip ? { ...check, name } : [],
  );
}
