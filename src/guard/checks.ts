import { CredenceError, messageOf } from "../platform/errors.js";
import { traced } from "../platform/tracing.js";
import type { CheckResult } from "../records/verdict.js";
import type { GuardAnswer, GuardCheck, GuardFunction, RepositoryCheck } from "./types.js";

export interface ValueCheck<T> {
  name: string;
  when: "always" | "unsure";
  check: GuardFunction<T>;
}

export function sortChecks<T>(checks: readonly GuardCheck<T>[]): {
  onValue: ValueCheck<T>[];
  onRepository: RepositoryCheck[];
} {
  const onValue: ValueCheck<T>[] = [];
  const onRepository: RepositoryCheck[] = [];
  for (const [index, entry] of checks.entries()) {
    const fallback = `check ${index + 1}`;
    if (typeof entry === "function")
      onValue.push({ name: entry.name || fallback, when: "always", check: entry });
    else if (entry && "type" in entry) onRepository.push(entry);
    else if (typeof entry?.check === "function")
      onValue.push({ name: entry.name ?? fallback, when: entry.when ?? "always", check: entry.check });
    else
      throw new CredenceError(
        "bad-usage",
        `guard: ${fallback} must be a function, { check: function } or { type: "command", run: "…" }.`,
      );
  }
  return { onValue, onRepository };
}

function readAnswer(answer: GuardAnswer): Pick<CheckResult, "status" | "score" | "detail"> {
  const given =
    typeof answer === "boolean"
      ? { passed: answer }
      : typeof answer === "number"
        ? { score: answer }
        : (answer ?? {});
  const {
    passed,
    score = passed === true ? 1 : undefined,
    feedback,
  }: Exclude<GuardAnswer, boolean | number | null | undefined> = given;
  if (passed === false) return { status: "failed", score: 0, detail: feedback ?? "failed" };
  if (typeof score === "number" && score >= 0 && score <= 1)
    return { status: "passed", score, detail: feedback ?? `scored ${score}` };
  return {
    status: "inconclusive",
    score: null,
    detail: feedback ?? "gave no verdict: return true, false or a score from 0 to 1",
  };
}

export function runValueCheck<T>({ name, check }: ValueCheck<T>, value: T): Promise<CheckResult> {
  return traced<CheckResult>(
    {
      kind: "check",
      name,
      result: ({ score, status, detail }) => ({ score, label: status, explanation: detail }),
    },
    async () => {
      try {
        return { name, type: "function", ...readAnswer(await check(value)) };
      } catch (error) {
        return {
          name,
          type: "function",
          status: "inconclusive",
          score: null,
          detail: `could not run: ${messageOf(error)}`,
        };
      }
    },
  );
}
