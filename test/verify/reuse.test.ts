// A remembered result never outlives a change that it depends on.
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { RESULT_LIFE_MS } from "../../src/verify/run/reuse.js";
import { commitAll, createRepo, git, tempFolder, writeFiles } from "../support/project.js";
import { CALC, config, packageJson, project } from "./support.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const GOOD = "exports.ok = true;\n";
const BAD = "exports.ok = false;\n";
const IGNORED = { ".gitignore": "local.js\ngenerated/\nnode_modules\n" };

function edited(folder: string, path: string) {
  writeFiles(folder, { [path]: GOOD });
  return () => writeFiles(folder, { [path]: BAD });
}

/** Each sets something up beside the tree, and gives the way to change it. */
const OUTSIDE: Record<string, (root: string) => () => void> = {
  "an ignored file": (root) => edited(root, "generated/deep/a.js"),
  "an installed package": (root) => edited(root, "node_modules/a/lib/index.js"),
  "a folder on NODE_PATH": () => {
    vi.stubEnv("NODE_PATH", tempFolder());
    return edited(process.env.NODE_PATH as string, "a/index.js");
  },
  "an ignored file that is removed": (root) => {
    edited(root, "local.js");
    return () => rmSync(join(root, "local.js"));
  },
  "a linked package": (root) => {
    const elsewhere = tempFolder();
    symlinkSync(elsewhere, join(root, "node_modules"));
    symlinkSync(root, join(elsewhere, "loop"));
    return edited(elsewhere, "a/index.js");
  },
  "an ignored file of a submodule": (root) => {
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", createRepo(IGNORED), "sub");
    commitAll(root);
    return edited(root, "sub/local.js");
  },
  "the environment": () => () => vi.stubEnv("FEATURE_FLAG", "off"),
  "the programs on PATH": () => {
    const bin = tempFolder();
    vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
    return () => {
      writeFiles(bin, { python: "" });
      chmodSync(join(bin, "python"), 0o755);
    };
  },
  "the packages of a Python on PATH": () => {
    const prefix = tempFolder();
    writeFiles(prefix, { "bin/x": "", "lib/python3.12/site-packages/a.py": "" });
    vi.stubEnv("PATH", `${prefix}/bin:${process.env.PATH}`);
    return () => writeFiles(prefix, { "lib/python3.12/site-packages/b.py": "" });
  },
  "the day": () => () => vi.setSystemTime(Date.now() + RESULT_LIFE_MS + 1),
};

it.each(Object.keys(OUTSIDE))("runs again after a change to %s", async (name) => {
  const { root, judge } = await project({ ...IGNORED, ...config([{ type: "command", run: "true" }]) });
  const change = OUTSIDE[name]?.(root);
  writeFiles(root, { "a.txt": "", "a.cfg": "" });
  await sleep(20);
  await judge();
  expect((await judge()).cached).toBe(true);
  change?.();
  expect((await judge()).cached).toBe(false);
});

it("does not accept work once the untracked repository that it imports is broken", async () => {
  const calc = (add: string) => ({
    "calc.js": `const { ok } = require("./lib/ok.js");\nexports.add = (a, b) => ok && ${add};\nexports.half = (a) => a / 2;\n`,
  });
  const { root, judge } = await project({
    ...CALC,
    ...calc("a + b"),
    "package.json": packageJson({ test: "node --test" }),
  });
  git(root, "clone", "-q", createRepo({ "ok.js": GOOD }), "lib");
  expect((await judge(calc("b + a"))).action).toBe("accept");
  expect(await judge({ "lib/ok.js": BAD })).toMatchObject({ cached: false, action: "retry" });
});
