// Seeded damage to what is read of a project: its recipes, its manifests, its imports and its runners' output.
import { readdirSync } from "node:fs";
import { linesOf } from "../src/evidence/reports/report.js";
import { importsOf } from "../src/languages/imports.js";
import type { Sample } from "../src/languages/samples/sample.js";
import { decodeText } from "../src/platform/encoding.js";
import { RUNNERS } from "../src/runners/index.js";
import { detectIn } from "../src/verify/plan/detect/detect.js";
import { fuzz, type Target } from "./fuzz.js";

const PYTHON = { "setup.py": "", "tests/test_a.py": "def test_a(): pass" };

/** Each with the other files that make it count. */
const PROJECT_FILES: [path: string, text: string, others?: Record<string, string>][] = [
  [
    ".github/workflows/ci.yml",
    "on: push\njobs:\n  t:\n    strategy: {matrix: {a: [1]}}\n    steps:\n    - run: pytest ${{ matrix.a }} && b\n",
  ],
  [".gitlab-ci.yml", ".b: {variables: {W: e}}\nunit:\n  extends: .b\n  script:\n  - pytest $W\n"],
  ["tox.ini", "[x]\na = -W\n[testenv]\ncommands =\n  py3: pytest {[x]a} \\\n   {posargs:tests}\n"],
  ["noxfile.py", '@nox.session\ndef tests(s):\n    s.run("pytest", *s.posargs, env={"A": "b"})\n'],
  ["pyproject.toml", '[tool.hatch.envs.default.scripts]\nu = "pytest {args:t}"\ntest = ["u"]\n'],
  ["Justfile", "l := 'e'\n[group('a')]\ntest *args w='t': sync\n    @pytest {{ l }} {{args}}\n"],
  ["mise.toml", '[tasks]\n"t:py" = "pytest"\n[tasks.test]\ndepends = ["t:*"]\n'],
  ["Taskfile.yml", "vars: {W: e}\ntasks:\n  test:\n    cmds: [{task: py}]\n  py: pytest {{.W}}\n"],
  ["Makefile", "W = -W\nW += $(PY)\n.PHONY: test\ntest: a ## T\n\t@pytest $(W) \\\n\t  tests\n"],
  ["scripts/test", '#!/bin/sh\nexport P=""\nif [ -d v ]; then P=v/; fi\n${P}pytest "$@" | (tee a)\n'],
  ["AGENTS.md", "Never run `pytest -W`.\n```sh\n$ pytest tests # all\n```\n"],
  [
    "CMakeLists.txt",
    'project("a")\noption(A_TESTS "t" OFF)\nif(NOT A_TESTS)\n  enable_testing()\nendif()\n',
    {},
  ],
  [
    "Rakefile",
    'Rake::TestTask.new do |t|\n  t.libs << "test"\n  t.pattern = "test/*_test.rb"\nend\n',
    { "test/a_test.rb": "" },
  ],
  [
    "composer.json",
    '{"require-dev": {"phpunit/phpunit": "9"}, "scripts": {"test": ["phpunit -c a"]}}',
    { "phpunit.xml": "" },
  ],
  ["a.csproj", '<Project><PackageReference Include="Microsoft.NET.Test.Sdk" /></Project>\n', {}],
];

const OUTPUTS: Record<string, string> = {
  rspec:
    "Failures:\n  1) a b\n     # ./spec/a_spec.rb:3\n2 examples, 1 failure\nrspec ./spec/a_spec.rb:2 # a b\n",
  minitest:
    "A#test_b = 0.00 s = F\n  1) Failure:\nA#test_b [test/a_test.rb:3]:\nExpected: 1\n2 runs, 2 assertions, 1 failures, 0 errors, 0 skips\n",
  phpunit:
    "F. 2 / 2 (100%)\nThere was 1 failure:\n1) A::b\nc\n/tests/A.php:3\nTests: 2, Assertions: 2, Failures: 1.\n",
  dotnet:
    "  Failed A.b [1 ms]\n  Error Message:\n   c\nFailed!  - Failed:     1, Passed:     1, Skipped: 0\n",
  ctest:
    "    Start 1: a\n1: Test command: /a\n1/1 Test #1: a ....***Failed  0.1 sec\n0% tests passed, 1 tests failed out of 1\n",
  googletest:
    "[==========] Running 1 test from 1 suite.\n[ RUN      ] A.b\na.cc:3: Failure\n[  FAILED  ] A.b (0 ms)\n",
  make: "FAIL: a\n=======\nb\nPASS: c.sh\n# TOTAL: 2\n# FAIL:  1\n",
};
const REPORTS: Record<string, string> = {
  rspec:
    '{"examples":[{"id":"./a[1:1]","full_description":"a","status":"failed","exception":{"message":"b","backtrace":["a.rb:1"]}}],"messages":["While loading ./a. b"]}',
  phpunit:
    '<testsuites><testsuite name="A"><testcase name="b" class="A" file="a.php"><failure>A::b\nc</failure></testcase></testsuite></testsuites>',
  dotnet:
    '<TestRun><UnitTestResult testId="1" testName="A.b" outcome="Failed"><Message>c</Message></UnitTestResult><UnitTest id="1"><TestMethod codeBase="/a/bin/b" className="A"/></UnitTest></TestRun>',
};

function detect(files: Record<string, string>) {
  return detectIn({
    root: "/",
    files: Object.keys(files),
    has: (path) => path in files,
    read: async (path) => files[path] ?? null,
    onDisk: () => false,
    onPath: () => true,
  });
}

export async function languageSamples(): Promise<Sample[]> {
  const folder = new URL("../src/languages/samples/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith(".sample.ts"));
  return Promise.all(names.map(async (name) => (await import(`${folder}${name}`)).sample));
}

export default async function soak(): Promise<string> {
  const targets: Record<string, Target> = {};
  const add = (name: string, sample: string | undefined, parse: (text: string) => unknown) => {
    if (sample) targets[name] = [sample, (bytes) => parse(decodeText(bytes))];
  };
  for (const [path, sample, others = PYTHON] of PROJECT_FILES)
    add(path, sample, (text) => detect({ ...others, [path]: text }));
  for (const { name, readOutput, readReport, signature } of RUNNERS) {
    add(`${name} output`, OUTPUTS[name], (text) => [signature.test(text), readOutput(linesOf(text))]);
    add(`${name} report`, REPORTS[name], (text) => readReport?.(text, "report"));
  }
  for (const { test } of await languageSamples())
    add(`imports of ${test[0]}`, test[1].slice(0, 200), (text) => importsOf(test[0], text));
  return fuzz(targets);
}
