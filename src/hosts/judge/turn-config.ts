import type { Config } from "../../platform/config/config.js";
import { codeOf } from "../../platform/errors.js";
import type { Repository } from "../../platform/git.js";
import type { Change } from "../../verify/change/change.js";
import { readChange } from "../../verify/change/read-change.js";
import { chooseChecks } from "../../verify/plan/choose-checks.js";
import type { Turn } from "../turn/conversation.js";

/** The turn's work, and the configuration as it stood before that work began. */
export async function readTurn(
  repository: Repository,
  turn: Turn,
): Promise<{ change: Change; config: Config }> {
  const change = await readChange(repository, turn.base).catch((error: unknown) => {
    // Git prunes a snapshot after some weeks.
    if (codeOf(error) === "unknown-base") return readChange(repository);
    throw error;
  });
  const { config } = await chooseChecks(change, { duringTurn: turn.openedBy !== "stop", checks: [] });
  return { change, config };
}
