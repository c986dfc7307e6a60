import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ReportedTest, TestReport } from "../../../evidence/reports/report.js";
import { isTestPath } from "../../../languages/paths.js";
import type { TestCase } from "../oracle.js";
import { readSmallFile } from "./describe.js";

export interface RanTest extends TestCase {
  line: number | null;
  didNotLoad: boolean;
}

export interface Results extends Omit<TestReport, "tests"> {
  tests: RanTest[];
}

function memoised<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

/** The file of each top-level test in a Go package, by the test's name. */
function goTests(folder: string, importPath: string): Map<string, string> {
  const module = /^module +"?([^\s"]+)/m.exec(readSmallFile(join(folder, "go.mod")) ?? "")?.[1];
  const place = module && importPath.startsWith(module) ? join(folder, importPath.slice(module.length)) : "";
  const files = existsSync(place) ? readdirSync(place).filter((name) => name.endsWith("_test.go")) : [];
  return new Map(
    files.flatMap((name) =>
      [...(readSmallFile(join(place, name)) ?? "").matchAll(/^func (\w+)\(/gm)].map(
        (match) => [match[1] ?? "", join(place, name)] as const,
      ),
    ),
  );
}

/** Where a test might be, best guess first, from what the runner said of it. */
function guesses({ name, group, file }: ReportedTest): string[] {
  if (file?.startsWith("file:")) return [fileURLToPath(file)];
  if (file && /src\/(lib|main)\.rs$/.test(file)) {
    const modules = name.split("::").slice(0, -1);
    const inner = modules.flatMap((_, cut) =>
      ["", "/mod"].map(
        (end) => `${dirname(file)}/${modules.slice(0, modules.length - cut).join("/")}${end}.rs`,
      ),
    );
    const crate = group.replaceAll("_", "-");
    return [`crates/${crate}/`, `${crate}/`, `${group}/`, ""].flatMap((prefix) =>
      [...inner, file].map((path) => prefix + path),
    );
  }
  if (file) return [file];
  const dotted = (group.endsWith("_FailedTest") ? `${name}.` : group).split(".").slice(0, -1).join("/");
  return dotted ? ["", "tests/", "test/"].map((prefix) => `${prefix}${dotted}.py`) : [];
}

function lineIn(message: string, file: string | null): number | null {
  const after = file ? message.split(basename(file)).slice(1) : [];
  return Number(after.map((rest) => /^(?::|", line )(\d+)/.exec(rest)?.[1]).find(Boolean)) || null;
}

/** Gives each test an id that is the same in any copy of the project, and its file from the root. */
export function identify(report: TestReport, root: string, folder: string): Results {
  const exists = memoised(existsSync);
  const inPackage = memoised((group) => goTests(folder, group));
  const uses = new Map<string, number>();
  let { incomplete } = report;
  const tests = report.tests.flatMap((test): RanTest[] => {
    const goFile =
      /^(Test|Example|Fuzz)/.test(test.name) && !test.file
        ? inPackage(test.group).get(test.name.split("/")[0] ?? "")
        : undefined;
    const path =
      goFile ??
      guesses(test)
        .flatMap((guess) => [resolve(folder, guess), resolve(root, guess)])
        .find(exists);
    const file = path?.startsWith(`${root}/`) ? relative(root, path) : null;
    if (test.isFile && test.status === "passed") {
      // node:test counts any file that exits with 0 as a passing test: a helper, or one that quit early.
      const text = (path && readSmallFile(path)) || "";
      if (/["']node:test["']/.test(text) && /^[ \t]*(await )?(test|it)\(/m.test(text))
        incomplete ??= `${file} ended without reporting its tests`;
      const isScript =
        /\bassert[.(]/.test(text) &&
        isTestPath(file ?? "") &&
        !/helper|util|setup|fixture|common|support|node:test/i.test(
          basename(file ?? "") + (/node:test/.exec(text) ?? ""),
        );
      if (!isScript) return [];
    }
    const inClass = file?.endsWith(".py") ? /\.([A-Z]\w*)$/.exec(test.group)?.[1] : undefined;
    const name = test.isFile ? (file ?? test.name.replace(`${root}/`, "")) : test.name;
    const plain = [file ?? test.group, inClass, test.isFile && (file || name === test.group) ? "" : name]
      .filter(Boolean)
      .join("::");
    const use = (uses.get(plain) ?? 0) + 1;
    uses.set(plain, use);
    const message = test.message.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
    const didNotLoad = test.isFile === true && test.status === "failed";
    return [
      {
        id: use > 1 ? `${plain}#${use}` : plain,
        name,
        file,
        line: lineIn(message, file) ?? test.line,
        status: test.status,
        message,
        didNotLoad,
      },
    ];
  });
  return { tests, unnamed: report.unnamed, incomplete };
}
