import { readCargo } from "../../../evidence/reports/cargo.js";
import { readGo } from "../../../evidence/reports/go.js";
import { readBun, readNodeSummary } from "../../../evidence/reports/node-runners.js";
import { readPytest, readUnittest } from "../../../evidence/reports/python.js";
import type { ReportReader } from "../../../evidence/reports/report.js";
import { readTap } from "../../../evidence/reports/tap.js";

export interface Runner {
  /** Matches the command's words, joined by spaces, with the program's folder left off. */
  command: RegExp;
  /** Matches the files that it takes tests from. */
  files: RegExp;
  /** Reads its terminal output, for when it wrote no report. */
  read: ReportReader;
  /** Flags that make it name each test and really run it, put after the words that `at` matches. */
  thorough?: { at: RegExp; flags: string };
  /** Flags that make it stop at the first failure. */
  bail?: string;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const JVM = /\.(java|kt|groovy|scala)$/;
const readNode: ReportReader = (text) => readTap(text) ?? readNodeSummary(text);

/** The test runners whose results are read test by test. Any other is read as JUnit XML or TAP, or by its exit code. */
export const RUNNERS = {
  node: { command: /^(node|tsx) (.* )?--test( |$)/, files: SCRIPT, read: readNode },
  jest: {
    command: /^(jest|react-scripts test|node .*\/jest(\.js)?)( |$)/,
    files: SCRIPT,
    read: readNodeSummary,
    bail: "--bail",
  },
  vitest: { command: /^vitest( |$)/, files: SCRIPT, read: readNodeSummary, bail: "--bail=1" },
  mocha: { command: /^_?mocha( |$)/, files: SCRIPT, read: readNode, bail: "--bail" },
  bun: { command: /^bun test( |$)/, files: SCRIPT, read: readBun },
  pytest: { command: /^py\.?test(-3)?( |$)/, files: /\.py$/, read: readPytest, bail: "-x" },
  unittest: {
    command: /^(unittest|python[\d.]* manage\.py test)( |$)/,
    files: /\.py$/,
    read: readUnittest,
    bail: "-f",
  },
  go: {
    command: /^go test( |$)/,
    files: /\.go$/,
    read: readGo,
    thorough: { at: /\bgo test\b/, flags: "-v -count=1" },
    bail: "-failfast",
  },
  cargo: { command: /^cargo (\+\S+ )?test( |$)/, files: /\.rs$/, read: readCargo },
  maven: {
    command: /^(sh \S*)?mvnw? (.* )?(test|verify|package|install)( |$)/,
    files: JVM,
    read: () => null,
  },
  gradle: {
    command: /^(sh \S*)?gradlew? (.* )?(\S*:)?(test|check|build)( |$)/,
    files: JVM,
    read: () => null,
    thorough: { at: /\bgradlew?(?= )/, flags: "--no-build-cache cleanTest" },
  },
} satisfies Record<string, Runner>;

export type RunnerName = keyof typeof RUNNERS;

export function runnerOf(words: string): RunnerName | undefined {
  return (Object.keys(RUNNERS) as RunnerName[]).find((name) => RUNNERS[name].command.test(words));
}
