import { countOf, reportOf } from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { JVM, readModuleReport } from "./shared/jvm.js";

/** It prints totals only when a test fails. */
const TOTALS = /^\d+ tests? completed, \d+ failed/m;

export const gradle: Runner = {
  name: "gradle",
  command: /^(sh \S*)?gradlew? (.* )?(\S*:)?(test|check|build)( |$)/,
  sources: JVM,
  manifest: /^(build|settings)\.gradle(\.kts)?$/,
  detect: async ({ files }) => ({
    test: `${files.includes("gradlew") ? "sh gradlew" : "gradle"} --console=plain --continue test`,
  }),
  prepare: ({ line }) => ({ line: line.replace(/\bgradlew?(?= )/, "$& --no-build-cache cleanTest") }),
  keepGoing: (call) =>
    (call.includes("--continue") ? call : `${call} --continue`).replace(" --fail-fast", ""),
  stoppedEarly: (output) => /^Execution failed for task '\S*compile\S*'/m.exec(output)?.[0] ?? null,
  signature: TOTALS,
  readOutput(lines) {
    const totals = lines.filter((line) => TOTALS.test(line));
    const [failed, skipped] = [countOf(totals, "failed"), countOf(totals, "skipped")];
    return reportOf([], { passed: countOf(totals, "tests?") - failed - skipped, failed, skipped });
  },
  reportFiles: ["**/build/test-results/**/TEST-*.xml"],
  readReport: readModuleReport,
  noise: /^\s*at .*\borg\.(junit|gradle)\./,
};
