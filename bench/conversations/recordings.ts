// Real test runners behind real wrappers, each run once with the tests passing and once with one failing.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../../test/support/places.js";
import { tempFolder, writeFiles } from "../../test/support/project.js";

export interface Recording {
  runner: string;
  source: string;
  command: string;
  passes: boolean;
  code: number;
  /** Both streams, in the order in which they were written. */
  output: string;
}

interface Project {
  source: string;
  /** The source, whose function adds or subtracts. */
  code(operator: string): string;
  files: Record<string, string>;
}

const CASES = Array.from({ length: 12 }, (_, n) => n);
const each = (test: (n: number) => string): string => CASES.map(test).join("\n");
/** Only this case tells adding from subtracting. */
const second = (n: number): number => Number(n === 7);

const goTests = (name: string): string =>
  `package ${name}\nimport "testing"\n${each((n) => `func TestAdd${n}(t *testing.T) { if Add(${n}, ${second(n)}) != ${n + second(n)} { t.Fatal("wrong sum") } }`)}\n`;
const goCode = (name: string, operator: string): string =>
  `package ${name}\nfunc Add(a, b int) int { return a ${operator} b }\n`;
const GO: Project = {
  source: "cart/sum.go",
  code: (operator) => goCode("cart", operator),
  files: {
    "go.mod": "module example.com/shop\ngo 1.19\n",
    "cart/sum_test.go": goTests("cart"),
    "cmd/main.go": "package main\nfunc main() {}\n",
    ...Object.fromEntries(
      ["api", "store"].flatMap((name) => [
        [`${name}/sum.go`, goCode(name, "+")],
        [`${name}/sum_test.go`, goTests(name)],
      ]),
    ),
  },
};
const PYTHON: Project = {
  source: "shop.py",
  code: (operator) => `def add(a, b):\n    return a ${operator} b\n`,
  files: {
    "test_shop.py": `import unittest\nfrom shop import add\nclass Sums(unittest.TestCase):\n${each((n) => `    def test_${n}(self): self.assertEqual(add(${n}, ${second(n)}), ${n + second(n)})`)}\n`,
  },
};
const node = (prelude: string): Project => ({
  source: "sum.js",
  code: (operator) => `exports.add = (a, b) => a ${operator} b;\n`,
  files: {
    "test/sum.test.js": `${prelude}\nconst assert = require("assert"), { add } = require("../sum.js");\n${each((n) => `it("adds ${n}", () => assert.equal(add(${n}, ${second(n)}), ${n + second(n)}));`)}\n`,
  },
});
const RUST: Project = {
  source: "src/lib.rs",
  code: (operator) => `pub fn add(a: i32, b: i32) -> i32 { a ${operator} b }\n`,
  files: {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "tests/sum.rs": each(
      (n) => `#[test] fn adds_${n}() { assert_eq!(shop::add(${n}, ${second(n)}), ${n + second(n)}); }`,
    ),
  },
};

/** Each runner, with the wrappers that it is run behind. */
const MISE = ["mise run test", "mise run fmt && mise run lint && mise run test:ci", "mise run ci"];
const RUNNERS: [string, Project, string[]][] = [
  [
    "go test ./...",
    GO,
    [...MISE, "mise run test && mise run lint", "make ci", "just gate", "task qa", "./ci.sh"],
  ],
  ["go test -v ./...", GO, [...MISE, "./ci.sh"]],
  ["gotestsum --format pkgname", GO, MISE],
  ["pytest", PYTHON, ["mise run ci", "just gate", "./ci.sh"]],
  ["python3 -m unittest", PYTHON, ["make ci", "task qa"]],
  ["node --test", node('const { it } = require("node:test");'), ["npm run gate", "mise run test"]],
  ["jest", node(""), ["npm run gate"]],
  ["mocha", node(""), ["npm run gate", "just gate"]],
  ["vitest run --globals", node(""), ["mise run ci"]],
  ["cargo test --offline", RUST, ["just gate", "mise run ci"]],
];

function wrappers(run: string): Record<string, string> {
  const tasks = { fmt: "true", lint: "echo 0 issues.", test: run, '"test:ci"': run };
  return {
    "mise.toml": `${Object.entries(tasks)
      .map(([name, line]) => `[tasks.${name}]\nrun = "${line}"\n`)
      .join("")}[tasks.ci]\ndepends = ["lint", "test"]\n`,
    Makefile: `ci:\n\t${run}\n`,
    justfile: `gate:\n    ${run}\n`,
    "Taskfile.yml": `version: "3"\ntasks:\n  qa:\n    cmds: ["${run}"]\n`,
    "package.json": JSON.stringify({ name: "shop", scripts: { gate: run } }),
  };
}

function record(runner: string, project: Project, commands: string[]): Recording[] {
  const cwd = tempFolder();
  writeFiles(cwd, { ...project.files, ...wrappers(runner) });
  writeFileSync(join(cwd, "ci.sh"), `#!/bin/sh\nset -e\n${runner}\necho finished\n`, { mode: 0o755 });
  symlinkSync(join(TOOLS, "runners/node_modules"), join(cwd, "node_modules"));
  const state = tempFolder();
  const env = {
    ...process.env,
    ...Object.fromEntries(["DATA", "CACHE", "STATE", "CONFIG"].map((name) => [`MISE_${name}_DIR`, state])),
    MISE_TRUSTED_CONFIG_PATHS: cwd,
    MISE_OFFLINE: "1",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
    npm_config_update_notifier: "false",
    PATH: [join(TOOLS, "wrappers/bin"), join(cwd, "node_modules/.bin"), process.env.PATH].join(":"),
  };
  return [true, false].flatMap((passes) => {
    writeFiles(cwd, { [project.source]: project.code(passes ? "+" : "-") });
    return [runner, ...commands].map((command) => {
      const { status, stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], {
        cwd,
        env,
        encoding: "utf8",
      });
      if ((status === 0) !== passes) throw new Error(`${command} (${runner}) gave ${status}:\n${stdout}`);
      return { runner, source: project.source, command, passes, code: status ?? 1, output: stdout };
    });
  });
}

/** Delete the cached file to record again. */
export function recordings(): Recording[] {
  const cache = join(TOOLS, "wrappers/recordings.json");
  if (!existsSync(join(TOOLS, "wrappers/bin/gotestsum")))
    throw new Error("The task runners are missing. Run: bash bench/conversations/install.sh");
  if (!existsSync(cache)) writeFileSync(cache, JSON.stringify(RUNNERS.flatMap((row) => record(...row))));
  return JSON.parse(readFileSync(cache, "utf8"));
}

const filtered = new Map<string, string>();

/** What the real filter lets through. */
export function through(filter: string, output: string): string {
  const key = `${filter}\n${output}`;
  if (!filtered.has(key))
    filtered.set(key, spawnSync("sh", ["-c", filter], { input: output, encoding: "utf8" }).stdout);
  return filtered.get(key) ?? "";
}
