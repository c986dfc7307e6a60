import { LANGUAGES } from "../../../languages/index.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import type { Scratch, TrialResult } from "../oracle.js";
import { applySplices, isDynamic, type MutantResult, type Splice } from "./mutant.js";
import type { Selection } from "./nearest-tests.js";

/** How the tests do on the work itself. */
export interface Baseline {
  /** Tests that fail or flake anyway, and so notice nothing. */
  unreliable: ReadonlySet<string>;
  durationMs: number;
}

const ASSERTED = /Assertion|\bassert|\bexpect\(|DID NOT RAISE/;
/** An assertion that only says "it does not throw". */
const ONLY_RAN = /unwanted (?:exception|rejection)|to not throw|not\.toThrow|Unexpected exception thrown/;
const isCrash = (text: string): boolean => LANGUAGES.some(({ mutation }) => mutation.crashed.test(text));

export function onlyOf(selection: Selection): { file: string }[] {
  return [...(selection ?? [])].map((file) => ({ file }));
}

export function newFailures({ tests }: TrialResult, { unreliable }: Baseline): TrialResult["tests"] {
  return tests.filter(({ status, id }) => status === "failed" && !unreliable.has(id));
}

/** `compiled` is false where code that parses always loads, unless it throws. */
export function resultOf(result: TrialResult, baseline: Baseline, compiled: boolean): MutantResult {
  const { status } = result;
  if (status === "passed") return "survived";
  if (status === "timed-out") return "hung";
  if (status === "broken" && !compiled) return "crashed";
  if (status !== "failed") return "void";
  const failures = newFailures(result, baseline);
  if (failures.length === 0 && baseline.unreliable.size > 0 && result.tests.length > 0) return "survived";
  const said =
    failures.length > 0 ? failures.map(({ message }) => message.split("\n", 3).join("\n")) : [result.output];
  return said.every((text) => ONLY_RAN.test(text) || (isCrash(text) && !ASSERTED.test(text)))
    ? "crashed"
    : "caught";
}

/** Runs the tests on the code with `splices` in it, and puts the copy back. Null if that code does not parse. */
export async function runMutated(
  scratch: Scratch,
  splices: readonly Splice[],
  options: Parameters<Scratch["runTests"]>[0],
): Promise<TrialResult | null> {
  const texts = applySplices(splices);
  for (const [source, text] of texts)
    if (!source.root.hasError && (await parseSource(source.path, text))?.root.hasError) return null;
  try {
    for (const [source, text] of texts)
      await scratch.write(source.path, source.language.mutation.unchecked?.(text) ?? text);
    return await scratch.runTests(options);
  } finally {
    for (const source of texts.keys()) await scratch.write(source.path, source.text);
  }
}

export function isCompiled(splices: readonly Splice[]): boolean {
  return splices.some(({ source }) => !isDynamic(source));
}
