// A failure that is excused must not hide a new one behind it.
import { expect, it, vi } from "vitest";
import { SAMPLES } from "../runners/samples.js";
import { needs } from "../support/needs.js";
import { config, kinds, POM, packageJson, project, RUNNER_MODULES } from "./support.js";

const PYTHON = {
  "calc.py": "def add(a, b):\n    return a + b\n",
  "test_a.py":
    "import unittest\nclass A(unittest.TestCase):\n    def test_known(self):\n        assert False\n    def test_fine(self):\n        pass\n",
  "test_b.py":
    "import unittest\nfrom calc import add\nclass B(unittest.TestCase):\n    def test_add(self):\n        assert add(2, 3) == 5\n",
};
const BROKEN = { "calc.py": "def add(a, b):\n    return a * b\n" };
const listed = (run: string, known = "test_known") =>
  config([{ type: "command", run }], { knownFailures: [known] });

it.for([
  ["-x in addopts", "retry", { "pytest.ini": "[pytest]\naddopts = -x\n", ...listed("pytest") }],
  ["-x in the command", "retry", listed("pytest -xq")],
  ["two commands", "retry", listed("pytest test_a.py && pytest test_b.py")],
  ["unittest's -f", "retry", listed("python3 -m unittest -f")],
  [
    "a file that does not load",
    "retry",
    { "test_a.py": "import absent\n", ...listed("pytest", "test_a.py") },
  ],
  [
    "a recipe that cannot be taken apart",
    "escalate",
    { Makefile: "test:\n\tpytest test_a.py\n\tpytest test_b.py\n", ...listed("make test") },
  ],
] as const)("with %s the result is %s", async ([, action, files], context) => {
  needs(context, "pytest", "make");
  vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
  const { judge } = await project({ ...PYTHON, ...files });
  expect((await judge(BROKEN)).action).toBe(action);
});

it.for([
  ["mocha under make", "adds", { ".mocharc.json": '{"bail": true}' }],
  ["vitest under pnpm", "adds", { "package.json": packageJson({ test: "vitest run --bail=1" }) }],
  [
    "go",
    "TestAdds",
    { ...config([{ type: "command", run: "go test -failfast ./..." }], { knownFailures: ["TestAdds"] }) },
  ],
] as const)("%s goes on after a known failure", async ([name, known, files], context) => {
  const sample = SAMPLES[name];
  needs(context, ...sample.needs);
  const { judge } = await project(
    {
      ...sample.files,
      ...sample.source("a - b", "a / 2"),
      "credence.yaml": `knownFailures: [${known}]`,
      ...files,
    },
    { modules: sample.needs.includes(RUNNER_MODULES) },
  );
  expect(kinds(await judge(sample.source("a - b", "a / 4")))).toEqual(["test-failed", "known-failure"]);
});

it("Maven goes on to the modules after one with a known failure", async (context) => {
  needs(context, "mvn");
  const { files, source, test } = SAMPLES.Maven;
  const within = (folder: string, own: object) =>
    Object.fromEntries(Object.entries(own).map(([path, text]) => [`${folder}/${path}`, text]));
  const module = (name: string, add: string, half: string) =>
    within(name, {
      "pom.xml": POM.replace(/<artifactId>.*?</, `<artifactId>${name}<`),
      [test]: files[test],
      ...source(add, half),
    });
  const { judge } = await project({
    ".mvn/maven.config": files[".mvn/maven.config"],
    ".mvn/jvm.config": files[".mvn/jvm.config"],
    "pom.xml":
      "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>top</artifactId><version>1</version><packaging>pom</packaging><modules><module>a</module><module>b</module></modules></project>",
    "credence.yaml": 'knownFailures: ["a/*"]',
    ...module("a", "a - b", "a / 2"),
    ...module("b", "a + b", "a / 2"),
  });
  // Strict, so that Maven starts only once.
  const verdict = await judge(within("b", source("a + b", "a / 4")), { strict: true });
  expect(verdict.findings).toMatchObject([
    { kind: "test-failed", file: `b/${test}` },
    { kind: "known-failure" },
  ]);
});
