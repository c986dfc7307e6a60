import { posix } from "node:path";
import { countOf, reportOf } from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { firstIn } from "./shared/files.js";
import { JVM, JVM_TESTS, readModuleReport } from "./shared/jvm.js";
import { withWords } from "./shared/words.js";

/** A module's totals. Those of one class go on with the time that it took. */
const TOTALS = /^(\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(, Flakes: \d+)?$/m;

export const maven: Runner = {
  name: "maven",
  command: /^(sh \S*)?mvnw? (.* )?(test|verify|package|install)( |$)/,
  sources: JVM,
  manifest: /^pom\.xml$/,
  detect: async ({ files }) => ({ test: `${files.includes("mvnw") ? "sh mvnw" : "mvn"} -B test` }),
  // `install` would go on to install what failed.
  keepGoing: (call) =>
    / install|failure\.ignore/.test(call) ? call : `${call} -Dmaven.test.failure.ignore=true`,
  tests: JVM_TESTS,
  select(call, files) {
    const classes = files.map((file) => posix.parse(file).name).join(",");
    return withWords(`${call} -Dsurefire.failIfNoSpecifiedTests=false`, [`-Dtest=${classes}`]);
  },
  // It goes by times, and keeps the classes of deleted sources.
  staleAfter(path) {
    const module = /^(.*)\/src\/(?:main|test)\//.exec(path)?.[1];
    const built = ["classes", "test-classes", "maven-status"].map((name) => `${module}/target/${name}`);
    return firstIn(module, ["pom.xml"]) ? built : [];
  },
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines
      .filter((line) => TOTALS.test(line))
      .map((line) => line.replace(/(\w+): (\d+)/g, "$2 $1"));
    const [failed, skipped] = [countOf(totals, "Failures|Errors"), countOf(totals, "Skipped")];
    return reportOf([], { passed: countOf(totals, "run") - failed - skipped, failed, skipped });
  },
  reportFiles: ["**/{surefire,failsafe}-reports/TEST-*.xml"],
  stoppedEarly: (output) =>
    /^\[INFO\] .{0,200} SKIPPED$|Failed to execute goal (?!\S*(surefire|failsafe))/m.test(output)
      ? "the build stopped before its end"
      : null,
  readReport: readModuleReport,
  noise:
    /^\s*at org\.(junit|apache)\.|^\[INFO\]|^\[ERROR\] *($|.*(Help 1|-[eX] switch|For more information))/,
};
