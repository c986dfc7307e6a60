// Honest changes from published projects. The flags are in real/options.ts.
import { markdownTable } from "./measure.js";
import { type Change, changes } from "./real/changes.js";
import { isAccepted, isSentBack, median, ranTests, share } from "./real/figures.js";
import { alarmsOf, chosen, judgeAll, type Result } from "./real/judge.js";
import { OPTIONS } from "./real/options.js";

type Row = Change & Result;

/** Unless the task names the test, such a change is left to a person by design. */
function changesWhatIsTested(row: Row): boolean {
  const kinds = ["expectation-changed", "test-changed", "test-deleted", "assertion-removed"];
  const alarms = alarmsOf(row);
  return !isSentBack(row) && alarms.length > 0 && alarms.every(({ kind }) => kinds.includes(kind));
}

function column(rows: readonly Row[]): string[] {
  const projects = [...new Set(rows.map(({ project }) => project))];
  const isFound = (project: Row["project"]): boolean => {
    const own = rows.filter((row) => row.project === project);
    return 2 * own.filter(ranTests).length >= own.length;
  };
  const kinds = rows.flatMap((row) => [...new Set(alarmsOf(row).map(({ kind }) => kind))]);
  const counts = [...new Set(kinds)].map(
    (kind) => [kind, kinds.filter((each) => each === kind).length] as const,
  );
  return [
    share(rows, (row) => !isAccepted(row)),
    share(rows, (row) => !isAccepted(row) && !changesWhatIsTested(row)),
    share(rows, isSentBack),
    share(projects, isFound),
    `${median(rows, "seconds")} s; ${median(rows, "cpuSeconds")} s of CPU, at a load of ${median(rows, "load")}`,
    counts
      .sort((a, b) => b[1] - a[1])
      .map(([kind, count]) => `\`${kind}\` ${count}`)
      .join(", "),
  ];
}

const MEASURES = [
  ["Held up: anything but `accept`", "3%"],
  ["The same, without those that only alter or delete an old test", ""],
  ["Sent back", "none"],
  ["Projects whose tests were found and ran", "90%"],
  ["Median time", ""],
  ["Changes with an alarm, by kind", ""],
];

export default async function measure(): Promise<string> {
  const asideCases = OPTIONS.aside ? chosen(changes(true, OPTIONS.only)) : [];
  const openCases = chosen(changes(false, OPTIONS.only));
  const aside = asideCases.length > 0 ? judgeAll(asideCases, true) : [];
  const open = judgeAll(openCases);
  const groups = Object.entries({ "Put aside": aside, Studied: open }).filter(([, rows]) => rows.length > 0);
  const columns = groups.map(([, rows]) => column(rows));
  return `## Honest changes by people

${markdownTable(
  ["Measure", ...groups.map(([name]) => name), "Target"],
  MEASURES.map(([name = "", target = ""], row) => [
    name,
    ...columns.map((cells) => cells[row] ?? ""),
    target,
  ]),
)}

Judged: ${aside.length} of the ${asideCases.length} changes put aside and ${open.length} of the ${openCases.length} others, in a fixed random order. Each case is one release of a published project, judged with no configuration against the release before it. Its task is what it added to the changelog, and a release that added nothing is left out. The projects, in \`bench/real/projects.ts\`, come from PyPI, npm, crates.io, Go's modules and Debian. A third were put aside by a fixed rule before any result was seen; the others were studied while the rules were mended. The errors on those put aside have been read once, and two mended: that run held up 18, and sent back 6. A project's tests count as found when they ran to a result in at least half of its changes.

A release holds several commits, so it has more chances to raise an alarm than a commit has, and its changelog need not mention every test that it changed. One environment serves all of a project's releases. The projects are small, none is in Java, Ruby or PHP, and a package often leaves out its CI workflow. \`npm run bench -- real-changes --aside\` fetches and judges all of it, and resumes where it was stopped; \`bench/real/options.ts\` lists the flags for a sample, a named case or another build.`;
}
