// A reporter for Mocha. It prints the failures and totals, and writes the same lines as test-reporter.mjs.
const { appendFileSync } = require("node:fs");
const { join } = require("node:path");

module.exports = function Reporter(runner) {
  const path = join(process.env.CREDENCE_REPORTS, `mocha-${process.pid}`);
  const write = (line) => appendFileSync(path, `${JSON.stringify(line)}\n`);
  for (const [event, status] of Object.entries({ pass: "passed", fail: "failed", pending: "skipped" })) {
    runner.on(event, (test, error) => {
      const name = test.titlePath().join(" > ");
      const message = error ? String(error.stack ?? error.message ?? error) : "";
      if (error) console.log(`${name}\n${message}\n`);
      write({ name, file: test.file ?? test.parent?.file ?? null, status, message });
    });
  }
  runner.once("end", () => {
    const { passes, failures, duration } = runner.stats;
    console.log(`  ${passes} passing (${duration}ms)\n  ${failures} failing`);
    write({ end: true });
  });
};
