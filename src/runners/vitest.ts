import { jest } from "./jest.js";
import type { Runner } from "./runner.js";
import { byDependency, SCRIPT, totalsIn, withProbe } from "./shared/javascript.js";
import { withWords } from "./shared/words.js";

const SUMMARY = /^ *Tests {2}\d+ \w+.* \(\d+\)$/m;

export const vitest: Runner = {
  name: "vitest",
  command: /^vitest( |$)/,
  sources: SCRIPT,
  detect: byDependency("vitest", "vitest run"),
  adopts: { words: /^(run|(-c|--config|--environment)[= ]\S+)$/, variables: /^NODE_(ENV|OPTIONS)$/ },
  prepare: withProbe,
  select: withWords,
  bail: "--bail=1",
  switches: /^--(run|coverage|passWithNoTests|no-\S+)$/,
  signature: SUMMARY,
  readOutput: totalsIn(SUMMARY),
  readReport: jest.readReport,
};
