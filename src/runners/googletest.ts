import { join } from "node:path";
import { countOf, type ReportedTest, reportedTest, reportOf } from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { filesUnder, readSmallFile } from "./shared/files.js";

const SOURCES = /\.(cc|cpp|cxx|h|hh|hpp|hxx)$/;
const EVENT = /\[ +(RUN|OK|FAILED|SKIPPED|DISABLED) +\] ([\w/]+\.[\w/]+)/;
const DEFINITION = /^[ \t]*(?:TYPED_)?TEST(?:_[FP])?\(\s*(?:DISABLED_)?(\w+),\s*(?:DISABLED_)?(\w+)/gm;
const STATUS = {
  RUN: "failed",
  OK: "passed",
  FAILED: "failed",
  SKIPPED: "skipped",
  DISABLED: "skipped",
} as const;

/** Where each `Suite.Name` is defined. The output says so only for a test that fails. */
function definitionsUnder(folder: string): Map<string, string> {
  const places = new Map<string, string>();
  for (const file of filesUnder(folder, SOURCES).filter((path) => /test/i.test(path)))
    for (const [, suite, name] of readSmallFile(join(folder, file))?.matchAll(DEFINITION) ?? [])
      places.set(`${suite}.${name}`, file);
  return places;
}

/** Gives a reader of the cases in one program's output. One that starts and never ends has crashed. */
export function createCaseReader(folder?: string): (lines: readonly string[]) => ReportedTest[] {
  let places: Map<string, string> | undefined;
  const fileOf = (name: string): string | null => {
    places ??= folder ? definitionsUnder(folder) : new Map();
    // Instances are named `Prefix/Suite.Name/0`, and types `Suite/0.Name`.
    const [suite = "", own = ""] = name.split(".");
    return (
      places.get(
        `${suite
          .replace(/\/\d+$/, "")
          .split("/")
          .at(-1)}.${own.split("/")[0]}`,
      ) ?? null
    );
  };
  return (lines) => {
    const tests = new Map<string, ReportedTest>();
    let running: ReportedTest | undefined;
    for (const line of lines) {
      const [, event, written] = EVENT.exec(line) ?? [];
      if (written) {
        const name = written.replaceAll("DISABLED_", "");
        const test = tests.get(name) ?? reportedTest(name, "failed", { file: fileOf(name) });
        test.status = STATUS[event as keyof typeof STATUS];
        tests.set(name, test);
        running = event === "RUN" ? test : undefined;
      } else if (running && running.message.length < 4000) running.message += `${line}\n`;
    }
    for (const test of tests.values())
      test.message = test.status === "failed" ? withValuesFirst(test.message) : "";
    return [...tests.values()];
  };
}

/** It spreads a failed comparison over six lines. */
function withValuesFirst(message: string): string {
  const first = /^(\S+:\d+): Failure\n((?:.+\n){1,6})/m;
  const joined = message.replace(
    first,
    (_, place, rest: string) => `error: ${rest.replace(/\s+/g, " ")}\n${place}\n`,
  );
  return joined || "The program stopped during this test.";
}

/** A test program that is called by itself. Under CMake, `ctest.ts` finds and runs it. */
export const googletest: Runner = {
  name: "googletest",
  command: /^(?!ctest )\S+ (.* )?--gtest_(?!list)/,
  sources: SOURCES,
  detect: async () => null,
  bail: "--gtest_fail_fast",
  keepGoing: (call) => call.replace(/ --gtest_fail_fast(=\S*)?/g, ""),
  signature: /^\[==========\] (Running )?\d+ tests? from /m,
  readOutput(lines, folder) {
    const isEnd = (line: string): boolean => /^\[==========\] \d+ tests? from .* ran\./.test(line);
    const started = lines.filter((line) => line.startsWith("[==========] Running")).length;
    const passed = countOf(
      lines.filter((line) => line.startsWith("[  PASSED  ]")),
      "tests?",
    );
    const incomplete = started > lines.filter(isEnd).length ? "a test program stopped before its end" : null;
    return reportOf(createCaseReader(folder)(lines), { passed }, incomplete);
  },
};
