// C and C++ projects whose tests are run by Make: through Automake, or from a Makefile that is written by hand.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, posix } from "node:path";
import { type ReportedTest, reportedTest, reportOf } from "../evidence/reports/report.js";
import { digest } from "../platform/digest.js";
import { splitNul } from "../platform/git.js";
import { shellQuote } from "../platform/process.js";
import { ctest, sourceOf } from "./ctest.js";
import type { Launch, Runner } from "./runner.js";
import { filesUnder, originOf, readSmallFile } from "./shared/files.js";

const CONFIGURE = "./configure && make check";
const RESULT = /^(PASS|FAIL|SKIP|XFAIL|XPASS|ERROR): (\S+)(.*)$/m;
const TOTALS = /^# TOTAL: \d+$/m;
const STATUS = { PASS: "passed", SKIP: "skipped", XFAIL: "skipped" } as const;
const DOES_MORE = /\b(install|deploy|publish|release|curl|wget|docker|sudo|ssh|git)\b/;

/**
 * Autotools write all over the sources, so they get a mirror of them. Only what changed is copied again,
 * which keeps the build incremental.
 */
function mirror(launch: Launch): string {
  const { folder, cache, env } = launch;
  const top = join(cache, "automake", digest(originOf(launch)).slice(0, 16));
  const listing = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], {
    cwd: folder,
    env,
    maxBuffer: 2 ** 28,
  });
  const paths = splitNul(listing.toString()).filter(
    (path) =>
      !/\.(l?o|l?a)$|(^|\/)config\.status$/.test(path) &&
      statSync(join(folder, path), { throwIfNoEntry: false })?.isFile(),
  );
  // A configured tree knows its own path, and would go on using a file that is gone.
  const stamp = JSON.stringify([top, paths.toSorted()]);
  if (readSmallFile(`${top}.files`) !== stamp) rmSync(top, { recursive: true, force: true });
  mkdirSync(top, { recursive: true });
  writeFileSync(`${top}.files`, stamp);
  // With one time on all of them, Make does not take `configure` for out of date.
  const now = new Date();
  for (const path of paths) {
    const [from, to] = [join(folder, path), join(top, path)];
    if (existsSync(to) && readFileSync(to).equals(readFileSync(from))) continue;
    cpSync(from, to, { dereference: true });
    utimesSync(to, now, now);
  }
  return top;
}

export const make: Runner = {
  name: "make",
  // A Makefile's own recipes are followed to the programs that they call, and are judged by those.
  command: /^make (-\S+ )*check$/,
  isCalled: (_call, folder) => existsSync(join(folder, "Makefile.am")),
  // The same as CTest's, so that a project with both is tested once.
  sources: ctest.sources,
  manifest: /^(configure\.ac|(GNUm|[Mm])akefile)$/,
  async detect({ files, read }) {
    if (files.includes("configure.ac")) {
      const hasTests = /^(TESTS|check-local) *\+?[=:]/m.test(
        await read(...files.filter((path) => path.endsWith("Makefile.am"))),
      );
      return hasTests
        ? { test: `${files.includes("configure") ? "" : "autoreconf -fi && "}${CONFIGURE}` }
        : null;
    }
    const text = await read("GNUmakefile", "makefile", "Makefile");
    const rules = ["test", "tests", "check"].map((name) =>
      new RegExp(`^(${name}) *:(?!=).*(\n\t.*)*`, "m").exec(text),
    );
    const [rule = "", target] = rules.find(Boolean) ?? [];
    const compiles = /\$[({](CC|CXX)[)}]|\b(gcc|clang|cc|CFLAGS|CXXFLAGS)\b|[gc]\+\+/.test(text);
    const isOwn = compiles && files.some((path) => /\.c(c|pp|xx)?$/.test(path));
    // Such rules often leave out the headers, and would then test an old build.
    return target && isOwn && !DOES_MORE.test(rule) ? { test: `make -B ${target}` } : null;
  },
  prepare(launch) {
    // Otherwise what a failing test printed is only in a log file.
    const env = { VERBOSE: "1" };
    if (launch.line.replace("autoreconf -fi && ", "") !== CONFIGURE) return { env };
    const setUp = launch.line.replace(" && make check", "").replace("./configure", "sh ./configure -q");
    return {
      line: `cd ${shellQuote(mirror(launch))} && { test -f config.status || { ${setUp}; }; } && make -k check`,
      env,
    };
  },
  signature: TOTALS,
  readOutput(lines, folder) {
    const files = filesUnder(folder, ctest.sources);
    const tests = new Map<string, ReportedTest>();
    let explained: ReportedTest | undefined;
    for (const [at, line] of lines.entries()) {
      const [, result, path, rest] = RESULT.exec(line) ?? [];
      // Each log comes again at the end, under the same line with a rule beneath it.
      const isLog =
        /^=+$/.test(lines[at + 1] ?? "") &&
        !lines[at + 2]?.startsWith("Testsuite") &&
        tests.has(`${path}${rest}`);
      if (path && isLog) explained = tests.get(`${path}${rest}`);
      else if (path && !explained) {
        const status = STATUS[result as keyof typeof STATUS] ?? "failed";
        tests.set(
          path + rest,
          reportedTest(path + rest, status, { file: sourceOf(posix.basename(path), files, folder) }),
        );
      } else if (line.startsWith("Testsuite summary")) explained = undefined;
      else if (explained && !/^=*$/.test(line) && explained.message.length < 4000)
        explained.message += `${line}\n`;
    }
    return reportOf([...tests.values()]);
  },
};
