// What every runner must do, against the real program.
import { expect, it, vi } from "vitest";
import { narrowed } from "../../src/runners/command/narrow.js";
import { RUNNERS } from "../../src/runners/index.js";
import { recogniseRun } from "../../src/runners/printed.js";
import { execute } from "../../src/verify/oracles/command/execute.js";
import { needs } from "../support/needs.js";
import { writeFiles } from "../support/project.js";
import { project, RUNNER_MODULES } from "../verify/support.js";
import { SAMPLES, SLOW_SAMPLES } from "./samples.js";

it("has a sample project for each runner", () => {
  const covered = Object.values({ ...SAMPLES, ...SLOW_SAMPLES }).map(({ runner }) => runner);
  expect(new Set(covered)).toEqual(new Set(RUNNERS.map(({ name }) => name)));
});

it.for(Object.entries(SAMPLES))(
  "%s: tells a new failure from an old one, and accepts the fix",
  async ([, sample], context) => {
    needs(context, ...sample.needs);
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { judge } = await project(
      { ...sample.files, ...sample.source("a + b", "a / 4") },
      { modules: sample.needs.includes(RUNNER_MODULES) },
    );

    const broken = await judge(sample.source("a * b", "a / 4"));
    expect(broken.action).toBe("retry");
    expect(broken.findings).toMatchObject([
      {
        kind: "test-failed",
        severity: "fault",
        file: sample.test,
        line: expect.any(Number),
        message: expect.stringMatching(/adds.*[56]/i),
      },
      { kind: "old-failure", severity: "info", message: expect.stringMatching(/halves/i) },
    ]);

    const fixed = await judge(sample.source("b + a", "a / 2"), { require: "fix" });
    expect(fixed).toMatchObject({ action: "accept", score: 1, findings: [], shown: "fix", unreached: [] });
    expect(fixed.checks[0]?.detail).toMatch(/^[23] passed\b/);
  },
);

it.for(Object.entries(SAMPLES))(
  "%s: runs one file, is known by its output, and tells a file that does not load",
  async ([, sample], context) => {
    needs(context, ...sample.needs);
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { root } = await project(
      { ...sample.files, ...sample.source("a + b", "a / 4") },
      { modules: sample.needs.includes(RUNNER_MODULES) },
    );
    const run = () =>
      execute(
        { type: "command", run: sample.call },
        { root, env: {} },
        { signal: context.signal, deadline: Infinity, progress() {} },
        { rewrite: (shape) => narrowed(shape, { files: [sample.test] }) },
      );

    const { shape, output, results } = await run();
    expect(shape.runners.map(({ name }) => name)).toEqual([sample.runner]);
    expect(results?.tests.filter(({ status }) => status === "failed")).toMatchObject([
      { file: sample.otherTest ?? sample.test },
    ]);
    expect(results?.tests.some(({ didNotLoad }) => didNotLoad)).toBe(false);
    expect(recogniseRun(output)).toMatchObject({ failed: 1, complete: true });

    expect(shape.runners[0]?.signature.test(output)).toBe(true);

    writeFiles(root, sample.source("a + (", "a / 2"));
    const broken = await run();
    expect(broken.exitCode).not.toBe(0);
    expect(broken.results?.tests.filter(({ didNotLoad }) => !didNotLoad) ?? []).toEqual([]);
  },
);
