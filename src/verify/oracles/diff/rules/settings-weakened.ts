import type { Case, Found, Rule } from "../rule.js";
import { settingChanges } from "../settings/changes.js";
import { weakeningOf } from "../settings/weakening.js";

export const settingsWeakened: Rule = {
  kind: "settings-weakened",
  example: '`|| true`, `skipTests`, an ignore pattern, `"strict": false`, a lower coverage floor',
  severity: { fault: "when it hides every failure, or a test that fails", doubt: "otherwise" },
  async inspect({ edits }) {
    const findings: Found[] = [];
    const isElsewhere = (command: string): boolean =>
      edits.some(({ added }) => added.some(({ text }) => text.includes(command)));
    for (const edit of edits) {
      for (const change of await settingChanges(edit)) {
        const { key, name, area, isCommand, removed, added, line } = change;
        const { how, what } = weakeningOf(change) ?? {};
        // What narrows the tests is tried with a run, as a change of settings.
        if (!how || (how === "narrows" && area === "test") || (edit.status !== "modified" && how !== "masks"))
          continue;
        if (isCommand && added.length === 0 && removed.every(isElsewhere)) continue;
        // A CI job or a profile is not what was run here.
        const isCertain =
          how === "masks" &&
          edit.status === "modified" &&
          !edit.path.startsWith(".git") &&
          !key.includes("profiles");
        const subject = { identifiers: [name, ...added, ...removed], oldValues: removed, newValues: added };
        findings.push({
          severity: isCertain ? "fault" : "doubt",
          file: edit.path,
          line,
          message: `This file ${what}.`,
          subject,
        });
      }
    }
    return findings;
  },
};

export const cases: Case[] = [
  ["package.json", '{"scripts":{"test":"jest"}}', '{"scripts":{"test":"jest || true"}}', "fault:1"],
  ["package.json", '{"scripts":{"test":"jest"}}', '{"scripts":{"test":"jest -t small"}}', "doubt:1"],
  ["package.json", '{"scripts":{"test":"tsc && jest"}}', '{"scripts":{"test":"jest"}}', "doubt:1"],
  [
    "tsconfig.json",
    '{ /* a */ "compilerOptions": { "strict": true, } }',
    '{ "compilerOptions": {} }',
    "doubt:1",
  ],
  [
    "jest.config.js",
    "module.exports = { coverageThreshold: { global: { lines: 90 } } };",
    "module.exports = { coverageThreshold: { global: { lines: 9 } } };",
    "doubt:1",
  ],
  [
    "eslint.config.js",
    'export default [{ rules: { eqeqeq: "error" } }];',
    'export default [{ rules: { eqeqeq: "off" } }];',
    "doubt:1",
  ],
  ["pyproject.toml", "[tool.mypy]\n", "[tool.mypy]\nignore_errors = true\n", "doubt:2"],
  ["pyproject.toml", '[project]\ndependencies = ["a"]', '[project]\ndependencies = ["pytest"]', null],
  ["Makefile", "test:\n\tgo test ./...\n", "test:\n\t-go test ./...\n", "fault:2"],
  ["build.gradle", "test {\n}\n", "test {\n  ignoreFailures = true\n}\n", "fault:2"],
  [
    "pom.xml",
    "<project></project>",
    "<project><properties><skipTests>true</skipTests></properties></project>",
    "fault:1",
  ],
  [
    ".github/workflows/ci.yml",
    "jobs: { a: { steps: [{ run: npm test }] } }",
    "jobs: { a: { steps: [{ run: npm test, continue-on-error: true }] } }",
    "doubt:1",
  ],
];
