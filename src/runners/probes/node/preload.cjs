// Loaded through NODE_OPTIONS into each Node process of a check. When the process is a test runner, this
// adds a machine-readable report to its arguments, however many scripts lie between. It then takes itself
// out of the environment, so that a runner which the tests themselves start is left alone.
const { join } = require("node:path");

const { env, argv } = process;
const folder = env.CREDENCE_REPORTS;
const has = (pattern) => argv.slice(2).some((word) => pattern.test(word));
const file = (runner) => join(folder, `${runner}-${process.pid}.json`);

const EXTRA_ARGUMENTS = {
  jest: () => (has(/^--(outputFile|json)/) ? [] : ["--json", `--outputFile=${file("jest")}`]),
  vitest: () =>
    has(/^--outputFile/)
      ? []
      : [
          ...(has(/^--reporter/) ? [] : ["--reporter=default"]),
          "--reporter=json",
          `--outputFile.json=${file("vitest")}`,
        ],
  borp: () => [
    ...(has(/^(-r|--reporter)/) ? [] : ["--reporter=spec"]),
    `--reporter=${join(__dirname, "test-reporter.mjs")}`,
  ],
  mocha() {
    const at = argv.findIndex((word) => word === "-R" || word === "--reporter");
    // A reporter that only prints gives way to ours.
    if (at > 0 && /^(spec|dot|list|min|progress|nyan)$/.test(argv[at + 1])) argv.splice(at, 2);
    return has(/^(-R|--reporter)(=|$)/) ? [] : ["--reporter", join(__dirname, "mocha-reporter.cjs")];
  },
};

const runner = /(?:^|\/)_?(jest|vitest|mocha|borp)(?:\.[cm]?js)?$/.exec(argv[1] ?? "")?.[1];
if (folder && (runner || env.NODE_TEST_CONTEXT)) {
  env.NODE_OPTIONS = env.NODE_OPTIONS?.replace(env.CREDENCE_NODE_OPTIONS, "") ?? "";
  const added = runner ? EXTRA_ARGUMENTS[runner]() : [];
  // A settings file may stop the run at its first failure, which would hide those after it.
  if (runner && runner !== "borp" && !has(/^(-b|--(no-)?bail)(=|$)/))
    added.push(runner === "mocha" ? "--no-bail" : "--bail=0");
  argv.splice(argv.includes("--") ? argv.indexOf("--") : argv.length, 0, ...added);
}
