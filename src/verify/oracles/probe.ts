// Runs a language's probe in a scratch copy, and reads its log.

import { mkdir, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { readTextFile } from "../../platform/files.js";
import { packagePath } from "../../platform/paths.js";
import { temporaryFolder } from "../../platform/temporary.js";
import { parseJson } from "../../runners/shared/javascript.js";
import type { OracleContext, OracleResult, RaisedFinding, Scratch } from "./oracle.js";
import { quote } from "./wording.js";

export const PROBES: string = packagePath("dist/probes/deep");
/** The file that an example's code seems to be in. */
export const EXAMPLE = "<example>";
const MAX_LOG_BYTES = 64 * 1024 * 1024;

export const LIMITS = {
  /** One step of an example. */
  stepMs: 10_000,
  /** One varied call. A function that has hung so many times is not called again. */
  hangMs: 1000,
  hangs: 3,
  /** How many calls of a function are looked at, and how many of one test's are logged. */
  calls: 3000,
  callsOfTest: 6,
  /** Longer texts, longer lists and deeper nests are passed on as they are. */
  text: 2000,
  items: 50,
  depth: 4,
} as const;

export const outcomeSchema = z.object({
  id: z.number(),
  /** `unusable`: the example lacks a name or a module, or does what a probe may not. */
  status: z.enum(["returned", "raised", "hung", "unusable"]),
  /** The result as its language shows it, or the error's message. */
  text: z.string().default(""),
  /** The error's type. */
  error: z.string().optional(),
  /** The project's own code raises it on purpose. */
  isMeant: z.boolean().optional(),
  /** The innermost of the project's files that the error came through. Empty for none. */
  file: z.string().optional(),
  /** The example is known to have run none of the changed files' code. */
  isAside: z.boolean().optional(),
  /** Whether the result says yes. */
  says: z.boolean().optional(),
  /** Those of the task's values that the result equals. */
  equals: z.array(z.string()).optional(),
  ms: z.number().default(0),
});

export type Outcome = z.infer<typeof outcomeSchema>;

export function isSame(a: Outcome, b: Outcome): boolean {
  return a.status === b.status && a.error === b.error && a.text === b.text;
}

/** An error that nobody meant to raise. */
export function isCrash({ status, isMeant }: Outcome): boolean {
  return status === "raised" && !isMeant;
}

/** Follows a call in a sentence. */
export function told({ status, error, text }: Outcome, tense: "now" | "then" = "now"): string {
  const isNow = tense === "now";
  if (status === "hung") return isNow ? "does not end" : "did not end";
  if (status === "returned") return `${isNow ? "gives" : "gave"} ${quote(text)}`;
  return `${isNow ? "raises" : "raised"} ${quote(text ? `${error}: ${text}` : (error ?? ""))}`;
}

/** Gives `run` the environment that names the plan. What was logged before a deadline still counts. */
export async function runProbe<T>(
  { root }: Scratch,
  plan: object,
  entry: z.ZodType<T>,
  run: (env: Record<string, string>) => Promise<unknown>,
): Promise<T[]> {
  const { path: folder, remove } = temporaryFolder("credence-probe", await realpath(tmpdir()));
  const [path, log, temporary] = [join(folder, "plan.json"), join(folder, "log"), join(folder, "tmp")];
  try {
    await mkdir(temporary);
    await writeFile(log, "");
    await writeFile(
      path,
      JSON.stringify({ ...plan, root, log, temporary, example: EXAMPLE, limits: LIMITS }),
    );
    await run({ CREDENCE_PLAN: path, TMPDIR: temporary });
    return (await readTextFile(log, MAX_LOG_BYTES))
      .split("\n")
      .flatMap((line) => parseJson(entry, line) ?? []);
  } finally {
    await remove();
  }
}

/** As `Promise.all`, but it waits for both, so that no copy is removed while something runs in it. */
export async function both<T>(base: Promise<T>, work: Promise<T>): Promise<{ base: T; work: T }> {
  await Promise.allSettled([base, work]);
  return { base: await base, work: await work };
}

/** How long the project's own commands took. */
export function commandMs({ checks }: Pick<OracleContext, "checks">): number {
  return checks.reduce((sum, { type, durationMs = 0 }) => sum + (type === "command" ? durationMs : 0), 0);
}

/** When a probe must end. It leaves some of the budget to the checks that follow. */
export function deadlineIn({ deadline }: Pick<OracleContext, "deadline">, timeoutMs: number): number {
  return Date.now() + Math.min(timeoutMs, (deadline - Date.now()) * 0.6);
}

export function skipped(detail: string): OracleResult {
  return { status: "skipped", detail, findings: [], settles: false };
}

export function statusOf(findings: readonly RaisedFinding[]): OracleResult["status"] {
  const has = (wanted: string): boolean => findings.some(({ severity }) => severity === wanted);
  return has("fault") ? "failed" : has("doubt") ? "inconclusive" : "passed";
}
