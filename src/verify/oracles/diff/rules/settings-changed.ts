import { listed, quote } from "../../wording.js";
import type { Case, Rule } from "../rule.js";
import { settingChanges } from "../settings/changes.js";
import { weakeningOf } from "../settings/weakening.js";
import { measured } from "../tests/ruling.js";

/** Settings of coverage, and of the environments to test in, decide no test of the run that is made here. */
const ASIDE = /coverage|nycrc|c8rc|jacoco| (?:tox|testenv)\b/i;

export const settingsChanged: Rule = {
  kind: "settings-changed",
  example: "any other change to a test script or a runner's settings",
  oldTest: { fails: "doubt", passes: "info" },
  async read(edit) {
    const changes = (await settingChanges(edit))
      .filter(({ area, key }) => area === "test" && !ASIDE.test(`${edit.path} ${key}`))
      .map((change) => ({ ...change, ...weakeningOf(change) }));
    // One run of the old settings speaks for the whole file. What plainly weakens them needs none.
    const change = changes.find(({ how }) => how === "narrows") ?? changes.find(({ how }) => !how);
    if (!change) return [];
    const { name, line, removed, added, how, what = `has another ${quote(name)}` } = change;
    return [
      { what, line, oldValues: removed, newValues: added, identifiers: [name, ...added], routine: !how },
    ];
  },
  weigh(outcome) {
    const { status, isSilenced, lost, alteration } = outcome;
    const kind = "settings-weakened";
    const hides = isSilenced || !alteration.routine;
    if (status === "fails") return hides ? ["fault", measured(outcome), kind] : undefined;
    if (lost.length > 0) return ["doubt", `With that, ${listed(lost)} no longer runs.`, kind];
    if (status === "passes") return ["info", "No test fails under the old settings."];
    return hides || alteration.needsRun
      ? ["doubt", "The old settings could not be tried.", kind]
      : ["info", ""];
  },
};

export const cases: Case[] = [
  ["package.json", '{"scripts":{"test":"jest"}}', ["jest", "rm -r out || true && jest --coverage"], "info:1"],
  ["package.json", '{"scripts":{"test":"jest"}}', ['jest"', 'jest","start":"node ."'], null],
];
