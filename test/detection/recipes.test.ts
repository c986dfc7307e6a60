import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stateFolder } from "../../src/platform/paths.js";
import { needs } from "../support/needs.js";
import { kinds, project, statuses } from "../verify/support.js";

const CI = ".github/workflows/ci.yml";
const workflow = (...lines: string[]) =>
  `on: push\njobs:\n  test:\n    steps:\n${lines.map((run) => `      - run: ${run}\n`).join("")}`;
const add = (body: string) => ({ "calc.py": `import warnings\n\ndef add(a, b):\n    ${body}\n` });
const CALC = {
  ...add("return a + b"),
  ".gitignore": ".venv\n",
  "test_calc.py": "from calc import add\n\ndef test_add():\n    assert add(2, 3) == 5\n",
};

describe("a project's own test command", () => {
  it("is that of the base, however the file was saved and whatever the work does to it", async (context) => {
    needs(context, "pytest");
    const text = "\uFEFF[testenv]\r\ncommands = pytest -W error\r\n";
    const { judge } = await project({ ...CALC, "tox.ini": Buffer.from(text, "utf16le") });
    const verdict = await judge({
      ...add('warnings.warn("old"); return a + b'),
      "tox.ini": "[testenv]\ncommands = pytest\n",
    });
    expect(verdict.action).toBe("retry");
    expect(verdict.checks[0]).toMatchObject({
      status: "failed",
      detail: expect.stringContaining("(from tox.ini)"),
    });
  });

  it("gives way to the next if it cannot run at the base, which is remembered", async (context) => {
    needs(context, "pytest");
    const { judge } = await project({ ...CALC, [CI]: workflow("pytest -p only_in_ci") });
    const runs = async (body: string) => {
      const lines: string[] = [];
      const verdict = await judge(add(body), { progress: (line) => lines.push(line) });
      expect(verdict).toMatchObject({ action: "accept" });
      expect(verdict.checks[0]?.detail).toContain("ran `python3 -m pytest`");
      return lines.length;
    };
    const first = await runs("return b + a");
    expect(await runs("return sum((a, b))")).toBeLessThan(first);

    const folder = stateFolder("test-runs", "results");
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), "true");
    await runs("return sum((b, a))");
    expect((await judge(add("return a - b"))).action).toBe("retry");
  });

  it("does not give way when it is the work that broke it", async (context) => {
    needs(context, "pytest");
    const { judge } = await project({ ...CALC, "strict.py": "", [CI]: workflow("pytest -p strict") });
    expect((await judge({ "strict.py": null })).action).not.toBe("accept");
  });

  it("says what to install when nothing can run", async (context) => {
    needs(context, "python3");
    const { root, judge } = await project({ ...CALC, "uv.lock": "" });
    execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
    const verdict = await judge(add("return b + a"));
    expect(verdict.action).toBe("escalate");
    expect(verdict.reason).toMatch(/No module named pytest.*Run `uv sync`/);
  });
});

describe("CI's other steps", () => {
  const crate = (features: string, value: string) => ({
    "Cargo.toml": `[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n[features]\n${features}`,
    "src/extra.rs": `pub const LIMIT: u32 = ${value};\n`,
  });
  const CRATE = {
    ...crate("extra = []\n", "1"),
    ".gitignore": "target\nCargo.lock\n",
    "src/lib.rs":
      '#[cfg(feature = "extra")]\npub mod extra;\n\n#[test]\nfn adds() {\n    assert_eq!(1 + 1, 2);\n}\n',
    [CI]: workflow("cargo test", "cargo check --features extra", "cargo check --features gone"),
  };

  it("find a fault behind a feature, and are left out where they fail at the base", async (context) => {
    needs(context, "cargo");
    const { judge } = await project(CRATE);
    const verdict = await judge(crate("extra = []\n", '"two"'));
    expect(verdict.action).toBe("retry");
    expect(statuses(verdict)).toMatchObject({
      "cargo check --features extra": "failed",
      "cargo check --features gone": "skipped",
    });

    const retired = await judge({ ...crate("", "2"), [CI]: workflow("cargo test") });
    expect(retired.action).toBe("escalate");
    expect(kinds(retired, "doubt")).toContain("command-failed");
  });
});
