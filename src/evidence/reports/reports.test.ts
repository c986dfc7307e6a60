import { expect, it } from "vitest";
import { readJunit } from "./junit.js";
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
