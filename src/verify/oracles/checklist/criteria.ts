import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Criterion } from "../../../platform/config/checks/checklist.js";
import { pathMatcher } from "../../../platform/globs.js";
import { runShell } from "../../../platform/process.js";
import type { OracleContext } from "../oracle.js";

export interface Outcome {
  /** `unknown`: it could not be checked, which is never taken for met. */
  status: "met" | "unmet" | "unknown";
  why: string;
  file?: string;
  line?: number;
}

const MET: Outcome = { status: "met", why: "" };
const COMMAND_TIMEOUT_MS = 120_000;
const MAX_FILES = 2000;

type Test = (criterion: Criterion, context: OracleContext, timeoutMs?: number) => Promise<Outcome>;

/** The files that a glob names, or the changed files without one. */
async function filesOf(glob: string | undefined, { change }: OracleContext): Promise<string[]> {
  if (glob === undefined)
    return change.files.filter((file) => file.status !== "deleted").map((file) => file.path);
  // A build's output is ignored by git, and so is in no tree.
  const listed = (await change.list("work")).filter(pathMatcher([glob]));
  return listed.length === 0 && existsSync(resolve(change.root, glob)) ? [glob] : listed;
}

async function search(
  source: string,
  glob: string | undefined,
  context: OracleContext,
): Promise<Pick<Outcome, "file" | "line"> | undefined> {
  const files = await filesOf(glob, context);
  if (files.length > MAX_FILES) throw new Error(`more than ${MAX_FILES} files match. Narrow \`file\``);
  const pattern = new RegExp(source, "m");
  for (const file of files) {
    const text = (await context.change.read("work", file)) ?? "";
    const index = text.search(pattern);
    if (index !== -1) return { file, line: text.slice(0, index).split("\n").length };
  }
  return undefined;
}

/** Each gives MET when the criterion does not use its key. Cheapest first. */
const TESTS: readonly Test[] = [
  async ({ exists, file }, context) => {
    for (const glob of [exists, file]) {
      if (glob && (await filesOf(glob, context)).length === 0)
        return { status: "unmet", why: `no file matches ${glob}` };
    }
    return MET;
  },
  async ({ changed }, { change }) =>
    !changed || change.files.map((file) => file.path).some(pathMatcher([changed]))
      ? MET
      : { status: "unmet", why: `no change touches ${changed}` },
  async ({ pattern, file }, context) =>
    !pattern || (await search(pattern, file, context))
      ? MET
      : { status: "unmet", why: `/${pattern}/ is not in ${file ?? "any changed file"}` },
  async ({ absent, file }, context) => {
    const found = absent && (await search(absent, file, context));
    return found ? { status: "unmet", why: `/${absent}/ is still there`, ...found } : MET;
  },
  async ({ schema, file }, context) => {
    if (!schema) return MET;
    const { schemaOracle } = await import("../schema/oracle.js");
    for (const path of await filesOf(file, context)) {
      const { status, detail, findings } = await schemaOracle.run(
        { type: "schema", schema, file: path },
        context,
      );
      if (status !== "passed")
        return {
          status: status === "failed" ? "unmet" : "unknown",
          why: detail,
          file: path,
          line: findings[0]?.line ?? undefined,
        };
    }
    return MET;
  },
  async ({ run }, { change, deadline, signal }, timeoutMs = COMMAND_TIMEOUT_MS) => {
    if (!run) return MET;
    const env = { ...process.env, CI: "true" };
    const result = await runShell(run, {
      cwd: change.root,
      env,
      signal,
      timeoutMs: Math.min(timeoutMs, deadline - Date.now()),
    });
    if (result.exitCode === 0) return MET;
    const ran = result.exitCode !== null && result.exitCode !== 126 && result.exitCode !== 127;
    const output = `${result.stdout}\n${result.stderr}`.trim().slice(-400);
    const ending =
      result.exitCode === null
        ? result.signal && result.kind === "exited"
          ? `was ended by ${result.signal}`
          : result.kind.replace("-", " ")
        : `exited with ${result.exitCode}`;
    return { status: ran ? "unmet" : "unknown", why: `\`${run}\` ${ending}${output ? `: ${output}` : ""}` };
  },
];

/** Whether a criterion can be checked without a judge, at least in part. */
export function isMechanical({ text: _text, ask: _ask, ...tests }: Criterion): boolean {
  return Object.keys(tests).length > 0;
}

/** Checks all of a criterion but its question. */
export async function checkMechanically(
  criterion: Criterion,
  context: OracleContext,
  timeoutMs?: number,
): Promise<Outcome> {
  for (const test of TESTS) {
    const outcome = await test(criterion, context, timeoutMs);
    if (outcome.status !== "met") return outcome;
  }
  return MET;
}

export function criterionName(criterion: Criterion): string {
  const parts = Object.entries(criterion).map(([key, value]) =>
    typeof value === "string" ? `${key} ${value}` : key,
  );
  return criterion.text ?? criterion.ask ?? parts.join(", ");
}
