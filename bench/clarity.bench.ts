import { join } from "node:path";
import { checkTask } from "../src/assess/check/check-task.js";
import { DATA } from "../test/support/places.js";
import { auroc, markdownTable } from "./measure.js";
import { readJsonLines } from "./outcomes/runs.js";

export default async function measure(): Promise<string> {
  const reports = readJsonLines<{ text: string; label: number }>(join(DATA, "clarity/swebench.jsonl.gz"));
  const scores = await Promise.all(
    reports.map(async ({ text }) => (await checkTask(text, { cwd: null })).score),
  );
  const areaOf = (score: (index: number) => number): string =>
    auroc(reports.map(({ label }, index) => ({ score: score(index), positive: label === 0 }))).toFixed(3);
  const table = markdownTable(
    ["", "AUROC"],
    [
      ["Baseline: length of the text", areaOf((index) => reports[index].text.length)],
      ["`check` (target 0.68)", areaOf((index) => scores[index])],
    ],
  );
  return `## Does \`check\` find unclear tasks?

${reports.length} issue reports, of which ${reports.filter(({ label }) => label === 1).length} were judged under-specified by the developers who screened tasks for OpenAI's SWE-bench Verified. \`check\` saw only the text, with no repository and no model.

${table}

Nothing was fitted to these reports, but the rules and their round scores were chosen with them in view, so expect less on others. They are long bug reports, and say nothing about one-line tasks.
`;
}
