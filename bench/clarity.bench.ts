import { checkTask } from "../src/assess/check/check-task.js";
import { weighWording } from "../src/assess/check/wording.js";
import { fitWording, loadReports } from "./clarity/reports.js";
import { auroc, markdownTable } from "./measure.js";

export default async function measure(): Promise<string> {
  const reports = loadReports();
  const checks = await Promise.all(reports.map(({ text }) => checkTask(text, { cwd: null })));
  const repositories = [...new Set(reports.map(({ repository }) => repository))];
  const without = new Map(
    repositories.map((left) => [left, fitWording(reports.filter(({ repository }) => repository !== left))]),
  );
  const areaOf = (score: (index: number) => number): string =>
    auroc(reports.map(({ isUnclear }, index) => ({ score: score(index), positive: !isUnclear }))).toFixed(3);
  const heldUp = (unclear: boolean): string => {
    const some = checks.filter((_, index) => reports[index].isUnclear === unclear);
    return `${some.filter(({ action }) => action === "clarify" || action === "halt").length} of the ${some.length}`;
  };
  const table = markdownTable(
    ["", "AUROC (target 0.70)"],
    [
      ["Baseline: length of the text", areaOf((index) => reports[index].text.length)],
      ["`check` as shipped, with weights set by reasoning", areaOf((index) => checks[index].score)],
      [
        `The same features, fitted without each of the ${repositories.length} repositories in turn`,
        areaOf(
          (index) => weighWording(reports[index].wording, without.get(reports[index].repository)).clarity,
        ),
      ],
    ],
  );
  return `## Does \`check\` find unclear tasks?

${reports.length} issue reports, labelled by the developers who screened tasks for OpenAI's SWE-bench Verified. \`check\` saw only the text, with no repository and no model.

${table}

It gives \`clarify\` or \`halt\` to ${heldUp(true)} that were judged under-specified, and to ${heldUp(false)} others.

No licence was found for the reports or their labels, so fitted weights are not shipped; \`bench/clarity/fit.ts\` prints them. Some features descend from rules that were chosen with these reports in view, so expect less on others. They are long bug reports, and say nothing about one-line tasks or about what \`check\` looks up.
`;
}
