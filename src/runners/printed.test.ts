import { expect, it } from "vitest";
import { recogniseRun } from "./printed.js";

it.each([
  [
    "pytest",
    "FAILED t.py::A::b[x - y] - assert 1\n=== 1 failed, 9 passed, 2 warnings in 0.1s ===",
    9,
    1,
    true,
  ],
  ["pytest", "FAILED t.py::b - assert 1", 0, 1, false],
  ["pytest", "12 passed in 75.02s (0:01:15)", 12, 0, true],
  [
    "unittest",
    "test_a (m.A) ... ok\ntest_b (m.A) ... skipped 'no'\n\nRan 2 tests in 0.0s\n\nOK (skipped=1)",
    1,
    0,
    true,
  ],
  ["vitest", " Test Files  2 passed (2)\n      Tests  1 failed | 4 passed (5)", 4, 1, true],
  ["jest", "Test Suites: 1 passed, 1 total\nTests:       3 passed, 3 total", 3, 0, true],
  ["go", "ok  \tm/a\t(cached)\n?   \tm/d\t[no test files]", 1, 0, true],
  [
    "cargo",
    "running 3 tests\n.F.\n---- t::a stdout ----\nboom\nfailures:\ntest result: FAILED. 2 passed; 1 failed; 0 ignored;",
    2,
    1,
    true,
  ],
  ["cargo", "running 2 tests\ntest a ... ok\n", 1, 0, false],
  [
    "maven",
    "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 0",
    3,
    2,
    true,
  ],
  [undefined, "DONE 12 tests, 2 failures in 0.5s", 10, 2, true],
  [undefined, "1..2\nok 1\n", 1, 0, false],
])("recognises %s in %j", (runner, output, passed, failed, complete) => {
  expect(recogniseRun(output)).toMatchObject({ runners: runner ? [runner] : [], passed, failed, complete });
});

it("takes prose for no run", () => {
  expect(
    recogniseRun("ok then\nAll tests passed\n3 files checked\nOK\nOf these, 3 passed in 2s.\n<html></html>"),
  ).toBeNull();
});

it("reads go's panics, time-outs and build failures, as text or as JSON", () => {
  const text = `# m/b\nb/b.go:2:11: undefined: y\n=== RUN   TestP\n--- FAIL: TestP (0.00s)\npanic: boom\nFAIL\tm/a\t0.1s
FAIL\tm/b [build failed]\n=== RUN   TestSlow\npanic: test timed out\nFAIL\tm/c\t1s\n?   \tm/d\t[no test files]\nok  \tm/e\t0.1s [no tests to run]\n`;
  const json = text
    .split("\n")
    .map((line) => JSON.stringify({ Time: "", Package: "p", Output: `${line}\n` }))
    .join("\n");
  for (const report of [recogniseRun(text), recogniseRun(json)]) {
    expect(report?.tests.map(({ name, message }) => `${name}: ${message}`)).toEqual([
      "TestP: panic: boom",
      "m/b: b/b.go:2:11: undefined: y",
      "TestSlow: panic: test timed out",
    ]);
    expect(report?.passed).toBe(0);
  }
});

it("reads a bun file that did not load as such", () => {
  const output =
    "a.test.js:\n\n# Unhandled error between tests\nerror: Unexpected ;\n\n 0 pass\n 1 fail\nRan 1 test across 1 file.";
  expect(recogniseRun(output)?.tests).toMatchObject([
    { file: "a.test.js", status: "failed", didNotLoad: true },
  ]);
});
