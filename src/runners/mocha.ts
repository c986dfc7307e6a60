import type { Runner } from "./runner.js";
import {
  byDependency,
  readEvents,
  SCRIPT,
  TEST_FILES,
  totalsIn,
  withoutBail,
  withProbe,
} from "./shared/javascript.js";
import { withPaths } from "./shared/words.js";

const SUMMARY = /^ *\d+ (passing \(\d+\w+\)|failing|pending)$/m;

export const mocha: Runner = {
  name: "mocha",
  command: /^_?mocha( |$)/,
  sources: SCRIPT,
  detect: byDependency("mocha", "mocha"),
  adopts: {
    words: /^(--recursive|--exit|(-r|-u|-t|--require|--ui|--timeout|--config)[= ]\S+)$/,
    variables: /^NODE_(ENV|OPTIONS)$/,
  },
  prepare: withProbe,
  select: withPaths,
  bail: "--bail",
  switches: /^--(recursive|exit|bail|check-leaks|parallel|no-\S+)$/,
  tests: TEST_FILES,
  loadsByImport: true,
  keepGoing: withoutBail,
  signature: SUMMARY,
  readOutput: totalsIn(SUMMARY),
  readReport: readEvents,
};
