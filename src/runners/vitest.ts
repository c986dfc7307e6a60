import { jest } from "./jest.js";
import type { Runner } from "./runner.js";
import { byDependency, SCRIPT, TEST_FILES, totalsIn, withoutBail, withProbe } from "./shared/javascript.js";
import { withWords } from "./shared/words.js";

const SUMMARY = /^ *Tests {2}\d+ \w+.* \(\d+\)$/m;

export const vitest: Runner = {
  name: "vitest",
  command: /^vitest( |$)/,
  sources: SCRIPT,
  detect: byDependency("vitest", "vitest run"),
  adopts: { words: /^(run|(-c|--config|--environment)[= ]\S+)$/, variables: /^NODE_(ENV|OPTIONS)$/ },
  prepare: withProbe,
  select: (call, files) =>
    withWords(`${call.replace(/ --coverage\S*/g, "")} --coverage.enabled=false`, files),
  bail: "--bail=1",
  switches: /^--(run|coverage|passWithNoTests|no-\S+)$/,
  tests: TEST_FILES,
  loadsByImport: true,
  keepGoing: withoutBail,
  signature: SUMMARY,
  readOutput: totalsIn(SUMMARY),
  readReport: jest.readReport,
};
