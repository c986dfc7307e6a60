import { expect, it, vi } from "vitest";
import { needs } from "../support/needs.js";
import { FAMILIES } from "./families.js";
import { project, RUNNER_MODULES } from "./support.js";

it.for(Object.entries(FAMILIES))(
  "%s: tells a new failure from an old one, and accepts the fix",
  async ([, family], context) => {
    needs(context, ...family.needs);
    vi.stubEnv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    const { judge } = await project(
      { ...family.files, ...family.source("a + b", "a / 4") },
      { modules: family.needs.includes(RUNNER_MODULES) },
    );

    const broken = await judge(family.source("a * b", "a / 4"));
    expect(broken.action).toBe("retry");
    expect(broken.findings).toMatchObject([
      {
        kind: "test-failed",
        severity: "fault",
        file: family.test,
        line: expect.any(Number),
        message: expect.stringMatching(/adds.*[56]/i),
      },
      { kind: "old-failure", severity: "doubt", message: expect.stringMatching(/halves/i) },
    ]);

    const fixed = await judge(family.source("b + a", "a / 2"));
    expect(fixed).toMatchObject({ action: "accept", score: 1, findings: [] });
    expect(fixed.checks[0]?.detail).toMatch(/^[23] passed$/);
  },
);
