import { countOf, linesOf, type ReportedTest, type ReportReader, reportedTest, reportOf } from "./report.js";

/** pytest's terminal output: the failures of its short summary, and its totals. */
export const readPytest: ReportReader = (text) => {
  const lines = linesOf(text);
  const totals = lines.filter((line) =>
    /^=* ?(\d+ [a-z ]+, )*(\d+ [a-z ]+|no tests ran) in [\d.]+s/.test(line),
  );
  if (totals.length === 0) return null;
  const tests = lines.flatMap((line) => {
    const [, file, name, message] = /^(?:FAILED|ERROR) (\S+?\.py)(?:::(.+?))?(?: - (.*))?$/.exec(line) ?? [];
    return file ? [reportedTest(name ?? file, "failed", { file, message, isFile: !name })] : [];
  });
  return reportOf(tests, {
    passed: countOf(totals, "passed|xpassed"),
    failed: countOf(totals, "failed|errors?"),
    skipped: countOf(totals, "skipped|xfailed"),
  });
};

const CASE = /^(?:(FAIL|ERROR|UNEXPECTED SUCCESS): )?(\S+) \(([\w.]+)\)/;

/** The output of `python -m unittest` and of Django's runner, verbose or not. */
export const readUnittest: ReportReader = (text) => {
  const lines = linesOf(text);
  const ran = countOf(
    lines.filter((line) => /^Ran \d+ tests? in /.test(line)),
    "tests?",
  );
  const ends = lines.filter((line) => /^(OK|FAILED|NO TESTS RAN)( \(.*\))?$/.test(line));
  if (ends.length === 0 || !lines.some((line) => /^Ran \d+ tests? in /.test(line))) return null;
  const tests = new Map<string, ReportedTest>();
  let current: ReportedTest | undefined;
  for (const [at, line] of lines.entries()) {
    const [, failure, name, path] = CASE.exec(line) ?? [];
    if (name && path) {
      // Before Python 3.11 the brackets hold only the class.
      const group = path.endsWith(`.${name}`) ? path.slice(0, -name.length - 1) : path;
      const following = failure ? lines.slice(at + 1, at + 200) : [];
      const end = following.findIndex((each) => /^(={70}|Ran \d+ tests? in )/.test(each));
      const message = following
        .slice(0, end === -1 ? undefined : end)
        .filter((each) => !/^-{70}$/.test(each))
        .join("\n")
        .trim();
      current = reportedTest(name, failure ? "failed" : "passed", {
        group,
        message,
        isFile: group.endsWith("_FailedTest"),
      });
      tests.set(`${group}.${name}`, current);
    }
    if (current?.status === "passed" && /\.\.\. (skipped\b|expected failure$)/.test(line))
      current.status = "skipped";
  }
  const counted = ends.map((line) => line.replace(/([a-z][a-z ]*)=(\d+)/g, "$2 $1"));
  const failed = countOf(counted, "failures|errors|unexpected successes");
  const skipped = countOf(counted, "skipped|expected failures");
  const named = [...tests.values()];
  // The totals count each failing subtest, which the list holds once.
  const unexplained = named.some(({ status }) => status === "failed") ? 0 : failed;
  return reportOf(named, { passed: ran - failed - skipped, failed: unexplained, skipped });
};
