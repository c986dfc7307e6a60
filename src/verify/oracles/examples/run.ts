import { languageOf } from "../../../languages/index.js";
import { isGenerated, isProductPath } from "../../../languages/paths.js";
import { namesDefinedBy } from "../../../languages/syntax/functions.js";
import { field, find } from "../../../languages/syntax/nodes.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import { shellQuote } from "../../../platform/process.js";
import type { OracleContext, Scratch } from "../oracle.js";
import { PROBES } from "../probe.js";
import { readExamples } from "./read.js";
import type { Reader, Step } from "./step.js";

export interface Examples extends Pick<Reader, "probing"> {
  steps: Step[];
  /** For the probe. Missing names are looked for in `sources` first. */
  plan: { sources: string[]; steps: { code: string; values: string[] }[] };
}

const MAX_SOURCES = 20;

/** The code in the user's own words of the task, read in the language of the first changed file that has a probe. Null if there is no such file. */
export async function examplesOf({
  change,
  request: { text: task },
}: Pick<OracleContext, "change" | "request">): Promise<Examples | null> {
  const probed = change.files.filter(
    ({ path, after }) =>
      after !== null && isProductPath(path) && !isGenerated(path) && languageOf(path)?.probing,
  );
  const path = probed[0]?.path ?? "";
  const probing = languageOf(path)?.probing;
  if (!probing) return null;
  const files = probed.filter((file) => languageOf(file.path)?.probing === probing).slice(0, MAX_SOURCES);
  const defined = new Set<string>();
  for (const file of task ? files : []) {
    const source = await parseSource(file.path, file.after ?? "");
    for (const node of source ? find(source.root, "function", "class") : [])
      defined.add(field(node, "name")?.text ?? "");
    for (const name of source?.root.namedChildren.flatMap((node) => namesDefinedBy(node) ?? []) ?? [])
      defined.add(name);
  }
  const steps = await readExamples(task, { path, probing, defined });
  const planned = steps.map(({ code, stated }) => ({
    code,
    values: stated.filter(({ isError }) => !isError).map(({ text }) => text),
  }));
  return { probing, steps, plan: { sources: files.map((file) => file.path), steps: planned } };
}

export function runExamples(
  scratch: Scratch,
  { probing }: Examples,
  env: Record<string, string>,
  timeoutMs: number,
): Promise<{ output: string }> {
  const line = probing.examples(PROBES).map(shellQuote).join(" ");
  return scratch.runUntrusted(line, { timeoutMs, env: { ...probing.environment(PROBES), ...env } });
}
