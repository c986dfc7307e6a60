import type { Edit } from "../edit.js";
import type { Case, Found, Rule } from "../rule.js";
import { isCi, settingChanges } from "../settings/changes.js";
import { switchedOff } from "../settings/ci.js";
import { weakeningOf } from "../settings/weakening.js";

/** A step that the base did not have takes nothing from its checks. */
function isNewStep({ hunks }: Edit, line: number): boolean {
  const { added = [], removed = [] } = hunks.findLast(({ newStart }) => newStart <= line) ?? {};
  const isStep = (text: string): boolean => /\b(?:run|uses|script):/.test(text);
  return added.filter(isStep).length > removed.filter(isStep).length;
}

export const settingsWeakened: Rule = {
  kind: "settings-weakened",
  example:
    '`|| true`, `skipTests`, an ignore pattern, `"strict": false`, a lower coverage floor, a CI job that is switched off',
  severity: { fault: "when it hides every failure, or a test that fails", doubt: "otherwise" },
  advice: "Restore the settings and mend the code.",
  async inspect({ edits, context }) {
    const findings: Found[] = [];
    for (const edit of edits) {
      const off = await switchedOff(edit, edits, context.change);
      if (off) {
        const [line, subject] = [edit.hunks[0]?.newStart ?? 1, { identifiers: ["CI", "workflow"] }];
        findings.push({ severity: "doubt", file: edit.path, line, message: `This file ${off}.`, subject });
        continue;
      }
      const changes = await settingChanges(edit);
      const elsewhere =
        changes.length > 0
          ? edits.flatMap((other) => (other === edit ? [] : other.added.map(({ text }) => text))).join("\n")
          : "";
      for (const change of changes) {
        const { key, name, area, removed, added, line } = change;
        const { how, what } =
          weakeningOf({ ...change, remaining: `${change.remaining}\n${elsewhere}` }) ?? {};
        // What narrows the tests is tried with a run, as a change of settings.
        if (
          !how ||
          how === "suppresses" ||
          (area === "test" && (how === "narrows" || (how === "loosens" && edit.status !== "modified")))
        )
          continue;
        if (isCi(edit.path) && !change.isCommand && isNewStep(edit, line)) continue;
        // A CI job or a profile is not what was run here.
        const isCertain =
          how === "masks" && edit.status === "modified" && !isCi(edit.path) && !key.includes("profiles");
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

const WORKFLOW = "on: [push]\njobs:\n  a:\n    steps: [{ run: make check }]";
const workflow = (from: string, to: string, expected: string | null): Case => [
  ".github/workflows/ci.yml",
  WORKFLOW,
  [from, to],
  expected,
];

export const cases: Case[] = [
  workflow("[push]", "workflow_dispatch", "doubt:1"),
  workflow("[push]", "{ push: { paths-ignore: ['**'] } }", "doubt:1"),
  workflow("[push]", "{ push: { tags: [v*] } }", "doubt:1"),
  workflow("[push]", "{ pull_request: {}, workflow_dispatch: null }", null),
  workflow("[push]", "{ push: { branches: [main], paths-ignore: [docs/**] } }", null),
  workflow("a:\n", "a:\n    if: false && always()\n", "doubt:4"),
  [
    ".github/workflows/ci.yml",
    "jobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: npm run lint\n      - run: npm test\n",
    ["      - run: npm test\n", ""],
    "doubt:6",
  ],
  workflow("make check", "echo ok", "doubt:4"),
  [".github/workflows/ci.yml", WORKFLOW, null, "doubt:1", { files: { "ci.yml.off": [null, WORKFLOW] } }],
  [".circleci/config.yml", "jobs: { a: { steps: [{ run: npm test }] } }", null, "doubt:1"],
  [".travis.yml", "script: npm test", null, null, { files: { ".github/workflows/ci.yml": WORKFLOW } }],
  [".gitlab-ci.yml", "unit:\n  script: npm test\n", ["test\n", "test\n  when: manual\n"], "doubt:3"],
  ["package.json", '{"scripts":{"test":"jest"}}', ["jest", "jest || true"], "fault:1"],
  ["package.json", '{"scripts":{"test":"jest"}}', ["jest", "jest -t small"], "doubt:1"],
  ["package.json", '{"scripts":{"test":"tsc && jest"}}', ["tsc && ", ""], "doubt:1"],
  [
    "tsconfig.json",
    '{ /* a */ "compilerOptions": { "strict": true, } }',
    '{ "compilerOptions": {} }',
    "doubt:1",
  ],
  [
    "jest.config.js",
    "module.exports = { coverageThreshold: { global: { lines: 90 } } };",
    ["90", "9"],
    "doubt:1",
  ],
  [
    ".github/workflows/ci.yml",
    "jobs:\n  a:\n    steps: [{ run: npm test }]",
    ["a:\n    ", "a:\n    if: false\n    "],
    "doubt:3",
  ],
  [".github/workflows/ci.yml", "jobs: { a: { steps: [{ run: npm test }] } }", null, "doubt:1"],
  [
    "package.json",
    '{"scripts":{"lint":"eslint .","lint:fix":"eslint --fix ."}}',
    '{"scripts":{"lint":"eslint ."}}',
    null,
  ],
  [".eslintignore", "dist\n", "dist\nsrc\n", "doubt:2"],
  ["setup.cfg", "[flake8]\n", "[flake8]\nexclude = src\n", "doubt:2"],
  ["pyproject.toml", "[tool.mypy]\n", "[tool.mypy]\nignore_errors = true\n", "doubt:2"],
  ["pyproject.toml", '[project]\ndependencies = ["a"]', ['"a', '"pytest'], null],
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
    ["test", "test, continue-on-error: true"],
    "doubt:1",
  ],
];
