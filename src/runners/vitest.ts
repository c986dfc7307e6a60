import { literalGlob } from "../platform/globs.js";
import { jest } from "./jest.js";
import type { Runner } from "./runner.js";
import { byDependency, SCRIPT, TEST_FILES, totalsIn, withoutBail, withProbe } from "./shared/javascript.js";
import { withWords } from "./shared/words.js";

const SUMMARY = /^ *Tests {2}\d+ \w+.* \(\d+\)$/m;

function withoutCoverage(call: string): string {
  return `${call.replace(/ --coverage\S*/g, "")} --coverage.enabled=false`;
}

export const vitest: Runner = {
  name: "vitest",
  command: /^vitest( |$)/,
  sources: SCRIPT,
  detect: byDependency("vitest", "vitest run"),
  adopts: { words: /^(run|(-c|--config|--environment)[= ]\S+)$/, variables: /^NODE_(ENV|OPTIONS)$/ },
  prepare: withProbe,
  select: (call, files) => withWords(withoutCoverage(call), files),
  bail: "--bail=1",
  switches: /^--(run|coverage|passWithNoTests|no-\S+)$/,
  tests: {
    ...TEST_FILES,
    // `vitest list` cannot go by sources, so this is a run in which no test's name matches.
    related: (call, sources, known) =>
      withWords(withoutCoverage(call).replace(/(vitest\S*)( run)?(?= )/, "$1 related"), [
        ...(/ --run\b/.test(call) ? [] : ["--run"]),
        "--testNamePattern=^$",
        ...known.map((file) => `--exclude=${literalGlob(file)}`),
        ...sources,
      ]),
  },
  loadsByImport: true,
  keepGoing: withoutBail,
  signature: SUMMARY,
  readOutput: totalsIn(SUMMARY),
  readReport: jest.readReport,
};
