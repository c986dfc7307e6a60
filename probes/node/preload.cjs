// Loaded through NODE_OPTIONS into each Node process of a check. When the process is a test runner, this
// adds a machine-readable report to its arguments, however many scripts lie between. It then takes itself
// out of the environment, so that a runner which the tests themselves start is left alone.
const { join } = require("node:path");

const { env, argv } = process;
const folder = env.CREDENCE_REPORTS;
const has = (pattern) => argv.slice(2).some((word) => pattern.test(word));
const file = (kind) => join(folder, `${process.pid}.${kind}`);

const EXTRA_ARGUMENTS = {
  jest: () => (has(/^--(outputFile|json)/) ? [] : ["--json", `--outputFile=${file("jest.json")}`]),
  vitest: () =>
    has(/^--outputFile/)
      ? []
      : [
          ...(has(/^--reporter/) ? [] : ["--reporter=default"]),
          "--reporter=json",
          `--outputFile.json=${file("jest.json")}`,
        ],
  mocha: () => (has(/^(-R|--reporter)/) ? [] : ["--reporter", join(__dirname, "mocha-reporter.cjs")]),
};

const runner = /(?:^|\/)_?(jest|vitest|mocha)(?:\.[cm]?js)?$/.exec(argv[1] ?? "")?.[1];
if (folder && (runner || env.NODE_TEST_CONTEXT)) {
  env.NODE_OPTIONS = env.NODE_OPTIONS?.replace(env.CREDENCE_NODE_OPTIONS, "") ?? "";
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  if (runner) argv.splice(end, 0, ...EXTRA_ARGUMENTS[runner]());
}
