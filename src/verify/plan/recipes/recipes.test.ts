import { describe, expect, it } from "vitest";
import { pathMatcher } from "../../../platform/globs.js";
import { detectIn } from "../detect/detect.js";

type Files = Record<string, string>;

function detect(files: Files, programs = ["python3", "cargo", "go", "mypy", "flake8", "ruff", "bats"]) {
  const paths = Object.keys(files);
  return detectIn({
    root: "/",
    files: paths,
    has: (path) => path in files,
    read: async (path) => files[path] ?? null,
    onDisk: (path) => paths.some((file) => `${file}/`.startsWith(`${path.replace(/^\//, "")}/`)),
    onPath: (program) => programs.includes(program),
  });
}

const runs = async (files: Files) => (await detect(files)).map(({ run }) => run);
const PYTHON = { "setup.py": "", "shop/a.py": "", "tests/test_a.py": "def test_a(): pass" };
const RUST = { "Cargo.toml": "", "src/lib.rs": "" };
const GO = { "go.mod": "", "a.go": "", "a_test.go": "" };
const CI = ".github/workflows/ci.yml";
const workflow = (job: string, on = "push") => `on: ${on}\njobs:\n  test:\n${job.replace(/^/gm, "    ")}`;
const steps = (...lines: string[]) =>
  workflow(`steps:\n${lines.map((run) => `- run: ${JSON.stringify(run)}`).join("\n")}`);
const PLAIN = "python3 -m pytest";
const WANTED = "python3 -m pytest -W error tests";

describe.each<[string, string]>([
  [CI, steps("pip install -e .", "uv run --group dev pytest -W error --cov shop tests | tee log")],
  [
    ".gitlab-ci.yml",
    ".base:\n  variables: {W: error}\nunit:\n  extends: .base\n  script:\n  - pytest -W $W tests\n",
  ],
  [
    "tox.ini",
    "[x]\nargs = -W error\n[testenv]\ncommands =\n  # why\n  {envpython} -b -m coverage run -m pytest {[x]args} \\\n   --basetemp={envtmpdir} {posargs:tests}\n",
  ],
  [
    "tox.toml",
    '[env_run_base]\ncommands = [["pytest", "-W", "error", {replace = "posargs", default = ["tests"]}]]\n',
  ],
  [
    "noxfile.py",
    '@nox.session\ndef tests(s):\n    s.install(".")\n    s.run(\n  "pytest", "-W", \'error\',  # it\'s strict\n "tests", *s.posargs, env={"A": "b"})\n',
  ],
  [
    "pyproject.toml",
    '[tool.hatch.envs.default.scripts]\nunit2 = "pytest -W error {args:tests}"\ntest = ["unit2"]\n',
  ],
  ["pyproject.toml", '[tool.poe.tasks]\n_t.cmd = "pytest -W error tests"\ntest = ["_t"]\n'],
  ["pyproject.toml", '[tool.pdm.scripts]\ntest = {cmd = ["pytest", "-W", "error", "tests"]}\n'],
  [
    "Justfile",
    "level := 'error'\n\n[group('a')]\ntest *args where='tests': sync\n    @pytest -W {{ level }} {{args}} {{where}}\n\nsync:\n    uv sync\n",
  ],
  ["mise.toml", '[tasks]\n"t:py" = "pytest -W error tests"\n[tasks.test]\ndepends = ["t:*"]\n'],
  [
    "Taskfile.yml",
    "vars: {W: error}\ntasks:\n  test:\n    cmds: [{task: py}]\n  py: pytest -W {{.W}} tests {{.CLI_ARGS}}\n",
  ],
  [
    "Makefile",
    "PY ?= python\nW = -W\nW += error\n.PHONY: test\ntest: install ## Tests\n\t@$(PY) -m pytest $(W) $(MORE) \\\n\t  tests\n\ninstall:\n\tpip install .\n",
  ],
  [
    "scripts/test",
    '#!/bin/sh\nexport PREFIX=""\nif [ -d venv ]; then PREFIX=venv/bin/; fi\n${PREFIX}pytest -W error tests "$@"\n',
  ],
  ["AGENTS.md", "Never run `pytest -W ignore`.\n\n```sh\n$ pytest -W error tests # all\n```\n"],
])("%s", (path, text) => {
  it.each([
    ["as it is", text],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
  ])("gives the test command %s", async (_, saved) => {
    expect(await detect({ ...PYTHON, [path]: saved })).toMatchObject([
      { run: WANTED, origin: { source: path, fallbacks: [{ run: PLAIN }] } },
    ]);
  });

  it("is harmless when it is cut off anywhere", async () => {
    for (let end = 0; end < text.length; end += 7)
      expect((await runs({ ...PYTHON, [path]: text.slice(0, end) }))[0]).toContain(PLAIN);
  });
});

it.each([
  "pytest --snapshot-update --junitxml=out.xml -f",
  "pytest -k smoke -m fast -x",
  "pytest tests/test_a.py",
  "pytest $(cat list) ${{ secrets.FLAGS }}",
  "pytest '; rm -rf x' ../other /etc",
  "DATABASE_URL=postgres://localhost/shop UPDATE=1 pytest",
  "pip install pytest && twine upload dist/* && ./deploy.sh",
  "black . && ruff format . && pre-commit run -a && tox",
])("takes nothing that writes, narrows or installs from %j", async (line) => {
  expect(await runs({ ...PYTHON, [CI]: steps(line) })).toEqual([PLAIN]);
});

it("runs a linter without its fixes, after the tests, and only if it is installed", async () => {
  const files = { ...PYTHON, [CI]: steps("ruff check --fix shop", "pyright", "pytest") };
  expect(await detect(files)).toMatchObject([
    { run: PLAIN, origin: { isExtra: false } },
    { run: "ruff check --no-fix --output-format=concise shop", kind: "lint", origin: { isExtra: true } },
  ]);
});

it.each([
  ["a release", workflow("steps: [{run: pytest -W error}]", "{push: {tags: ['v*']}}")],
  ["a job with services", workflow("services: {db: {image: x}}\nsteps: [{run: pytest -W error}]")],
  ["another system", workflow("runs-on: windows-latest\nsteps: [{run: pytest -W error}]")],
  ["a step that may fail", workflow("steps: [{run: pytest -W error, continue-on-error: true}]")],
  ["a step that is off", workflow("steps: [{run: pytest -W error, if: false}]")],
])("passes over %s", async (_, text) => {
  expect(await runs({ ...PYTHON, [CI]: text })).toEqual([PLAIN]);
});

it("checks each feature set of a matrix once", async () => {
  const job = `strategy:
  matrix:
    rust: [stable, nightly, "1.60"]
    flags: [--no-default-features, ""]
steps:
- run: cargo test \${{ matrix.flags }}
- run: cargo check \${{ matrix.flags }}
- run: cargo check --features serde
- run: cargo test --features unstable
  if: matrix.rust == 'nightly'
- run: cargo publish`;
  expect(await runs({ ...RUST, [CI]: workflow(job) })).toEqual([
    "cargo test --no-fail-fast",
    "cargo check --features serde",
    "cargo test --no-fail-fast --no-default-features",
  ]);
});

it("follows CI through one task runner into another", async () => {
  const files = {
    ...PYTHON,
    [CI]: steps("make ci"),
    Makefile: "ci: ci\n\ttox -e py312\n",
    "tox.ini": "[testenv]\nsetenv =\n  TZ = UTC\nchangedir = tests\ncommands = pytest\n",
  };
  expect(await detect(files)).toMatchObject([{ run: `TZ=UTC ${PLAIN} tests`, origin: { source: CI } }]);
});

it("gives a call to the project in whose folder it runs", async () => {
  const files = {
    "api/go.mod": "",
    "api/a_test.go": "",
    ...GO,
    [CI]: steps("cd api && go test -tags db -coverprofile=c ./x"),
  };
  expect((await detect(files)).map(({ name }) => name)).toEqual([
    "go test ./...",
    "go test ./... -tags db (api)",
  ]);
});

it("leaves out the checks of another language", async () => {
  const checks = await detect({ ...PYTHON, "package.json": '{"scripts": {"test": "grunt"}}' });
  const affected = (path: string) =>
    checks.filter(({ paths }) => pathMatcher(paths ?? [])(path)).map(({ run }) => run);
  expect([affected("shop/a.py"), affected("a.ts"), affected("a.html")]).toEqual([
    [PLAIN],
    ["npm test"],
    [PLAIN, "npm test"],
  ]);
});

it.each<[Files, string[]]>([
  [{ Makefile: "test: t\n\t./t\n\trm -f out\nt: t.c\n\t$(CC) -o $@ $<\n" }, ["make test"]],
  [{ Makefile: "test: install\n\t./t\ninstall:\n\tcp t /usr/bin\n" }, []],
  [{ Makefile: "test:\n\t./deploy.sh\n", "deploy.sh": "rsync -a . host:" }, []],
  [{ justfile: "test:\n  bats --tap test\n", "test/a.bats": "" }, ["bats test"]],
  [{ [CI]: steps("tox") }, []],
])("runs what no runner knows only if all of it checks: %j", async (files, wanted) => {
  expect(await runs(files)).toEqual(wanted);
});

it.each([
  [{ pretest: "npm run lint", test: "tape", posttest: "npx aud" }, "npm test --ignore-scripts"],
  [
    { pretest: "node make.js", test: "tape", posttest: "codecov" },
    "npm run pretest && npm test --ignore-scripts",
  ],
  [{ test: "tape", posttest: "npm run format", format: "prettier --write ." }, "npm test --ignore-scripts"],
  [{ build: "tsc", postbuild: "biome check --write ." }, "npm run build --ignore-scripts"],
  [{ pretest: "tsc", test: "tape", posttest: "eslint ." }, "npm test"],
])("leaves out the hooks of %j that would hide the tests or do more than check", async (scripts, run) => {
  expect(await runs({ "package.json": JSON.stringify({ scripts }) })).toEqual([run]);
});
