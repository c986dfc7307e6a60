import { isGenerated, isProductPath, isToolingPath } from "../../../languages/paths.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import { pathMatcher } from "../../../platform/globs.js";
import type { ChangedFile } from "../../change/change.js";
import { type ChangedSource, compareSources } from "./changed.js";
import { type Mutant, overlap, type Region, regionsIn, type Splice } from "./mutant.js";
import { mapRegions } from "./regions.js";

export interface Plan {
  /** One for each file with changed logic. */
  files: Region[];
  sources: ChangedSource[];
  /** Puts every changed function back at once. Null if they are all new. */
  revertAll: Mutant | null;
  /** Source files that are too large to parse. */
  unread: string[];
}

function revertAll(files: readonly Region[]): Mutant | null {
  const reverts = files
    .flatMap(regionsIn)
    .flatMap((region) => region.mutants.filter((mutant) => mutant.kind === "revert"));
  const [first] = reverts;
  if (!first || reverts.length === 1) return first ?? null;
  const splices: Splice[] = [];
  for (const splice of reverts.toReversed().flatMap((mutant) => mutant.splices))
    if (!splices.some((outer) => overlap(outer, splice))) splices.push(splice);
  return { ...first, when: "every changed function is put back as it was", splices };
}

/** What there is to probe in a change. It runs nothing. */
export async function planProbes(
  changed: readonly ChangedFile[],
  ignore: readonly string[] = [],
): Promise<Plan> {
  const ignored = ignore.length > 0 ? pathMatcher(ignore) : (): boolean => false;
  const sources = changed.filter(
    ({ path, after }) =>
      isProductPath(path) && !isToolingPath(path) && !isGenerated(path, after) && !ignored(path),
  );
  const pairs = await Promise.all(
    sources.map(async ({ path, oldPath, before, after }) => ({
      before: before === null ? null : await parseSource(oldPath, before),
      after: after === null ? null : await parseSource(path, after),
    })),
  );
  const compared = compareSources(pairs);
  const files = compared.map(mapRegions).filter((file) => file.children.length + file.mutants.length > 0);
  const unread = sources
    .filter(({ status }, index) => status !== "deleted" && !pairs[index]?.after)
    .map(({ path }) => path);
  return { files, sources: compared, revertAll: revertAll(files), unread };
}
