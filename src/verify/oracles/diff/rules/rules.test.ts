import { describe, expect, it } from "vitest";
import { judge } from "../../../../../test/diff/syntax-only.js";
import { expectTables } from "../../../../../test/support/doc-table.js";
import { DIFF_KINDS, DIFF_MEANINGS } from "../../../../platform/config/checks/diff.js";
import { ALLOWABLE_MEANINGS, OTHER_MEANINGS } from "../../../../platform/config/finding-kinds.js";
import { RULES } from "./index.js";

const files = import.meta.glob(["./*.ts", "!./*.test.ts", "!./index.ts"], { eager: true });

it("has one file and one line in the table for each kind", () => {
  expect(RULES.map(({ kind }) => kind).sort()).toEqual([...DIFF_KINDS].sort());
  expect(Object.keys(files).sort()).toEqual(DIFF_KINDS.map((kind) => `./${kind}.ts`).sort());
});

describe.each(RULES)("$kind", ({ kind }) => {
  it.for(files[`./${kind}.ts`].cases)("%s from %j to %j", async ([path, before, after, expected, others]) => {
    const { findings } = await judge(
      { [path]: [before, Array.isArray(after) ? before.replace(...after) : after], ...others?.files },
      others,
    );

    const shown = findings.filter((one) => one.kind === kind || one.severity !== "info");
    expect(shown.map((one) => `${one.kind} ${one.severity}:${one.line}`)).toEqual(
      expected ? [`${kind} ${expected}`] : [],
    );
  });
});

const severities = ({ severity = {} }) =>
  Object.entries(severity)
    .map(([name, when]) => `${name} ${when}`.trim())
    .join("; ");

it("lists the rules in docs/diff.md", async () => {
  const named = ({ kind }) => [`\`${kind}\``];

  await expectTables("docs/diff.md", {
    "test-rules": [
      ["Kind", "Old test fails", "Old test passes", "But"],
      ...RULES.filter(({ oldTest }) => oldTest).map((rule) => [
        ...named(rule),
        rule.oldTest.fails,
        rule.oldTest.passes ?? "none",
        severities(rule),
      ]),
    ],
    "other-rules": [
      ["Kind", "Severity"],
      ...RULES.filter(({ oldTest }) => !oldTest).map((rule) => [...named(rule), severities(rule)]),
    ],
  });
});

it("says what every kind of finding means in docs/held-up.md", async () => {
  const table = (meanings) => [
    ["Kind", "It means"],
    ...Object.entries(meanings).map(([kind, meaning]) => [`\`${kind}\``, meaning]),
  ];

  await expectTables("docs/held-up.md", {
    "diff-kinds": [
      ["Kind", "It means", "For example"],
      ...RULES.map(({ kind, example }) => [`\`${kind}\``, DIFF_MEANINGS[kind], example]),
    ],
    "allowable-kinds": table(ALLOWABLE_MEANINGS),
    "other-kinds": table(OTHER_MEANINGS),
  });
});
