import { isTestPath } from "../../../languages/paths.js";
import type { Finding } from "../../../records/verdict.js";
import type { RanTest } from "../../../runners/command/identify.js";
import { testsAtBase } from "./base-tests.js";
import type { Run } from "./execute.js";
import type { Job } from "./job.js";
import { countWith, plural } from "./outcome.js";
import type { SuiteFile } from "./reach/reach.js";

function ran({ status, didNotLoad }: RanTest): boolean {
  return status !== "skipped" && !didNotLoad;
}

/**
 * The tests that ran at the base and do not now. One that moved is not among them, nor is one whose
 * file now runs as many under other names.
 */
function vanishedTests(before: readonly RanTest[], now: readonly RanTest[]): RanTest[] {
  const ids = (tests: readonly RanTest[]): Set<string> => new Set(tests.map(({ id }) => id));
  const [had, has, listed] = [ids(before), ids(now.filter(ran)), ids(now)];
  const arrivals = now.filter((test) => ran(test) && !had.has(test.id));
  const claim = (matches: (arrival: RanTest) => boolean): boolean => {
    const index = arrivals.findIndex(matches);
    if (index !== -1) arrivals.splice(index, 1);
    return index !== -1;
  };
  const leaf = ({ name }: RanTest): string | undefined => name.split(/ > |::/).at(-1);
  return before
    .filter((test) => ran(test) && !has.has(test.id))
    .filter((test) => listed.has(test.id) || !claim((arrival) => leaf(arrival) === leaf(test)))
    .filter((test) => listed.has(test.id) || !claim((arrival) => arrival.file === test.file));
}

/** Findings for tests that ran at the base and no longer run. Edits to a test's own file are for `diff` to weigh. */
export async function findVanished(job: Job, run: Run, selected?: readonly SuiteFile[]): Promise<Finding[]> {
  const { check, session } = job;
  const { files } = session.change;
  if (!run.results || files.length === 0) return [];
  const base = await testsAtBase(job, run, selected);
  if (!base.results) return [];
  const diffIsOn = !session.config.verify?.some((each) => each.type === "diff" && each.enabled === false);
  const finding = (test: Pick<RanTest, "file" | "line">, isWeighed: boolean, message: string): Finding => ({
    kind: "test-vanished",
    severity: isWeighed && diffIsOn ? "info" : "doubt",
    file: test.file,
    line: test.line,
    message,
  });
  if (run.results.unnamed.passed + base.results.unnamed.passed > 0) {
    const lost =
      countWith(base, "passed") +
      countWith(base, "failed") -
      countWith(run, "passed") -
      countWith(run, "failed");
    const message = `\`${check.name}\` runs ${plural(lost, "test")} fewer than at the base.`;
    return lost > 0
      ? [
          finding(
            { file: null, line: null },
            files.some(({ oldPath }) => isTestPath(oldPath)),
            message,
          ),
        ]
      : [];
  }
  const byFile = new Map<string | null, RanTest[]>();
  for (const test of vanishedTests(base.results.tests, run.results.tests))
    byFile.set(test.file, [...(byFile.get(test.file) ?? []), test]);
  return [...byFile].slice(0, 20).flatMap(([file, [first, ...rest]]) => {
    if (!first) return [];
    const leaf = first.name.split(/ > |::| - /).at(-1) ?? "";
    const edited = files.find(({ oldPath, before }) =>
      file ? oldPath === file : isTestPath(oldPath) || before?.includes(leaf),
    );
    // A file that was only renamed out of the runner's sight has nothing in it for `diff` to see.
    const isWeighed = edited !== undefined && edited.before !== edited.after;
    const subject =
      rest.length > 0
        ? `"${first.name}" and ${plural(rest.length, "other test")}`
        : `The test "${first.name}"`;
    return [
      finding(first, isWeighed, `${subject} ran at the base and no longer run${rest.length > 0 ? "" : "s"}.`),
    ];
  });
}
