import { countOf, linesOf, type ReportedTest, type ReportReader, reportedTest, reportOf } from "./report.js";

const STATUS = { ok: "passed", FAILED: "failed", ignored: "skipped" } as const;

/** The output of `cargo test`, with stderr mixed in, since that is where it names each binary. */
export const readCargo: ReportReader = (text) => {
  const lines = linesOf(text);
  const totals = lines.filter((line) => line.startsWith("test result: "));
  const started = lines.filter((line) => /^running \d+ tests?$/.test(line)).length;
  if (started === 0) return null;
  const tests = new Map<string, ReportedTest>();
  let place: Pick<ReportedTest, "group" | "file"> = { group: "", file: null };
  let explained: ReportedTest | undefined;
  const record = (written: string, status: ReportedTest["status"]): ReportedTest => {
    const key = `${place.group} ${place.file} ${written}`;
    // A doc test's name holds its line, which any edit above it moves.
    const test = tests.get(key) ?? reportedTest(written.replace(/ \(line \d+\)/, ""), status, place);
    tests.set(key, test);
    return test;
  };
  for (const line of lines) {
    const binary = /^ +Running (?:unittests )?(\S+) \(.*\/([^/]+)-[0-9a-f]+\)$|^ +Doc-tests (\S+)/.exec(line);
    const [, name, result] = /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/.exec(line) ?? [];
    const failure = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (binary) place = { group: binary[2] ?? binary[3] ?? "", file: binary[1] ?? null };
    else if (name) record(name, STATUS[result as keyof typeof STATUS]);
    else if (failure) explained = record(failure, "failed");
    else if (/^(failures:|successes:|test result: )/.test(line)) explained = undefined;
    else if (explained && line && explained.message.length < 4000 && !line.startsWith("note: run with"))
      explained.message += `${line}\n`;
  }
  return reportOf(
    [...tests.values()],
    {
      passed: countOf(totals, "passed"),
      failed: countOf(totals, "failed"),
      skipped: countOf(totals, "ignored"),
    },
    started > totals.length ? "a test binary stopped before its end" : null,
  );
};
