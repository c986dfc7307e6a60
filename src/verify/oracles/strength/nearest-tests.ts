import { posix } from "node:path";
import { languageOf } from "../../../languages/index.js";
import { isRunnerSettingsPath, isTestPath } from "../../../languages/paths.js";
import type { OracleContext } from "../oracle.js";

/** Test files to run. Null means all of them. */
export type Selection = ReadonlySet<string> | null;

const family = (path: string): string | undefined => languageOf(path)?.family;

/** The name without its marks of a test: `price` for `test_price.py`, `PriceTest.java` and `price/index.js`. */
function subjectOf(path: string): string {
  const { name, dir } = posix.parse(path);
  const subject = name.replace(/^test[-_]|[._-]?(?:tests?|spec)$/gi, "");
  return (/^(?:index|_*init_*|)$/.test(subject) ? posix.basename(dir) : subject)
    .toLowerCase()
    .replace(/[-_]/g, "");
}

/** The files of the tests that ran on the work. Where a runner names none, those that look like tests. */
export async function testFilesOf({
  tests,
  change,
}: Pick<OracleContext, "tests" | "change">): Promise<string[]> {
  const ran = tests.flatMap(({ file }) => file ?? []);
  if (ran.length > 0 && ran.length === tests.length) return [...new Set(ran)];
  return (await change.list("work")).filter(
    (path) => isTestPath(path) && /test|spec/i.test(posix.basename(path)) && !isRunnerSettingsPath(path),
  );
}

/** The tests most likely to notice a mutant of `path`. It is a guess, so whatever survives them must face the rest. */
export function nearestTests(
  path: string,
  testFiles: readonly string[],
  { files }: OracleContext["change"],
): Selection {
  const language = family(path);
  const { tests, paths } = languageOf(path) ?? {};
  if (tests?.inline) return null;
  const subject = subjectOf(path);
  const own = testFiles.filter((test) => family(test) === language);
  const changed = files.filter((file) => own.includes(file.path));
  const beside = own.filter((test) => posix.dirname(test) === posix.dirname(path));
  const named = [
    ...own.filter((test) => subjectOf(test) === subject),
    ...beside.filter((test) => paths?.autoloaded?.test(test)),
    ...changed
      .filter(({ after }) => after?.toLowerCase().replace(/[-_]/g, "").includes(subject))
      .map((file) => file.path),
  ];
  const nearest = new Set([named, changed.map((file) => file.path), beside].find((list) => list.length > 0));
  return nearest.size === 0 ? null : nearest;
}
