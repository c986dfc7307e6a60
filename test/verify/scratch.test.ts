import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { parseConfig } from "../../src/platform/config/config.js";
import { findRepository } from "../../src/platform/git.js";
import { stateFolder } from "../../src/platform/paths.js";
import { runShell } from "../../src/platform/process.js";
import { createScratch, listStaleScratch, removeStaleScratch } from "../../src/platform/scratch.js";
import { readChange } from "../../src/verify/change/read-change.js";
import { withScratch } from "../../src/verify/oracles/command/trial.js";
import { needs } from "../support/needs.js";
import { TOOLS } from "../support/places.js";
import { commitAll, createRepo, git, tempFolder, writeFiles } from "../support/project.js";
import { CALC, calc, config, kinds, nodeTests, packageJson, project, statuses } from "./support.js";

async function inCopy(root: string, command: string) {
  const copy = await createScratch(await findRepository(root), "HEAD");
  const { stdout, stderr } = await runShell(command, {
    cwd: copy.root,
    env: { ...process.env, ...copy.env },
    timeoutMs: 60_000,
  });
  await copy.remove();
  expect(existsSync(copy.root)).toBe(false);
  return (stdout + stderr).trim();
}

it("resolves workspace links inside the copy, and other packages outside it", async () => {
  const root = createRepo({ "packages/a/index.js": "module.exports = 'base';" });
  writeFiles(root, {
    "packages/a/index.js": "module.exports = 'work';",
    "node_modules/dep/index.js": "module.exports = 'dep';",
  });
  mkdirSync(join(root, "node_modules/@x"));
  symlinkSync("../../packages/a", join(root, "node_modules/@x/a"));
  expect(await inCopy(root, `node -p "require('@x/a') + require('dep')"`)).toBe("basedep");
  expect(existsSync(join(root, "node_modules/dep/index.js"))).toBe(true);
  expect(git(root, "worktree", "list").split("\n")).toHaveLength(1);
});

it("resolves Python's editable installs inside the copy", async (context) => {
  needs(context, "python3");
  const root = createRepo({
    ".gitignore": ".venv",
    "src/by_path.py": "SIDE = 'base'",
    "lib/by_finder/__init__.py": "SIDE = 'base'",
  });
  execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
  const site = execFileSync(join(root, ".venv/bin/python"), [
    "-c",
    "import site; print(site.getsitepackages()[0], end='')",
  ]).toString();
  writeFiles(site, {
    "path.pth": `${root}/src\nimport __editable___finder\n`,
    "__editable___finder.py": `import sys, importlib.util
MAPPING = {"by_finder": "${root}/lib/by_finder"}
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + "/__init__.py") if name in MAPPING else None
sys.meta_path.append(Finder)
`,
  });
  writeFiles(root, { "src/by_path.py": "SIDE = 'work'", "lib/by_finder/__init__.py": "SIDE = 'work'" });
  expect(
    await inCopy(
      root,
      ".venv/bin/python -c 'import by_path, by_finder; print(by_path.SIDE, by_finder.SIDE)'",
    ),
  ).toBe("base base");
});

it("lists and removes only the copies of processes that have ended", async () => {
  const live = await createScratch(await findRepository(createRepo({ a: "" })), "HEAD");
  const ended = execFileSync("sh", ["-c", "printf $$"]).toString();
  const stale = stateFolder("scratch", `copy-${ended}-x`);
  expect(listStaleScratch()).toEqual([stale]);
  await removeStaleScratch();
  expect([existsSync(stale), existsSync(live.root)]).toEqual([false, true]);
});

it("runs chosen tests again and again, and tells a failure from code that does not load", async () => {
  const root = createRepo({
    ...CALC,
    "package.json": packageJson({ test: "node --test test/" }),
    "test/b.test.js": nodeTests({ other: "" }),
  });
  const repository = await findRepository(root);
  const session = {
    repository,
    change: await readChange(repository),
    config: parseConfig(""),
    commands: [
      { type: "command" as const, run: "npm test", name: "npm test", applies: true, detected: true },
    ],
    ...{
      strict: false,
      all: true,
      fresh: false,
      stamp: "",
      deadline: Infinity,
      signal: new AbortController().signal,
      progress() {},
    },
  };
  await withScratch(session, "work", async (scratch) => {
    const after = async (source: string) => {
      await scratch.write("calc.js", source);
      const { status, tests } = await scratch.runTests({ only: [{ file: "test/calc.test.js" }] });
      return [status, tests.length];
    };
    expect(await after(calc({ add: "a - b" })["calc.js"])).toEqual(["failed", 2]);
    expect(await after(calc()["calc.js"])).toEqual(["passed", 2]);
    expect(await after("exports.add = (")).toEqual(["broken", 1]);
    const quickly = async (source: string) => {
      await scratch.write("calc.js", source);
      return (await scratch.runTests({ only: [{ file: "test/calc.test.js" }], stopAtFirstFailure: true }))
        .status;
    };
    expect([
      await quickly(calc({ add: "a" })["calc.js"]),
      await quickly(calc()["calc.js"]),
      await quickly("("),
    ]).toEqual(["failed", "passed", "broken"]);
    await expect(scratch.write("../outside", "")).rejects.toThrow("outside the project");
  });
});

it("runs only the workspaces that a change can affect, and names the rest", async () => {
  const member = (name: string, dependencies = {}) => ({
    [`packages/${name}/package.json`]: packageJson({ test: "node --test" }, { name, dependencies }),
    ...Object.fromEntries(Object.entries(CALC).map(([path, text]) => [`packages/${name}/${path}`, text])),
  });
  const top = packageJson({ test: "npm test --workspaces" }, { workspaces: ["packages/*"] });
  const { judge } = await project({
    "package.json": top,
    ...member("core"),
    ...member("app", { core: "*" }),
    ...member("other"),
  });
  const verdict = await judge({ "packages/core/calc.js": calc({ add: "b + a" })["calc.js"] });
  expect(verdict.action).toBe("accept");
  expect(statuses(verdict)).toMatchObject({
    "npm test (packages/core)": "passed",
    "npm test (packages/app)": "passed",
    "npm test (packages/other)": "skipped",
  });
});

it.each([".local/state", "Application Support"])(
  "keeps the oddities of a state folder in %s out of a copy's path",
  async (folder) => {
    vi.stubEnv("CREDENCE_HOME", join(tempFolder(), folder));
    expect(await inCopy(createRepo({ a: "" }), "pwd")).not.toMatch(/\/\.| /);
  },
);

it("runs the base of a Poetry project in the project's own environment", async (context) => {
  const poetry = join(TOOLS, "poetry/bin/poetry");
  needs(context, poetry);
  vi.stubEnv("PATH", `${join(poetry, "..")}:${process.env.PATH}`);
  vi.stubEnv("POETRY_VIRTUALENVS_PATH", tempFolder());
  vi.stubEnv("POETRY_VIRTUALENVS_OPTIONS_NO_PIP", "true");
  const { root, judge } = await project({
    ...config([{ type: "command", run: "poetry run python -m unittest -v" }]),
    "pyproject.toml": "[tool.poetry]\npackage-mode = false\n",
    "poetry.lock": "",
    "calc.py": "import installed\nA = 1\n",
    "test_calc.py":
      "import unittest, calc\nclass T(unittest.TestCase):\n    def test_old(self):\n        assert False\n    def test_fine(self):\n        pass\n",
  });
  execFileSync(
    poetry,
    ["run", "python", "-c", "import site; open(site.getsitepackages()[0] + '/installed.py', 'w')"],
    { cwd: root, stdio: "pipe" },
  );
  const verdict = await judge({ "calc.py": "import installed\nA = 2\n" });
  expect([verdict.action, ...kinds(verdict)]).toEqual(["accept", "old-failure"]);
});

it("runs the base of a Plug'n'Play project, whose packages lie outside it", async (context) => {
  const yarn = join(TOOLS, "berry/node_modules/.bin/yarn");
  needs(context, yarn);
  const outside = tempFolder();
  const settings = {
    PATH: `${join(yarn, "..")}:${process.env.PATH}`,
    YARN_GLOBAL_FOLDER: join(outside, "global"),
    YARN_ENABLE_TELEMETRY: "0",
    YARN_ENABLE_NETWORK: "0",
    YARN_ENABLE_IMMUTABLE_INSTALLS: "0",
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const dependency = (name: string, more = {}) => ({
    [`${name}/package.json`]: JSON.stringify({ name, version: "1.0.0", ...more }),
    [`${name}/index.js`]: "",
  });
  writeFiles(outside, {
    ...dependency("plain"),
    ...dependency("peered", { peerDependencies: { plain: "*" } }),
  });
  const source = (add: string) => ({
    "calc.js": `require("plain");\nrequire("peered");\n${calc({ add, half: "a / 4" })["calc.js"]}`,
  });
  const { root, judge } = await project({
    ...CALC,
    ...source("a + b"),
    ".gitignore": ".yarn\n.pnp.*\n",
    "yarn.lock": "",
    "package.json": packageJson(
      { test: "node --test" },
      { dependencies: { plain: `file:${outside}/plain`, peered: `file:${outside}/peered` } },
    ),
  });
  execFileSync(yarn, ["install"], { cwd: root, stdio: "pipe" });
  commitAll(root);
  const verdict = await judge(source("b + a"));
  expect([verdict.action, ...kinds(verdict)]).toEqual(["accept", "old-failure"]);
});
