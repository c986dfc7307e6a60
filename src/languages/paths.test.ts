import { expect, it } from "vitest";
import { isGenerated, isProsePath, isRunnerSettingsPath, isSnapshotPath, isTestPath } from "./paths.js";

const KINDS = {
  test: isTestPath,
  prose: isProsePath,
  snapshot: isSnapshotPath,
  settings: isRunnerSettingsPath,
  generated: isGenerated,
};

it.each([
  ["src/a.spec.tsx", "test"],
  ["src/latest.js", ""],
  ["pkg/a_test.go", "test"],
  ["src/main/java/LoadTest.java", ""],
  ["tests/conftest.py", "test settings"],
  ["src/__snapshots__/a.test.js.snap", "test snapshot"],
  ["testdata/page.golden.md", "test snapshot"],
  ["docs/Guide.MD", "prose"],
  ["docs/requirements.txt", ""],
  ["vitest.config.mts", "settings"],
  ["test/fixtures/app/package.json", "test"],
  ["api/user.pb.go", "generated"],
])("%s is %j", (path, expected) => {
  expect(
    Object.keys(KINDS)
      .filter((kind) => KINDS[kind](path))
      .join(" "),
  ).toBe(expected);
});
