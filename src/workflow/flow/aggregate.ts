import { best, cf } from "../../confidence/index.js";
import { voteKey } from "../../confidence/vote-key.js";
import { mostAgreed, verifiedFirst } from "./assign.js";
import type { Branch, Rival } from "./branch.js";
import type { StepOf } from "./flow-types.js";
import { refusal } from "./ladder.js";
import { isRecord, isReview, lowestScore, type Result, textOf } from "./result.js";
import { askAboutHead, rework, stopIfRejected } from "./review.js";

/** A reply that is all JSON stands for its data. */
function dataOf(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Loses nothing: mappings merge key by key, lists and texts are joined, and other clashes become a list. */
function mergeValues(values: readonly unknown[]): unknown {
  const distinct = [...new Map(values.map((value) => [voteKey(value), value])).values()];
  if (distinct.length < 2) return distinct[0] ?? null;
  if (distinct.every(isReview)) {
    return { approved: distinct.every((one) => one.approved), issues: distinct.flatMap((one) => one.issues) };
  }
  const data = distinct.map(dataOf);
  if (data.every(isRecord)) {
    const keys = new Set(data.flatMap(Object.keys));
    const valuesAt = (key: string): unknown[] =>
      data.filter((one) => Object.hasOwn(one, key)).map((one) => one[key]);
    return Object.fromEntries([...keys].map((key) => [key, mergeValues(valuesAt(key))]));
  }
  if (data.every(Array.isArray)) return data.flat();
  return distinct.every((value) => typeof value === "string") ? distinct.join("\n\n") : distinct;
}

function ballotOf({ result }: Rival): string {
  const data = dataOf(result.value);
  if (isReview(data)) return String(data.approved);
  return typeof data === "string"
    ? data.toLowerCase().replace(/\s+/g, " ").replace(/[.!]$/, "")
    : voteKey(data);
}

function highest(rivals: readonly Rival[]): Rival {
  return best(...rivals.map((rival) => cf(rival, rival.result.score ?? 0))).value;
}

/** `majority` needs more than half of the votes, and `consensus` more than any other answer. A tie wins neither. */
function vote(rivals: readonly Rival[], method: "consensus" | "majority"): { leader: Rival; won: boolean } {
  const groups = new Map<string, Rival[]>();
  for (const rival of rivals) groups.set(ballotOf(rival), [...(groups.get(ballotOf(rival)) ?? []), rival]);
  const [first = [], second = []] = [...groups.values()].sort((a, b) => b.length - a.length);
  return {
    leader: highest(first),
    won: first.length > (method === "majority" ? rivals.length / 2 : second.length),
  };
}

async function choose(
  branch: Branch,
  rivals: readonly Rival[],
  method: "consensus" | "majority" | "best",
): Promise<{ leader: Rival; won: boolean }> {
  const pool = verifiedFirst(rivals);
  const top = highest(pool).result.score;
  // Two good patches are seldom equal, so patches agree by degree.
  if (method === "best" || pool.some((rival) => rival.branch.head !== branch.head)) {
    const contenders = method === "best" ? pool.filter((rival) => rival.result.score === top) : pool;
    return { leader: await mostAgreed(branch, contenders), won: true };
  }
  return vote(pool, method);
}

/** Combines the results of the step before. Anything but a list passes through. */
export async function aggregate(
  branch: Branch,
  { method }: StepOf<"aggregate">,
  previous: Result | undefined,
  isRead: boolean,
): Promise<Result> {
  const parts = previous?.children;
  if (!parts?.length) return previous ?? { value: null, score: null };
  if (method === "merge")
    return {
      value: mergeValues(parts.map((part) => part.value)),
      score: previous?.score ?? lowestScore(parts),
    };
  const rivals = branch.rivals.length > 0 ? branch.rivals : parts.map((result) => ({ branch, result }));
  branch.rivals = [];
  const { leader, won } = await choose(branch, rivals, method);
  Object.assign(branch, { head: leader.branch.head, jobs: leader.branch.jobs });
  let { result } = leader;
  if (!won) {
    const reason = `The results disagree, with no ${method}. Approving takes the first one shown.`;
    const shown = [leader, ...rivals.filter((rival) => rival !== leader)];
    const message = shown.map((rival, index) => `${index + 1}. ${textOf(rival.result.value)}`).join("\n\n");
    const answer = await askAboutHead(branch, { role: null, reason, message });
    if (answer.kind === "guide")
      result = (await rework(branch, answer.text ?? "")) ?? { value: answer.text, score: 1 };
    else if (answer.kind !== "approve") branch.fail(refusal(answer));
  }
  if (isReview(result.value) && !isRead) stopIfRejected(branch, result.value, "The reviewers");
  return result;
}
