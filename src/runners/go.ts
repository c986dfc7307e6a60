import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import {
  linesOf,
  loadFailure,
  type ReportedTest,
  reportedTest,
  reportOf,
  type TestReport,
} from "../evidence/reports/report.js";
import { runProcess, shellQuote } from "../platform/process.js";
import type { Runner } from "./runner.js";
import { readSmallFile } from "./shared/files.js";
import { joined, withPaths } from "./shared/words.js";

const STATUS = { PASS: "passed", FAIL: "failed", SKIP: "skipped" } as const;
const MAX_LINES = 200;

/** `go test -json` carries the plain output in its events, with those of the packages mixed. */
function unwrapJson(lines: readonly string[]): string[] {
  const packages = new Map<string, string>();
  for (const line of lines) {
    let event: { Package?: string; Output?: string } = { Output: `${line}\n` };
    try {
      if (line.startsWith('{"')) event = JSON.parse(line);
    } catch {
      // It is ordinary output after all.
    }
    packages.set(event.Package ?? "", (packages.get(event.Package ?? "") ?? "") + (event.Output ?? ""));
  }
  return linesOf([...packages.values()].join(""));
}

/** The file of each top-level test in a package, by the test's name. */
function filesOfTests(importPath: string, folder?: string): Map<string | undefined, string> {
  const module = folder && /^module +"?([^\s"]+)/m.exec(readSmallFile(join(folder, "go.mod")) ?? "")?.[1];
  const place = module && importPath.startsWith(module) ? join(folder, importPath.slice(module.length)) : "";
  const names = existsSync(place) ? readdirSync(place).filter((name) => name.endsWith("_test.go")) : [];
  const files = new Map<string | undefined, string>();
  for (const path of names.map((name) => join(place, name)))
    for (const [, test] of (readSmallFile(path) ?? "").matchAll(/^func (\w+)\(/gm)) files.set(test, path);
  return files;
}

/** Plain, `-v` or `-json`. */
function readOutput(lines: readonly string[], folder?: string): TestReport {
  const all: ReportedTest[] = [];
  const said = new Map<string, string[]>();
  const wordsOf = (key = ""): string => (said.get(key) ?? []).join("\n");
  /** The package so far. A test that has only started has no status. */
  const results = new Map<string, ReportedTest["status"] | null>();
  let speaker = "";
  let quietPackages = 0;
  const endPackage = (group: string): void => {
    const files = filesOfTests(group, folder);
    const failed = [...results.keys()].filter((name) => results.get(name) === "failed");
    // A test that fails through a subtest is told by that subtest.
    const parents = new Set(failed.map(posix.dirname));
    for (const [name, status] of results) {
      if (!status) continue;
      const [top] = name.split("/");
      const message = status === "failed" ? wordsOf(name) || wordsOf(top) : "";
      if (status !== "failed" || !parents.has(name))
        all.push(reportedTest(name, status, { group, file: files.get(top) ?? null, message }));
    }
    for (const name of results.keys()) said.delete(name);
    results.clear();
  };
  for (const line of unwrapJson(lines)) {
    const [, result, name] = /--- (PASS|FAIL|SKIP): (\S+) \(/.exec(line) ?? [];
    const [, verb, subject] = /^(=== (?:RUN|CONT|NAME|PAUSE)|#) +(\S+)/.exec(line) ?? [];
    const [, outcome, group, rest = ""] = /^(ok|FAIL)\s+(\S+)(\s.*)?$/.exec(line) ?? [];
    speaker = name ?? subject ?? speaker;
    if (name || verb === "=== RUN") results.set(speaker, STATUS[result as keyof typeof STATUS] ?? null);
    else if (group) {
      // Those that never ended were cut down by a panic or an exit, unless the run was interrupted.
      if (outcome === "FAIL" && !wordsOf(speaker).includes("signal: interrupt"))
        for (const [test, status] of results) results.set(test, status ?? "failed");
      if (outcome === "FAIL" && ![...results.values()].includes("failed"))
        all.push({ ...loadFailure(group, wordsOf(group) || wordsOf(speaker) || rest.trim()), file: null });
      if (outcome === "ok" && results.size === 0 && !rest.includes("no tests to run")) quietPackages++;
      endPackage(group);
    } else if (!subject && !/^(PASS|FAIL|exit status \d+|\? .*|)$/.test(line)) {
      const words = said.get(speaker) ?? [];
      if (words.length < MAX_LINES) said.set(speaker, [...words, line.trim()]);
    }
  }
  const hasPanicked = all.some(({ message }) => /^panic: /m.test(message));
  const incomplete = results.size > 0 || hasPanicked ? "a package's tests did not run to their end" : null;
  endPackage("");
  const unnamed = { passed: quietPackages, failed: 0, skipped: 0 };
  return { ...reportOf(all, {}, incomplete), unnamed, countsSuites: quietPackages > 0 };
}

export const go: Runner = {
  name: "go",
  command: /^go test( |$)/,
  sources: /\.go$/,
  manifest: /^go\.mod$/,
  nests: true,
  // `go test` builds every package and runs the surest checks of `go vet`.
  detect: async ({ files }) =>
    files.some((path) => path.endsWith("_test.go"))
      ? { test: "go test ./..." }
      : { typecheck: "go vet ./..." },
  adopts: { words: /^(-race|-short|--?(tags|skip)[= ].+)$/, variables: /^(CGO_ENABLED|GOEXPERIMENT)$/ },
  prepare: ({ line, env }) => ({
    line: line.replace(/\bgo test\b/g, "$& -v -count=1"),
    env: { GOFLAGS: joined(" ", env.GOFLAGS, "-count=1") },
  }),
  keepGoing: (call) => call.replace(" -failfast", ""),
  tests: {
    isFile: (path) => path.endsWith("_test.go"),
    declaration: /^func (Test|Example|Fuzz)/gm,
    unitOf: posix.dirname,
  },
  select(call, files, { tests }) {
    const names = [...new Set(tests.map(({ name }) => name.split("/")[0]))];
    const only = names.length > 0 ? ` -run ${shellQuote(`^(${names.join("|")})$`)}` : "";
    return withPaths(call + only, [...new Set(files.map(posix.dirname))]);
  },
  bail: "-failfast -vet=off",
  switches: /^-(v|race|short|cover|failfast|json)$/,
  signature:
    /^(ok|FAIL|\?)\s+\S+\s+([\d.]+s\b|\(cached\)|\[[a-z ]+\])|^ *--- (PASS|FAIL): \S+ \(|^\{"(Time|ImportPath)":/m,
  readOutput,
  // Only a constraint, in its text or its name, keeps a file out of its package.
  async notLoaded({ watched, folder, env, line }) {
    if (!watched.some((path) => /_\w+\.go$/.test(path) || readSmallFile(path)?.includes("//go:build")))
      return [];
    const format = "{{range .IgnoredGoFiles}}{{$.Dir}}/{{.}}\n{{end}}";
    const tags = / -tags[= ]["']?([\w,]+)/.exec(line)?.[1];
    const argv = ["go", "list", "-e", "-f", format, ...(tags ? ["-tags", tags] : []), "./..."];
    const ignored = (await runProcess(argv, { cwd: folder, env, timeoutMs: 10_000 })).stdout.split("\n");
    return watched.filter((path) => ignored.includes(path));
  },
  // It writes nothing, and that analysis is one which `go test` runs anyway.
  compileAll: "go vet -atomic ./...",
};
