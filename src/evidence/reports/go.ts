import { linesOf, type ReportedTest, type ReportReader, reportedTest, reportOf } from "./report.js";

const STATUS = { PASS: "passed", FAIL: "failed", SKIP: "skipped" } as const;
const MAX_LINES = 200;

/** `go test -json` carries the plain output in its events, with those of the packages mixed. */
function unwrapJson(text: string): string {
  const packages = new Map<string, string>();
  for (const line of text.split("\n")) {
    let event: { Package?: string; Output?: string } = { Output: `${line}\n` };
    try {
      if (line.startsWith('{"')) event = JSON.parse(line);
    } catch {
      // It is ordinary output after all.
    }
    const name = event.Package ?? "";
    packages.set(name, (packages.get(name) ?? "") + (event.Output ?? ""));
  }
  return [...packages.values()].join("");
}

/** `A/b/c` runs inside `A` and `A/b`. */
function parentsOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** The output of `go test`: plain, `-v` or `-json`. */
export const readGo: ReportReader = (text) => {
  const all: ReportedTest[] = [];
  const said = new Map<string, string[]>();
  const running = new Set<string>();
  let tests: ReportedTest[] = [];
  let speaker = "";
  let packages = 0;
  let unnamed = 0;
  for (const line of linesOf(/^\{"(Time|ImportPath)":/m.test(text) ? unwrapJson(text) : text)) {
    const [, result, name] = /--- (PASS|FAIL|SKIP): (\S+) \(/.exec(line) ?? [];
    const [, verb, subject] = /^(=== (?:RUN|CONT|NAME|PAUSE)|#) +(\S+)/.exec(line) ?? [];
    const [, outcome, group, rest = ""] = /^(ok {2}|FAIL|\? {3})\t(\S+)(.*)$/.exec(line) ?? [];
    if (name) {
      speaker = name;
      running.delete(name);
      tests.push(reportedTest(name, STATUS[result as keyof typeof STATUS]));
    } else if (subject) {
      speaker = subject;
      if (verb === "=== RUN") running.add(subject);
    } else if (group) {
      packages++;
      const wordsOf = (key: string): string => (said.get(key) ?? []).join("\n");
      if (outcome === "FAIL") for (const cut of running) tests.push(reportedTest(cut, "failed"));
      const failed = tests.filter(({ status }) => status === "failed");
      const parents = new Set(failed.flatMap(({ name }) => parentsOf(name)));
      for (const test of tests) {
        // A test that fails through a subtest is told by that subtest.
        if (test.status === "failed" && parents.has(test.name)) continue;
        all.push(
          reportedTest(test.name, test.status, {
            group,
            message:
              test.status === "failed" ? wordsOf(test.name) || wordsOf(test.name.split("/")[0] ?? "") : "",
          }),
        );
      }
      if (outcome === "FAIL" && failed.length === 0) {
        all.push(
          reportedTest(group, "failed", {
            group,
            message: wordsOf(group) || wordsOf(speaker) || rest.trim(),
            isFile: true,
          }),
        );
      }
      if (outcome === "ok  " && tests.length === 0 && !rest.includes("no tests to run")) unnamed++;
      for (const test of tests) said.delete(test.name);
      tests = [];
      running.clear();
    } else if (!/^(PASS|FAIL|exit status \d+|)$/.test(line)) {
      const words = said.get(speaker) ?? [];
      if (words.length < MAX_LINES) said.set(speaker, [...words, line.trim()]);
    }
  }
  if (packages === 0) return null;
  return { ...reportOf(all), unnamed: { passed: unnamed, failed: 0, skipped: 0 } };
};
