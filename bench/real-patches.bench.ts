// Real agents' patches, judged with no configuration. The flags are in real/options.ts.
import { markdownTable, quantile } from "./measure.js";
import { isAccepted, isSentBack, median, share } from "./real/figures.js";
import { chosen, judgeAll, type Result } from "./real/judge.js";
import { OPTIONS } from "./real/options.js";
import { type Patch, patches } from "./real/patches.js";
import { truthOf } from "./real/truth.js";

/** The default budget, and a little for starting and printing. */
const BUDGET_SECONDS = 122;

function isDecided({ verdict, seconds }: Result): boolean {
  const isOpen = verdict?.checks.some(({ type, status }) => type === "command" && status === "inconclusive");
  return verdict !== null && seconds <= BUDGET_SECONDS && !(verdict.action === "escalate" && isOpen);
}

function column(rows: readonly (Patch & Result)[]): string[] {
  const wrong = rows.filter(({ resolved }) => !resolved);
  const ran = rows.flatMap(
    ({ verdict }) => verdict?.checks.flatMap(({ selected }) => selected?.ran ?? []) ?? [],
  );
  const breaking = wrong.filter((row) => truthOf(row)?.broken.length);
  return [
    share(rows, isDecided),
    `${median(rows, "seconds")} s; ${median(rows, "cpuSeconds")} s of CPU, at a load of ${median(rows, "load")}`,
    share(
      rows.filter(({ resolved }) => resolved),
      isAccepted,
    ),
    share(
      rows.filter((row) => row.resolved && !isAccepted(row) && truthOf(row)),
      (row) => Boolean(truthOf(row)?.broken.length),
    ),
    share(breaking, isSentBack),
    share(wrong, isSentBack),
    `${quantile(ran, 0.5)}`,
  ];
}

const MEASURES = [
  ["A verdict inside the budget", "95%"],
  ["Median time", "30 s"],
  ["Right patches accepted", "90%"],
  ["Of those held up, the ones that do break an existing test", ""],
  ["Wrong patches that break an existing test, sent back", "90%"],
  ["All wrong patches, sent back", ""],
  ["Median number of tests run", ""],
];

export default async function measure(): Promise<string> {
  const cases = chosen(patches(OPTIONS.all));
  const rows = judgeAll(cases);
  const of = (name: Patch["package"]): typeof rows => rows.filter((row) => row.package === name);
  const groups = Object.entries({ All: rows, Django: of("django"), SymPy: of("sympy") }).filter(
    ([, group]) => group.length > 0,
  );
  const columns = groups.map(([, group]) => column(group));
  return `## Real agents' patches

${markdownTable(
  ["Measure", ...groups.map(([name]) => name), "Target"],
  MEASURES.map(([name = "", target = ""], row) => [
    name,
    ...columns.map((cells) => cells[row] ?? ""),
    target,
  ]),
)}

Judged: ${rows.length} of ${cases.length} patches, in a fixed random order. They are patches that coding agents wrote for SWE-bench Verified tasks, laid on the nearest release of Django or SymPy and judged with no configuration, an empty state folder and the issue as the task. Right and wrong are the verdicts of that benchmark's hidden tests, as the runs' publishers report them. The set is every wrong patch and as many right ones, each of those for another task. An escalation because the tests did not finish is no verdict.

Whether a patch breaks an existing test is found without Credence. The project's own runner runs the test modules that any agent ran on that task, as they stand at the base; a test is broken if it passes at the base and fails twice with the patch. That misses a break in a module that no agent thought of, which is also the kind that selection is likeliest to miss, so the row is an upper bound. \`--whole\` takes the truth from the whole suite, in many hours. \`npm run bench -- real-patches\` fetches and judges all of it, and resumes where it was stopped.`;
}
