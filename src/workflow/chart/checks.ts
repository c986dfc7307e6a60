import { asksAgent, type Check } from "../../platform/config/check.js";
import { CredenceError } from "../../platform/errors.js";
import { shellQuote } from "../../platform/process.js";
import type { Scoring } from "../flow/flow-types.js";
import { isRecord, textOf } from "../flow/result.js";
import { type Reference, referencesIn, replaceReferences } from "../flow/template.js";
import { foreignAt } from "./foreign.js";
import type { Chart, ChartChecks } from "./schema.js";
import { checksIn, checksOf } from "./walk.js";

export interface CheckContext {
  inputs: Readonly<Record<string, unknown>>;
  /** Who reviews where an `agent` or `tester` check names nobody. */
  supervisor?: string | null;
  anchor(command: string): string;
}

export function reviewersOf(check: Check): string[] {
  return asksAgent(check) ? (check.role ?? []) : [];
}

function inputAt(inputs: unknown, [, ...path]: Reference): string {
  return textOf(path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), inputs));
}

/** An input reaches the shell as a variable, so that its text can never run. */
function fillCommand(line: string, inputs: CheckContext["inputs"]): string {
  const assignments: string[] = [];
  const filled = replaceReferences(line, (reference) => {
    if (reference[0] === "workspace") return ".";
    if (reference[0] !== "input") return undefined;
    const name = `CREDENCE_INPUT_${assignments.length}`;
    assignments.push(`${name}=${shellQuote(inputAt(inputs, reference))}; `);
    return `\${${name}}`;
  });
  return assignments.join("") + filled;
}

/** The keys of a check whose text is only ever read. */
const PROSE_KEYS = ["text", "rubric", "question", "prompt", "name"];

function runsTheTask(value: unknown): boolean {
  if (typeof value === "object" && value !== null)
    return Object.entries(value).some(([key, item]) =>
      key === "env" ? referencesIn(item).some(isTask) : !PROSE_KEYS.includes(key) && runsTheTask(item),
    );
  return referencesIn(value).some(isTask);
}

function isTask([root, name = "task"]: Reference): boolean {
  return root === "input" && name === "task";
}

/** A variable is safe only where the command treats it as data, which cannot be known of a stranger's text. */
export function assertTaskIsData(chart: Chart): void {
  if (!checksOf(chart).some(({ check }) => runsTheTask(check))) return;
  throw new CredenceError(
    "bad-chart",
    "A check of this chart hands the task to a command, so it cannot take an issue's text. Choose another chart, or write the task yourself.",
  );
}

function fillCheck(value: unknown, context: CheckContext): unknown {
  if (Array.isArray(value)) return value.map((item) => fillCheck(item, context));
  if (typeof value === "string") {
    return replaceReferences(value, (reference) => {
      if (reference[0] === "workspace") return ".";
      return reference[0] === "input" ? inputAt(context.inputs, reference) : undefined;
    });
  }
  if (!isRecord(value)) return value;
  const command = (line: string): string =>
    fillCommand(value.cwd ? line : context.anchor(line), context.inputs);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      key === "run" && typeof item === "string" ? command(item) : fillCheck(item, context),
    ]),
  );
}

/** Turns a `verify` or `oracle` key into the checks of the ladder, and what is to be done with their scores. */
export function resolveChecks(
  written: ChartChecks | undefined,
  context: CheckContext,
): { checks: Check[]; scoring: Scoring } {
  const scoring: Scoring = written && "combine" in written ? { combine: written.combine } : {};
  const checks: Check[] = [];
  for (const { check } of checksIn(written)) {
    if (check.type === "history") {
      const { halfLifeDays, minRuns, saturationRuns, maxRuns } = check;
      scoring.history = { halfLifeDays, minRuns, saturationRuns, maxRuns };
      continue;
    }
    const { prompt, ...fields } = check;
    const own = Object.entries(fields).filter(([key]) => !Object.hasOwn(foreignAt(check.type), key));
    const defaults = asksAgent(check) ? { role: [context.supervisor] } : prompt && { question: prompt };
    checks.push(fillCheck({ ...defaults, ...Object.fromEntries(own) }, context) as Check);
  }
  return { checks, scoring };
}
