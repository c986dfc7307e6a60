import { basename, join } from "node:path";
import { SaxesParser } from "saxes";
import {
  countOf,
  type ReportedTest,
  reportedTest,
  reportOf,
  type TestReport,
} from "../evidence/reports/report.js";
import { shellQuote } from "../platform/process.js";
import type { Runner } from "./runner.js";
import { filesUnder, readSmallFile } from "./shared/files.js";

const TOTALS = /^(Passed|Failed|Skipped)! +- Failed: +\d+, Passed: +\d+.*|^Test summary: total: \d+.*/m;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|"(xunit|NUnit|MSTest|TUnit)\b|<IsTestProject>true/i;

/** Visual Studio's report. A result names its test by an id, and the definitions come after the results. */
function readTrx(text: string): TestReport | null {
  if (!text.includes("<TestRun")) return null;
  const results: { id: string; test: ReportedTest }[] = [];
  const methods = new Map<string, Record<string, string>>();
  let [defined, element, incomplete] = ["", "", null as string | null];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    const { testId = "", testName = "", outcome = "", id = "" } = attributes;
    element = name;
    if (name === "UnitTest") defined = id;
    if (name === "TestMethod") methods.set(defined, attributes);
    if (name === "ResultSummary") defined = "";
    if (name !== "UnitTestResult") return;
    const status =
      outcome === "Passed"
        ? "passed"
        : /^(Failed|Error|Timeout|Aborted)$/.test(outcome)
          ? "failed"
          : "skipped";
    results.push({ id: testId, test: reportedTest(testName, status) });
  });
  parser.on("text", (said) => {
    const test = results.at(-1)?.test;
    if (test && said.trim() && /^(Message|StackTrace)$/.test(element)) test.message += `${said.trim()}\n`;
    if (element === "Text" && said.includes("test run was aborted"))
      incomplete = "the test host stopped before its end";
  });
  try {
    parser.write(text).close();
  } catch {
    return null;
  }
  const sources = new Map<string, string[]>();
  const tests = results.map(({ id, test }) => {
    const { className = "", codeBase = "" } = methods.get(id) ?? {};
    const [group = ""] = className.split(/[,+(]/);
    const [project, suite] = [/^(.*)\/bin\//.exec(codeBase)?.[1] ?? "", group.split(".").at(-1)];
    if (!sources.has(project)) sources.set(project, filesUnder(project, /\.cs$/));
    const file = sources.get(project)?.find((path) => basename(path) === `${suite}.cs`);
    const name = test.name.startsWith(`${group}.`) ? test.name.slice(group.length + 1) : test.name;
    return reportedTest(name, test.status, {
      group,
      suite,
      file: file ? join(project, file) : null,
      message: test.message,
    });
  });
  return reportOf(tests, {}, incomplete);
}

export const dotnet: Runner = {
  name: "dotnet",
  command: /^dotnet test( |$)/,
  sources: /\.(cs|fs|vb)$/,
  manifest: /\.slnx?$/,
  manifestIsOptional: true,
  async detect({ files, read }) {
    const projects = files.filter(
      (path) => /\.(cs|fs|vb)proj$/.test(path) && !/(^|\/)(fixtures?|samples?|templates?)\//i.test(path),
    );
    const texts = await Promise.all(projects.map((path) => read(path)));
    const tests = projects.filter(
      (path, at) => TEST_PROJECT.test(texts[at] ?? "") || /Tests?\.\w+$/.test(path),
    );
    const solutions = files.filter((path) => /^[^/]+\.slnx?$/.test(path)).sort((a, b) => a.length - b.length);
    const targets = solutions.length > 0 ? solutions.slice(0, 1) : tests;
    return tests.length > 0
      ? { test: targets.map((path) => `dotnet test ${shellQuote(path)}`).join(" && ") }
      : null;
  },
  prepare({ line, reports, folder }) {
    // The newer test platform refuses these options, and is read by its totals.
    const isNewer = readSmallFile(join(folder, "global.json"))?.includes("Microsoft.Testing.Platform");
    const options =
      reports && !isNewer && !line.includes("--results-directory")
        ? ` --logger 'trx;LogFilePrefix=dotnet-' --results-directory ${shellQuote(reports)}`
        : "";
    return {
      line: line.replace(
        /\bdotnet test(?: [^\s&;|-][^\s&;|]*(?:sln|slnx|proj)(?= |$))?/g,
        (call) => call + options,
      ),
      // Build servers would outlive the run, and hold its output open.
      env: {
        DOTNET_CLI_UI_LANGUAGE: "en",
        DOTNET_NOLOGO: "1",
        MSBUILDDISABLENODEREUSE: "1",
        UseSharedCompilation: "false",
      },
    };
  },
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines
      .filter((line) => TOTALS.test(line))
      .map((line) => line.toLowerCase().replace(/(\w+): +(\d+)/g, "$2 $1"));
    const count = (word: string): number => countOf(totals, word);
    return reportOf([], {
      passed: count("passed|succeeded"),
      failed: count("failed"),
      skipped: count("skipped"),
    });
  },
  readReport: readTrx,
  noise: /^\s*at (System|Xunit|NUnit|Microsoft)\./,
};
