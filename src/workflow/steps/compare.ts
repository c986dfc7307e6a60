import { patchBetween } from "../../platform/git-objects.js";
import { similarity, words } from "../../text/similarity.js";
import type { StepFunction } from "./context.js";
import { fetchCommits, repositoryFor } from "./remote.js";

/** The lines that a patch adds and removes, each with its file, whatever their spacing. */
function changedLines(patch: string): Set<string> {
  const lines = new Set<string>();
  let file = "";
  for (const line of patch.split("\n")) {
    if (line.startsWith("diff --git ")) file = line;
    else if (/^[+-]/.test(line) && !/^(?:\+\+\+|---) /.test(line))
      lines.add(`${file}\n${line.replace(/\s+/g, "")}`);
  }
  return lines;
}

/** Consistency sampling: the mean likeness of each candidate to the others, by patch, or by reply where none has one. */
export const compare: StepFunction<"compare"> = async (context, { base, candidates }) => {
  const { plan, signal } = context;
  const repository = await repositoryFor(plan, context.checkout);
  const commits = candidates.map(({ commit }) => commit);
  await fetchCommits(repository, plan, [base, ...commits], signal);
  const samples = commits.some((commit) => commit !== base)
    ? await Promise.all(
        commits.map(async (commit) => changedLines(await patchBetween(repository, base, commit))),
      )
    : candidates.map(({ text }) => new Set(words(text)));
  const agreement = samples.map((sample, index) => {
    const others = samples.filter((_, other) => other !== index);
    return others.reduce((sum, other) => sum + similarity(sample, other), 0) / others.length;
  });
  const shown = agreement.map((value) => value.toFixed(2)).join(", ");
  context.record({
    kind: "note",
    role: null,
    text: `agreement between ${candidates.length} results: ${shown}`,
  });
  return agreement;
};
