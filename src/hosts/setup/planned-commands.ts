import type { CommandCheck } from "../../platform/config/checks/command.js";
import type { Config } from "../../platform/config/config.js";
import { findRepository } from "../../platform/git.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import { describeCommand } from "../../runners/command/describe.js";
import { testFileMatcher } from "../../runners/command/narrow.js";
import { readChange } from "../../verify/change/read-change.js";
import { chooseChecks } from "../../verify/plan/choose-checks.js";
import { allSteps } from "../../verify/plan/steps.js";

/** The commands that would judge work begun now, configured or detected, by the names that verdicts give them. One that `selects` can run only the tests that reach a change. */
export async function plannedCommands(
  root: string,
  config: Config,
): Promise<(CommandCheck & { name: string; selects: boolean })[]> {
  const repository = await findRepository(root);
  const chosen = await chooseChecks(await readChange(repository, await snapshotTree(repository)), { config });
  const selects = (check: CommandCheck): boolean =>
    !check.report &&
    (check.select ?? chosen.detected.includes(check)) &&
    [check.run, ...describeCommand(check, root).steps].some((run) =>
      testFileMatcher(describeCommand({ ...check, run }, root)),
    );
  return allSteps(chosen).flatMap(({ check, name, skip }) =>
    check.type === "command" && !skip ? { ...check, name, selects: selects(check) } : [],
  );
}
