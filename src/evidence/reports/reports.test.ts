import { expect, it } from "vitest";
import { readCargo } from "./cargo.js";
import { readGo } from "./go.js";
import { readJunit } from "./junit.js";
import { readBun, readNodeSummary } from "./node-runners.js";
import { readPytest, readUnittest } from "./python.js";
import type { TestReport } from "./report.js";
import { readTap } from "./tap.js";

const listed = (report: TestReport | null) => report?.tests.map(({ name, status }) => `${status} ${name}`);

it("reads nested TAP, with directives, diagnostics and several streams", () => {
  const report = readTap(`> noise
TAP version 13
    ok 1 - a \\# b
    not ok 2 - c
      ---
      error: 'boom'
      output: |
        not ok 9 - quoted
      ...
    1..2
not ok 1 - suite
ok 2 - later # SKIP
not ok 3 - some day # TODO
1..3
TAP version 13\r
1..1\r
ok 1\r
`);
  expect(listed(report)).toEqual([
    "passed suite > a # b",
    "failed suite > c",
    "skipped later",
    "skipped some day",
    "passed test 1",
  ]);
  expect(report?.tests[1]?.message).toContain("boom");
  expect(report?.incomplete).toBeNull();
  expect(readTap("1..1\nok 1\nBail out! no database")?.incomplete).toContain("no database");
});

it("reads nested JUnit suites with colours, CDATA and reruns", () => {
  const report =
    readJunit(`<?xml version="1.0"?><testsuites tests="3"><testsuite name="s"><testsuite name="inner">
    <testcase name="a &amp; b"><failure message="\u001b[31mred"><![CDATA[at <here>]]></failure><rerunFailure/></testcase>
    <testcase name="c"><skipped/></testcase><testcase name="d"><system-out>error</system-out></testcase>
  </testsuite></testsuite></testsuites>`);
  expect(listed(report)).toEqual(["failed a & b", "skipped c", "passed d"]);
  expect(report).toMatchObject({
    incomplete: null,
    tests: [{ group: "inner", message: "red\nat <here>" }, {}, {}],
  });
});

it("reads go's panics, time-outs and build failures, as text or as JSON", () => {
  const text = `# m/b\nb/b.go:2:11: undefined: y\n=== RUN   TestP\n--- FAIL: TestP (0.00s)\npanic: boom\nFAIL\tm/a\t0.1s
FAIL\tm/b [build failed]\n=== RUN   TestSlow\npanic: test timed out\nFAIL\tm/c\t1s\n?   \tm/d\t[no test files]\nok  \tm/e\t0.1s [no tests to run]\n`;
  const json = text
    .split("\n")
    .map((line) => JSON.stringify({ Time: "", Package: "p", Output: `${line}\n` }))
    .join("\n");
  for (const report of [readGo(text), readGo(json)]) {
    expect(report?.tests.map(({ name, message }) => `${name}: ${message}`)).toEqual([
      "TestP: panic: boom",
      "m/b: b/b.go:2:11: undefined: y",
      "TestSlow: panic: test timed out",
    ]);
    expect(report?.unnamed.passed).toBe(0);
  }
});

it("reads cargo's quiet form, and sees a binary that stopped early", () => {
  const quiet = readCargo(
    "running 3 tests\n.F.\nfailures:\n---- t::a stdout ----\nboom\nfailures:\ntest result: FAILED. 2 passed; 1 failed; 0 ignored;\n",
  );
  expect(quiet).toMatchObject({
    tests: [{ name: "t::a", message: "boom\n" }],
    unnamed: { passed: 2, failed: 0 },
    incomplete: null,
  });
  expect(readCargo("running 2 tests\ntest a ... ok\n")?.incomplete).toContain("stopped");
});

it("reads the summaries of Python's and Node's runners", () => {
  expect(
    readPytest("FAILED t.py::A::b[x - y] - assert 1\n=== 1 failed, 9 passed, 2 warnings in 0.1s ==="),
  ).toMatchObject({ tests: [{ file: "t.py" }], unnamed: { passed: 9, failed: 0 } });
  expect(
    listed(
      readUnittest(
        "test_a (m.A) ... ok\ntest_b (m.A) ... skipped 'no'\n\nRan 2 tests in 0.0s\n\nOK (skipped=1)",
      ),
    ),
  ).toEqual(["passed test_a", "skipped test_b"]);
  expect(
    readNodeSummary(" Test Files  2 passed (2)\n      Tests  1 failed | 4 passed (5)")?.unnamed,
  ).toMatchObject({ passed: 4, failed: 1 });
});

it("takes ordinary output for no report", () => {
  const text = "ok then\nAll tests passed\n3 files checked\nOK\n<html></html>";
  for (const read of [readTap, readJunit, readGo, readCargo, readPytest, readUnittest, readNodeSummary])
    expect(read(text)).toBeNull();
});

it("reads a bun file that did not load as such", () => {
  const output =
    "a.test.js:\n\n# Unhandled error between tests\nerror: Unexpected ;\n\n 0 pass\n 1 fail\nRan 1 test across 1 file.";
  expect(readBun(output)?.tests).toMatchObject([{ file: "a.test.js", status: "failed", isFile: true }]);
});
