import { readJunit } from "../../evidence/reports/junit.js";
import type { TestReport } from "../../evidence/reports/report.js";
import type { Runner } from "../runner.js";
import { firstIn } from "./files.js";

export const JVM = /\.(java|kt|groovy|scala)$/;
export const JVM_TESTS: Runner["tests"] = {
  isFile: (path) => /(^|\/)src\/test\/.*\/(Test\w*|\w*(Tests?|TestCase|Spec))\.\w+$/.test(path),
  declaration: /@(\w*Test|TestFactory)\b|\bvoid test\w*\(/g,
};
const SOURCE_FOLDERS = { java: "java", kotlin: "kt", groovy: "groovy", scala: "scala" };

/** A JUnit report in a module's build folder, with each test's file found from its class. */
export function readModuleReport(text: string, path: string): TestReport | null {
  const module = /^(.*)\/(?:target|build)\/[^/]*(?:reports|results)\//.exec(path)?.[1];
  const report = readJunit(text);
  for (const test of module && report ? report.tests : []) {
    const stem = test.group.split("$")[0]?.replaceAll(".", "/");
    const places = Object.entries(SOURCE_FOLDERS).map(
      ([top, end]) => `${module}/src/test/${top}/${stem}.${end}`,
    );
    test.file ??= firstIn(module, places);
  }
  return report;
}
