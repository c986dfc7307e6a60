import { isDeepStrictEqual } from "node:util";
import { type Decision, decide, type Policy, resolvePolicy, resolveThresholds } from "../confidence/index.js";
import { traced } from "../platform/tracing.js";
import type { CheckResult } from "../records/verdict.js";
import { runValueCheck, sortChecks, type ValueCheck } from "./checks.js";
import type { RepositoryJudge } from "./repository.js";
import type { GuardCheck, Guarded, GuardPolicy } from "./types.js";

interface Judgement extends Decision {
  score: number | null;
  checks: CheckResult[];
  /** Equal between two tries that did the same thing with the same result. */
  outcome: unknown;
}

function hasFailed(results: readonly CheckResult[]): boolean {
  return results.some(({ status }) => status === "failed");
}

/** The weakest check sets the score. Null when none ran, or one could not tell. */
function scoreOf(results: readonly CheckResult[]): number | null {
  if (hasFailed(results)) return 0;
  const scores = results.map(({ score }) => score);
  return scores.length === 0 || scores.includes(null) ? null : Math.min(...(scores as number[]));
}

async function soundsUnsure<T>(
  value: T,
  { assess, thresholds }: Pick<GuardPolicy<never, T>, "assess" | "thresholds">,
): Promise<boolean> {
  if (!assess) return false;
  const text = assess === true ? (typeof value === "string" ? value : JSON.stringify(value)) : assess(value);
  const { assessedAsLow } = await import("../verify/weigh/low-assessment.js");
  return (
    Boolean(text?.trim()) &&
    assessedAsLow({ text }, { assess: "guard", thresholds: resolveThresholds(thresholds) })
  );
}

/** Runs the checks in order until one fails, and the `unsure` ones only if doubt is left. */
async function climb<T>(
  value: T,
  checks: readonly ValueCheck<T>[],
  start: CheckResult[],
  isLow: boolean,
  policy: Policy,
): Promise<{ results: CheckResult[]; score: number | null }> {
  const run = async (when: ValueCheck<T>["when"], earlier: CheckResult[]): Promise<CheckResult[]> => {
    const results: CheckResult[] = [];
    for (const check of checks)
      if (check.when === when && !hasFailed([...earlier, ...results]))
        results.push(await runValueCheck(check, value));
    return results;
  };
  const first = [...start, ...(await run("always", start))];
  const second = isLow || (scoreOf(first) ?? -1) < policy.accept ? await run("unsure", first) : [];
  // A closer look settles what the first checks could not tell, but does not raise what they scored.
  const counted = second.length > 0 ? [...first.filter(({ score }) => score !== null), ...second] : first;
  return { results: [...first, ...second], score: scoreOf(counted) };
}

function feedbackOf(results: readonly CheckResult[], { accept }: Policy): string {
  return results
    .flatMap(({ name, score, detail }) => ((score ?? -1) < accept ? `${name}: ${detail}` : []))
    .join("\n");
}

/**
 * Wraps an async function so that its result is checked, tried again while another try can help, and
 * returned with a score and an action. A retry calls `fn` again: set `maxRetries: 0` where that is not safe.
 * What `fn` throws is passed on.
 */
export function guard<Args extends unknown[], T>(
  fn: (...args: Args) => Promise<T> | T,
  checks: readonly GuardCheck<T>[],
  policy: GuardPolicy<Args, T> = {},
): (...args: Args) => Promise<Guarded<T>> {
  const { accept, retryBelow, escalateBelow, maxRetries, signal } = policy;
  const limits = resolvePolicy({ accept, retryBelow, escalateBelow, maxRetries });
  const { onValue, onRepository } = sortChecks(checks);

  async function judge(
    value: T,
    attempt: number,
    last?: Judgement,
    repository?: RepositoryJudge,
  ): Promise<Judgement> {
    const isLow = await soundsUnsure(value, policy);
    const verified = await repository?.(attempt, isLow);
    const { results, score } = await climb(value, onValue, verified ? [verified.result] : [], isLow, limits);
    const outcome = [value, verified?.tree, results.map((result) => [result.status, result.score])];
    const futile = isDeepStrictEqual(outcome, last?.outcome) ? "another try gave the same result" : undefined;
    return {
      ...decide(score, limits, { retries: attempt - 1, failed: hasFailed(results), futile }),
      score,
      checks: results,
      outcome,
    };
  }

  return async (...given) => {
    const repository =
      onRepository.length > 0
        ? await (await import("./repository.js")).watchRepository(
            onRepository,
            policy.cwd ?? process.cwd(),
            signal,
          )
        : undefined;
    let last: Judgement | undefined;
    for (let args = given, attempts = 1; ; attempts++) {
      signal?.throwIfAborted();
      const value = await fn(...args);
      last = await traced<Judgement>(
        {
          kind: "decision",
          name: "guard",
          result: ({ score, action, reason }) => ({ score, label: action, explanation: reason }),
        },
        () => judge(value, attempts, last, repository),
      );
      const { action, reason, score, checks: results } = last;
      const feedback = feedbackOf(results, limits);
      if (action !== "retry") {
        const provenance = results.map(({ name, status, detail }) => ({
          source: name,
          detail: `${status}: ${detail}`,
        }));
        return {
          value,
          confidence: score ?? 0,
          provenance,
          action,
          reason,
          feedback,
          attempts,
          checks: results,
        };
      }
      args = policy.revise?.(args, feedback, value) ?? args;
    }
  };
}
