// Feeds the readers of test output damaged and hostile text. None may throw, or take time out of proportion.
import { readJunit } from "../src/evidence/reports/junit.js";
import { linesOf } from "../src/evidence/reports/report.js";
import { readTap } from "../src/evidence/reports/tap.js";
import { unmask } from "../src/runners/command/unmask.js";
import { RUNNERS } from "../src/runners/index.js";
import { recogniseRun } from "../src/runners/printed.js";
import { gist, linesThatMatter, newComplaints } from "../src/verify/oracles/command/excerpt.js";
import { fc } from "../test/support/seeded.js";

const READERS = {
  ...Object.fromEntries(
    RUNNERS.map(({ name, readOutput, readReport }) => [
      name,
      (text: string) => [readOutput(linesOf(text)), readReport?.(text, "report")],
    ]),
  ),
  ...{ readJunit, readTap, recogniseRun, gist, unmask },
  linesThatMatter: (text: string) => linesThatMatter(text, 20),
  newComplaints: (text: string) => newComplaints(text, text),
};
const PIECES = [
  ...["ok 1 - a\n", "not ok 2\n", "    ok 1\n", "  ---\n", "1..2\n", "TAP version 13\n", "Bail out!\n"],
  ...[
    '<testsuite tests="1">',
    '<testcase name="a">',
    "<failure>x</failure>",
    "</testcase>",
    "</testsuite>",
    "<![CDATA[",
  ],
  ...["=== RUN   TestA\n", "--- FAIL: TestA (0s)\n", "FAIL\tm\t1s\n", "# m\n", '{"Time":"","Output":1}\n'],
  ...["running 1 test\n", "test a ... FAILED\n", "---- a stdout ----\n", "test result: ok. 1 passed;\n"],
  ...[
    "FAIL: test_a (m.A)\n",
    "Ran 1 test in 0s\n",
    "OK\n",
    "FAILED a.py::b - c\n",
    "1 passed, ",
    "1 failed in 1s\n",
  ],
  ...[
    "(fail) a\n",
    "Ran 1 test across 1 file\n",
    "Tests: 1 passed\n",
    '{"end":true}\n',
    "Error: ",
    "at ",
    "| tail ",
    "; echo ",
    " ",
    "1",
    "a.",
    '"',
    "\n",
  ],
];
const RUNS = 20_000;
const FLOOD_CHARS = 1_000_000;
const LIMIT_CPU_MS = 3000;

export default function soak(): string {
  const text = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary", maxLength: 8 })), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(text, (pieces) => {
      for (const read of Object.values(READERS)) read(pieces.join(""));
    }),
    { numRuns: RUNS },
  );
  for (const piece of PIECES) {
    const flood = `${piece.repeat(FLOOD_CHARS / piece.length)}\n${PIECES.join("")}`;
    for (const [name, read] of Object.entries(READERS)) {
      const before = process.cpuUsage();
      read(flood);
      const spent = process.cpuUsage(before).user / 1000;
      if (spent > LIMIT_CPU_MS)
        throw new Error(`${name} took ${Math.round(spent)} ms on a flood of ${JSON.stringify(piece)}`);
    }
  }
  return `${RUNS} mixed texts and ${PIECES.length} floods of 1 MB through ${Object.keys(READERS).length} readers`;
}
