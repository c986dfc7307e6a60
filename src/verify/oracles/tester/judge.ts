// What the runs of one proof mean. Pure.
import type { Proof } from "../../../records/proof.js";

export interface ProofRun {
  /** `not-loaded`: it ended before it could test anything. */
  status: "passed" | "failed" | "not-loaded" | "timed-out";
  /** The lines that matter. */
  output: string;
  durationMs: number;
}

export type Outcome = Pick<Proof, "result" | "dropped">;

/** A run that needed this share of its time may miss the limit by chance. */
const NEARLY_TIMED_OUT = 0.25;

export const drop = (dropped: string): Outcome => ({ result: "dropped", dropped });

/** As the words read, whatever their case, line breaks, quotation marks and Markdown. */
function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[`"'‘’“”*]|^[ \t]*[|>]+ /gm, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** One short word stands in most tasks, and so asks for nothing. */
export function standsInTask(quote: string, task: string | null): boolean {
  const words = plain(quote).replace(/^(\.{3})+ ?|[ .]+$/g, "");
  return !/^[a-z]*$|^.{0,3}$/.test(words) && plain(task ?? "").includes(words);
}

/** The table of results. A proof that loads on the base and not on the work was broken by the work. */
export function outcomeOf(
  base: ProofRun,
  work: ProofRun,
  { isAskedFor, timeoutMs }: { isAskedFor: boolean; timeoutMs: number },
): Outcome {
  if (work.status === "passed") return { result: base.status === "passed" ? "nothing" : "fix" };
  const isSlow = base.status !== "passed" || base.durationMs > NEARLY_TIMED_OUT * timeoutMs;
  if (work.status === "timed-out" && isSlow) return drop(`it does not end within ${timeoutMs / 1000} s`);
  if (base.status === "passed") return { result: "regression" };
  if (work.status === "not-loaded") return drop("it does not load");
  return isAskedFor
    ? { result: "task-not-met" }
    : drop("it fails without the change too, and its quote is not in the task");
}
