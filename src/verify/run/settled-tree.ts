import type { Repository } from "../../platform/git.js";
import type { Change } from "../change/change.js";
import { editedSince } from "../change/drift.js";
import type { OracleResult } from "../oracles/oracle.js";
import { hasFailed, withResult } from "./evidence.js";
import type { Run } from "./run.js";

/**
 * Evidence belongs to a tree. If sources change while `examine` runs, it runs once more on what is there
 * now. A file that changes every time is taken to be generated.
 */
export async function onSettledTree<T extends { change: Change; run: Run }>(
  repository: Repository,
  examine: () => Promise<T>,
): Promise<T> {
  let regenerated: string[] | undefined;
  for (;;) {
    const since = Date.now();
    const examined = await examine();
    const { evidence, cached } = examined.run;
    const ranNothing = evidence.checks.every(({ type, status }) => type === "diff" || status === "skipped");
    if (cached || ranNothing || hasFailed(evidence)) return examined;
    const edited = await editedSince(repository, examined.change, since);
    const file = edited.find((path) => !regenerated?.includes(path));
    if (!file) return examined;
    if (!regenerated) {
      regenerated = edited;
      continue;
    }
    const detail = `${file} was edited while the checks ran, so their result does not hold for it. Verify again.`;
    const result: OracleResult = { status: "inconclusive", detail, findings: [], settles: false };
    const voided = withResult(evidence, { name: "tree", type: "tree", tier: "oracle" }, result);
    return { ...examined, run: { ...examined.run, evidence: voided } };
  }
}
