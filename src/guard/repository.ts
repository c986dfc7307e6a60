import { parseConfig } from "../platform/config/config.js";
import { findRepository } from "../platform/git.js";
import { snapshotTree } from "../platform/git-snapshot.js";
import { withStore } from "../platform/store/open.js";
import { openFindings } from "../records/findings.js";
import type { CheckResult } from "../records/verdict.js";
import { verify } from "../verify/verify.js";
import type { RepositoryCheck } from "./types.js";

export type RepositoryJudge = (
  attempt: number,
  unsure: boolean,
) => Promise<{ result: CheckResult; tree: string }>;

/** Notes the tree before the work, and gives the step that judges what changed since, as one check. */
export async function watchRepository(
  given: readonly RepositoryCheck[],
  cwd: string,
  signal?: AbortSignal,
): Promise<RepositoryJudge> {
  const checks = parseConfig(JSON.stringify({ verify: given }), "the guard's checks").verify;
  const base = await snapshotTree(await findRepository(cwd), signal);
  return async (attempt, unsure) => {
    const verdict = await withStore((db) =>
      verify({
        db,
        cwd,
        base,
        checks,
        attempt,
        unsure,
        signal,
        duringTurn: true,
        strict: true,
        source: "guard",
      }),
    );
    const hasFault = openFindings(verdict)[0]?.severity === "fault";
    const status = hasFault ? "failed" : verdict.score === null ? "inconclusive" : "passed";
    return {
      result: {
        name: "verify",
        type: "repository",
        status,
        score: verdict.score,
        detail: verdict.feedback || verdict.reason,
      },
      tree: verdict.tree,
    };
  };
}
