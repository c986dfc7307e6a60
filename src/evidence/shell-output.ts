/** What a test runner's own summary says, in output that may be clipped, filtered or mixed with other text. */
export interface TestTally {
  /** The count of each summary, since one command may run several suites. */
  passed: number[];
  /** With skipped tests, where the runner counts them together. */
  totals: number[];
  failed: boolean;
  /** A whole summary line was seen, so the result is known without an exit code. */
  complete: boolean;
  /** The runner says that it found no test. */
  empty: boolean;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\u001b\[[\d;]*m/g;
const PASSED =
  /(?<!(?:Files|Suites:) {1,4}(?:\d+ \w+(?:,| \|) )?)\b(\d+) (?:tests? )?(?:passed|passing)\b|^[#ℹ] pass (\d+)|\bPassed: +(\d+)/gm;
const TOTAL =
  /^Ran (\d+) tests?\b|^(\d+) (?:examples?|tests?|runs),|^OK \((\d+) tests?|Tests run: (\d+)|^Tests:.* (\d+) total|^[#ℹ] tests (\d+)/gm;
const FAILED =
  /(?<![\w.])[1-9]\d* (?:tests? )?(?:failed|failing|failures?)(?= ?(?:[,|;.:(]|in \d|(?:out )?of \d|$))|\b[1-9]\d* (?:errors?|exceptions)(?:,| in [\d.]+ ?s)|^[#ℹ] fail [1-9]|^(?:--- )? ?FAIL(?:ED|URES!)?\b|^not ok \d+(?!.*# TODO)|\b(?:Failures|Errors|Failed): +[1-9]|BUILD FAIL|^DO \*NOT\* COMMIT|^npm (?:ERR!|error) (?:Test failed|Lifecycle)/m;
const COMPLETE =
  /\d+ passed\b.* in [\d.]+ ?s|^Tests: .*\d+ total|^ +Tests +\d+ passed.*\(\d+\)|^[#ℹ] fail 0|\d+ passing \(|^Ran \d+ tests? in .*\s+OK\b|^test result: ok|^OK \(\d+ test|\d+ (?:examples?|tests?|assertions), 0 failures|Failures: 0, Errors: 0|^Passed! /m;
const EMPTY =
  /\bno tests? (?:ran|found|to run|were found|files found)\b|\[no test files\]|^Ran 0 tests|^[#ℹ] tests 0|collected 0 items|^ *0 (?:passing|examples)|\b0 passed\b/im;

function numbers(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), (match) => Number(match.slice(1).find(Boolean)));
}

export function tallyTests(output: string): TestTally {
  const text = output.replace(COLOUR, "");
  const passed = numbers(text, PASSED);
  const totals = numbers(text, TOTAL);
  const ranSome =
    [...passed, ...totals].some((count) => count > 0) || /^ok\s(?!.*no tests to run)/m.test(text);
  return {
    passed,
    totals,
    failed: FAILED.test(text),
    complete: COMPLETE.test(text),
    empty: !ranSome && EMPTY.test(text),
  };
}

/** The output shows that a build or a linter failed, whatever the exit code. */
export function showsErrors(output: string): boolean {
  return /\berror(?: TS\d+|\[E\d+\]):|^error: could not compile|\bFound [1-9]\d* errors?|\([1-9]\d* errors?,|BUILD FAIL|^make.*\*\*\*|^Build failed|^Failed to compile/im.test(
    output,
  );
}

/** The check itself could not be started, which says nothing about the work. */
export function neverStarted(output: string): boolean {
  return /command not found|^(?:\S*\/)?sh: .*not found|No module named '?(?:pytest|unittest|mypy)\b|Missing script|can't open file|unrecognized arguments|file or directory not found/im.test(
    output.slice(0, 600),
  );
}
