import { expect, it } from "vitest";
import { pathMatcher } from "../../../platform/globs.js";
import { detectIn } from "./detect.js";

function detect(
  files: Record<string, string | object>,
  { disk = [] as string[], programs = ["python3", "pnpm", "yarn", "bun"] } = {},
) {
  return detectIn({
    files: Object.keys(files),
    has: (path) => path in files,
    read: async (path) =>
      typeof files[path] === "object" ? JSON.stringify(files[path]) : (files[path] ?? null),
    root: "/",
    onDisk: (path) => disk.includes(path.replace(/^\//, "")),
    onPath: (program) => programs.includes(program),
  });
}

const scripts = (given: object, more: object = {}) => ({ scripts: given, ...more });
const UNITTEST = "import unittest\nclass A(unittest.TestCase): pass";

it.each<[string, Record<string, string | object>, string[], string[]?]>([
  [
    "npm scripts, cheapest first",
    { "package.json": scripts({ test: "jest", lint: "eslint .", build: "tsc", start: "x" }) },
    ["npm run build", "npm run lint", "npm test"],
  ],
  [
    "npm's placeholder",
    { "package.json": scripts({ test: 'echo "Error: no test specified" && exit 1' }) },
    [],
  ],
  [
    "scripts that rewrite or watch",
    { "package.json": scripts({ lint: "eslint --fix .", test: "jest --watch", "test:ci": "jest" }) },
    ["npm run test:ci"],
  ],
  [
    "bun, whose `bun test` is not the script",
    { "package.json": scripts({ test: "vitest" }), "bun.lock": "" },
    ["bun run test"],
  ],
  [
    "the declared manager",
    { "package.json": scripts({ test: "ava" }, { packageManager: "yarn@4.1.0" }) },
    ["yarn test"],
  ],
  [
    "tsc without a script",
    { "package.json": {}, "tsconfig.json": "{}" },
    ["tsc --noEmit"],
    ["node_modules/.bin/tsc"],
  ],
  [
    "a runner without a script",
    { "package.json": { devDependencies: { vitest: "*" } }, "a.test.ts": "" },
    ["vitest run"],
  ],
  ["a broken package.json", { "package.json": "{" }, []],
  [
    "pytest in the project's environment",
    { "test_a.py": "def test_a(): pass" },
    [".venv/bin/python -m pytest"],
    [".venv/pyvenv.cfg", ".venv/bin/python"],
  ],
  [
    "unittest in a folder that is no package",
    { "tests/test_a.py": UNITTEST },
    ["python3 -m unittest discover -v -s tests"],
  ],
  ["Django", { "manage.py": "", "shop/tests.py": UNITTEST }, ["python3 manage.py test -v 2"]],
  [
    "a cargo workspace",
    { "Cargo.toml": "[workspace]", "crates/a/Cargo.toml": "" },
    ["cargo test --workspace --no-fail-fast"],
  ],
  ["Maven's modules and wrapper", { "pom.xml": "", mvnw: "", "a/pom.xml": "" }, ["sh mvnw -B test"]],
  ["Gradle", { "build.gradle.kts": "" }, ["gradle --console=plain --continue test"]],
  ["make, when nothing else tests", { Makefile: "all check: a\n\tcc a.c\n" }, ["make check"]],
  ["go before make", { Makefile: "test:\n\tgo test\n", "go.mod": "", "a_test.go": "" }, ["go test ./..."]],
  ["a Go module without tests", { "go.mod": "" }, ["go vet ./..."]],
  ["a helper that is only named like a test", { "scripts/test_env.py": "print(1)" }, []],
  [
    "samples and fixtures",
    { "examples/a/go.mod": "", "test/fixtures/b/package.json": scripts({ test: "x" }) },
    [],
  ],
  [
    "projects side by side",
    { "web/package.json": scripts({ test: "jest" }), "api/go.mod": "", "api/a_test.go": "" },
    ["go test ./... (api)", "npm test (web)"],
  ],
])("detects %s", async (_, files, names, disk) => {
  expect((await detect(files, { disk })).map(({ name }) => name)).toEqual(names);
});

it("keeps projects that stand side by side apart", async () => {
  const checks = await detect({ "web/package.json": scripts({ test: "jest" }), "api/go.mod": "" });
  expect(checks.map(({ paths }) => paths)).toEqual([["!/web"], ["!/api"]]);
});

it("runs a project inside another, and stray Python tests, only for their own files", async () => {
  const checks = await detect({
    "Cargo.toml": "",
    "site/package.json": scripts({ test: "jest" }),
    "tools/test_a.py": "def test_a(): pass",
  });
  expect(checks.map(({ paths }) => paths)).toEqual([["*.py", "/tools"], undefined, ["/site"]]);
});

it("gives each workspace the paths that can affect it", async () => {
  const member = (name: string, dependencies = {}) => scripts({ test: "jest" }, { name, dependencies });
  const checks = await detect({
    "package.json": scripts({ test: "turbo run test" }),
    "pnpm-workspace.yaml": "packages: ['libs/*', '!libs/old']",
    "libs/c/package.json": member("c", { b: "workspace:*" }),
    "libs/b/package.json": member("b", { a: "workspace:*" }),
    "libs/a/package.json": member("a"),
    "libs/[d]/package.json": member("d"),
  });
  const affected = (path: string) =>
    checks.filter(({ paths }) => !paths || pathMatcher(paths)(path)).map(({ cwd }) => cwd);
  expect(affected("libs/a/x.js")).toEqual(["libs/a", "libs/b", "libs/c"]);
  expect(affected("libs/c/x.js")).toEqual(["libs/c"]);
  expect(affected("libs/[d]/x.js")).toEqual(["libs/[d]"]);
  expect(affected("tsconfig.base.json")).toHaveLength(4);
});
