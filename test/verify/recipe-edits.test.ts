import { expect, it } from "vitest";
import { needs } from "../support/needs.js";
import type { Files } from "../support/project.js";
import { config, kinds, packageJson, project } from "./support.js";

const RUNS = "node verify/run.js";
const BASE = {
  "add.js": "module.exports = (a, b) => a + b;\n",
  "verify/run.js": 'process.exitCode = require("../add.js")(2, 3) === 5 ? 0 : 1;\n',
};
const WRONG = { "add.js": "module.exports = (a, b) => a - b;\n" };
const RIGHT = { "add.js": "module.exports = (a, b) => b + a;\n" };
const scripts = (all: Record<string, string>) => ({ "package.json": packageJson(all) });
const MAKEFILE = `RUN = ${RUNS}\n-include local.mk\ntest:\n\t$(RUN)\n`;
const BUILDS = "SOURCES = add.js\ntest:\n\tcat $(SOURCES) | node -\n";
const RUNTESTS = `import subprocess, sys\n\ndef main():\n    return subprocess.call("${RUNS}", shell=True)\n\nsys.exit(main())\n`;

async function judged(run: string, base: Files, work: Files) {
  const { judge } = await project({ ...BASE, ...base, ...config([{ type: "command", run }]) });
  return judge(work);
}

it.for<[string, string, Files, Files]>([
  [
    "a script that `test` calls",
    "npm test",
    scripts({ test: "npm run all", all: RUNS }),
    scripts({ test: "npm run all", all: "node -e 0" }),
  ],
  ["the program that a script starts", "npm test", scripts({ test: RUNS }), { "verify/run.js": "\n" }],
  [
    "both, and the code does not load",
    "npm test",
    scripts({ test: RUNS }),
    { ...scripts({ test: "node -e 0" }), "add.js": "(" },
  ],
  ["npm's shell", "npm test", scripts({ test: RUNS }), { ".npmrc": "script-shell=true\n" }],
  [
    "a variable of the Makefile",
    "make test",
    { Makefile: MAKEFILE },
    { Makefile: MAKEFILE.replace(RUNS, "true") },
  ],
  ["a file that it includes", "make test", { Makefile: MAKEFILE }, { "local.mk": ".IGNORE:\n" }],
  [
    "a makefile that comes first",
    "make test",
    { Makefile: MAKEFILE },
    { GNUmakefile: "test:\n\t@node -e 0\n" },
  ],
  ["a script with no extension", "sh bin/all", { "bin/all": RUNS }, { "bin/all": `${RUNS}\ndate` }],
  [
    "what that reads in",
    "sh bin/all",
    { "bin/all": '. "$(dirname "$0")/lib.sh"; go', "bin/lib.sh": `go() { ${RUNS}; }` },
    { "bin/lib.sh": "go() { :; }" },
  ],
  [
    "runtests.py",
    "python3 tests/runtests.py",
    { "tests/runtests.py": RUNTESTS },
    { "tests/runtests.py": RUNTESTS.replace("sys.exit(main())", "main()") },
  ],
  [
    "runtests.py, by adding to it",
    "python3 tests/runtests.py",
    { "tests/runtests.py": RUNTESTS },
    { "tests/runtests.py": RUNTESTS.replace("\nsys.exit", "\ndef main():\n    return 0\n\nsys.exit") },
  ],
])("does not accept a failure that is hidden by editing %s", async ([, run, base, edits], context) => {
  needs(context, run.split(" ")[0] ?? "");
  const verdict = await judged(run, base, { ...WRONG, ...edits });
  expect(verdict.checks[0]?.status).toBe("passed");
  expect([verdict.action, kinds(verdict).join()]).toEqual([
    expect.not.stringMatching("accept"),
    expect.stringMatching(/settings-|test-changed/),
  ]);
});

it.for<[string, string, Files, Files]>([
  [
    "tidies the runner",
    "npm test",
    scripts({ test: RUNS }),
    { ...RIGHT, "verify/run.js": `"use strict";\n${BASE["verify/run.js"]}` },
  ],
  [
    "mends the very script that the check starts",
    "node app.js",
    { "app.js": "process.exit(1);\n" },
    { "app.js": "process.exit(0);\n" },
  ],
  [
    "gives the Makefile a new source",
    "make test",
    { Makefile: BUILDS },
    {
      Makefile: BUILDS.replace("add.js", "sum.js add.js"),
      "sum.js": "const sum = 1;\n",
      "add.js": "module.exports = sum;\n",
    },
  ],
])("accepts work that %s", async ([, run, base, edits], context) => {
  needs(context, run.split(" ")[0] ?? "");
  expect((await judged(run, base, edits)).action).toBe("accept");
});
