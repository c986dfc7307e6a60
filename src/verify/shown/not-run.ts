import { posix } from "node:path";
import { languageOf } from "../../languages/index.js";
import { isTestPath } from "../../languages/paths.js";
import { groupBy } from "../oracles/lists.js";
import type { OracleContext, RaisedFinding, Scratch } from "../oracles/oracle.js";
import { listed } from "../oracles/wording.js";
import type { NewTest } from "./new-tests.js";

/** Files of one kind in one folder, such as `e2e/*.spec.ts`, run together or not at all. */
function groupOf(path: string): string {
  const { dir, base } = posix.parse(path);
  return `${dir}/${base.slice(base.indexOf("."))}`;
}

/** The files that have new tests, and of which the project's command ran no test at all. */
export async function findNotRun(
  tests: readonly NewTest[],
  { change, findings, tests: reported }: Pick<OracleContext, "change" | "findings" | "tests">,
): Promise<RaisedFinding[]> {
  // Without the file of each test, a report cannot show that a file is missing from it.
  const files = new Set(reported.map(({ file }) => file));
  const unnamed = reported.flatMap(({ file, id }) => (file ? [] : id)).join("\n");
  const families = new Set([...files].map((file) => file && languageOf(file)?.family));
  const missed = [...groupBy(tests, ({ code }) => code.source.path)].filter(
    ([path, own]) =>
      isTestPath(path) &&
      families.has(languageOf(path)?.family) &&
      !files.has(path) &&
      // A file that says itself when it is left out, as for another platform, has been weighed as a skip.
      !findings.some(({ kind, file }) => kind === "test-skipped" && file === path) &&
      !unnamed.includes(posix.parse(path).name) &&
      own.every(
        ({ code, ran }) => ran.length === 0 && !reported.some(({ name }) => name === code.test?.name),
      ),
  );
  const old = missed.length > 0 ? (await change.list("base")).filter(isTestPath) : [];
  return missed.map(([file, own]) => {
    const peers = old.filter((path) => groupOf(path) === groupOf(file));
    // The project keeps such tests for another command.
    const isApart = peers.length > 0 && !peers.some((path) => files.has(path));
    const names = own.map(({ code }) => code.test?.name ?? "");
    return {
      kind: "test-not-run",
      severity: isApart ? "info" : "doubt",
      file,
      line: own[0]?.code.test?.line ?? 1,
      message: `The project's test command does not run this file, with the new test ${listed(names)}.`,
      subject: { tests: names },
    };
  });
}

/** A test that the command leaves out, and that fails when it is run, is a fault. */
export async function tryNotRun(
  scratch: Scratch,
  finding: RaisedFinding,
  timeoutMs: number,
): Promise<RaisedFinding> {
  const { tests } = await scratch.runTests({ only: [{ file: finding.file }], timeoutMs });
  const failed = tests.find(
    ({ file, status, didNotLoad }) => file === finding.file && status === "failed" && !didNotLoad,
  );
  if (!failed) return finding;
  const why = failed.message.trim().split("\n")[0]?.slice(0, 200);
  const message = `${finding.message} Run by itself, ${listed([failed.name])} fails: ${why}`;
  return { ...finding, severity: "fault", message };
}
