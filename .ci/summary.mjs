// Prints CI's closing line. A skipped test, a failed lint or type check, and a crashed run all count as failures.
import { readFileSync } from "node:fs";

const [report, otherFailures, testStatus] = process.argv.slice(2);
const { numPassedTests = 0, numTotalTests = 0 } = JSON.parse(readFileSync(report, "utf8") || "{}");
const crashed = testStatus !== "0" || numPassedTests === 0 ? 1 : 0;
const failed = Math.max(numTotalTests - numPassedTests, crashed) + Number(otherFailures);
console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
