// The same real patches, judged plainly, with --deep, by a tester and by a reviewer. The flags are in real/options.ts.
import { markdownTable, quantile } from "./measure.js";
import { isAccepted, median, share } from "./real/figures.js";
import { alarmsOf, chosen, judgeAll, type Result } from "./real/judge.js";
import type { Patch } from "./real/patches.js";
import { digest } from "./real/projects.js";
import { type Replay, replay, stops } from "./tester/replay.js";
import { numberedSample } from "./tester/sample.js";

interface Row extends Patch, Replay {
  plain: Result;
  deep: Result;
}

const isDevelopedOn = ({ taskId }: Patch): boolean => /^[02468ace]/.test(digest(taskId));
const isHeld = ({ plain }: Row): boolean => !isAccepted(plain);

const WAYS: [name: string, holds: (row: Row) => boolean, target: string][] = [
  ["Plain `verify`", isHeld, ""],
  ["`--deep`, with no model", ({ deep }) => !isAccepted(deep), "30%; 5% more than plain"],
  ["Plain, then a tester", (row) => isHeld(row) || stops(row.tester), "50%; 10%"],
  ["Plain, then a reviewer", (row) => isHeld(row) || stops(row.reviewer), ""],
  ["The tester's proofs alone", ({ tester }) => stops(tester), ""],
  ["The reviewer's opinion alone", ({ reviewer }) => stops(reviewer), ""],
];

function cells(rows: readonly Row[], holds: (row: Row) => boolean): string[] {
  return [false, true].map((label) =>
    share(
      rows.filter(({ resolved }) => resolved === label),
      holds,
    ),
  );
}

/** Each is to be read: a right patch may have a real regression. */
function rightOnesHeld(rows: readonly Row[]): string[] {
  return rows
    .filter((row) => row.resolved && !isHeld(row))
    .flatMap(({ taskId, deep, tester }) => [
      ...(isAccepted(deep) ? [] : [`${taskId} by \`--deep\` (${alarmsOf(deep)[0]?.kind ?? "no verdict"})`]),
      ...(stops(tester) ? [`${taskId} by the tester (${tester.findings[0]?.kind ?? "no verdict"})`] : []),
    ]);
}

export default async function measure(): Promise<string> {
  const cases = chosen(numberedSample());
  const rows: Row[] = [];
  // One patch at a time, so that its runs meet the same load and a run that is cut short has whole rows.
  for (const each of cases) {
    const [plain, deep] = [[], ["--deep"]].map((flags) => judgeAll([each], false, flags)[0]);
    const verdicts = await replay(each);
    if (plain && deep && verdicts) rows.push({ ...each, ...verdicts, plain, deep });
  }
  const aside = rows.filter((row) => !isDevelopedOn(row));
  const time = (side: "plain" | "deep"): string =>
    median(
      rows.map((row) => row[side]),
      "seconds",
    );
  const ratio = quantile(
    rows.map(({ plain, deep }) => deep.seconds / plain.seconds),
    0.5,
  );
  const accepted = rows.filter((row) => !isHeld(row));
  return `## Green and wrong

${markdownTable(
  ["With", "Wrong patches stopped", "Right patches held up", "Put aside: wrong", "Right", "Targets"],
  WAYS.map(([name, holds, target]) => [name, ...cells(rows, holds), ...cells(aside, holds), target]),
)}

The median time is ${time("plain")} s plain and ${time("deep")} s with \`--deep\`; the median ratio is ${ratio.toFixed(1)}×, and its target 3×. Of the patches that plain \`verify\` accepted, ${share(accepted, ({ plain }) => plain.verdict?.shown === "fix")} were shown to be a fix. Right patches that only the further evidence held up: ${rightOnesHeld(rows).join(", ") || "none"}.

Judged every way: ${rows.length} of the patches above, half of them wrong and each for another task. Stopped and held up mean any verdict but \`accept\`. \`--deep\` was developed on the tasks whose name has a SHA-256 that begins with an even digit, and the others were put aside.

The replies in \`bench/tester/replies\` are model-written: Claude answered the product's own prompts with the repository in view, and never saw the label or the maintainers' fix. It may remember these projects. It gave about a minute to each patch, and answered several in one sitting. The product runs the proofs again at each measurement.`;
}
