// Which changed code the tests run. A runner that can tell has said so already. For any other, a copy of the
// work gets a statement before each changed one, which leaves a file behind.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SyntaxNode } from "../../languages/language.js";
import { is, lineOf, sourceOf } from "../../languages/syntax/nodes.js";
import { temporaryFolder } from "../../platform/temporary.js";
import type { LinesRun } from "../../runners/runner.js";
import type { Scratch, TestCase, TrialResult } from "../oracles/oracle.js";
import { applySplices, isDynamic, type Splice } from "../oracles/strength/mutant.js";
import type { ChangedCode } from "./changed-code.js";
import { isSound, type Reach } from "./compare.js";

const POLL_MS = 50;

/** From each run on the work. Only what all of them can speak of is known not to be reached. */
export function reachFromLines(code: readonly ChangedCode[], runs: readonly LinesRun[]): Reach {
  return new Map(
    code.flatMap((each) => {
      const seen = runs.flatMap((run) => (run.has(each.file) ? [run.get(each.file)] : []));
      const lines = each.body ? each.statements.map(lineOf) : [0];
      const ran = seen.some((set) => lines.some((line) => set?.has(line)));
      return ran || (seen.length > 0 && seen.every(Boolean)) ? [[each, ran] as const] : [];
    }),
  );
}

function traceBefore(node: SyntaxNode, path: string): Splice[] | null {
  const source = sourceOf(node);
  const { trace, traceValue } = source.language.mutation;
  const { startIndex: start, endIndex: end } = node;
  const text = trace(
    JSON.stringify(path),
    source.text.slice(source.text.lastIndexOf("\n", start) + 1, start),
  );
  const isListed = node.parent?.id === source.root.id ? isDynamic(source) : is(node.parent, "block");
  if (isListed) return [{ source, start, end: start, text }];
  if (node.parent?.id === source.root.id || !traceValue) return null;
  // Two insertions, so that a function inside it can have its own.
  const [open = "", close = ""] = traceValue(text, "\0").split("\0");
  return [
    { source, start, end: start, text: open },
    { source, start: end, end, text: close },
  ];
}

export interface Tracing {
  /** The test files to run in turn, until all is reached. An empty list is all that ran on the work. */
  rounds: readonly (readonly string[])[];
  /** The first round runs to its end in any case, since the caller wants its result. */
  finishFirst: boolean;
  deadline: number;
  onWork: readonly TestCase[];
}

/** Adds to `reach` what the tests get to in `scratch`, which holds the work and is left so. Gives the first round's result. */
export async function traceReach(
  scratch: Scratch,
  code: readonly ChangedCode[],
  reach: Reach,
  { rounds, finishFirst, deadline, onWork }: Tracing,
): Promise<TrialResult | undefined> {
  const { path: folder, remove } = temporaryFolder("credence-report");
  const traced = code.flatMap((each, index) => {
    const path = join(folder, String(index));
    const splices = reach.has(each) ? [null] : each.statements.map((node) => traceBefore(node, path));
    return splices.includes(null) ? [] : { each, path, splices: splices.flatMap((some) => some ?? []) };
  });
  const texts = applySplices(traced.flatMap(({ splices }) => splices));
  const isDone = (): boolean => traced.every(({ path }) => existsSync(path));
  const stop = new AbortController();
  const timer = setInterval(() => isDone() && stop.abort(), POLL_MS);
  const runs: TrialResult[] = [];
  try {
    for (const [{ path, language }, text] of texts) {
      const whole = language.mutation.withTraceImport?.(text) ?? text;
      await scratch.write(path, language.mutation.unchecked?.(whole) ?? whole);
    }
    let isComplete = false;
    for (const files of rounds) {
      if (isDone() || Date.now() >= deadline || runs.at(-1)?.status === "broken") break;
      const run = await scratch.runTests({
        only: files.map((file) => ({ file })),
        timeoutMs: deadline - Date.now(),
        stop: finishFirst && runs.length === 0 ? undefined : stop.signal,
      });
      runs.push(run);
      isComplete = files.length === 0 && isSound(run, onWork);
    }
    for (const { each, path } of traced)
      if (isComplete || existsSync(path)) reach.set(each, existsSync(path));
    return runs[0];
  } finally {
    clearInterval(timer);
    await remove();
    for (const { path, text } of texts.keys()) await scratch.write(path, text);
  }
}
