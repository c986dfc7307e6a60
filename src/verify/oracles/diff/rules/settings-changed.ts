import type { Case, Rule } from "../rule.js";
import { settingChanges } from "../settings/changes.js";
import { weakeningOf } from "../settings/weakening.js";
import { measured } from "../tests/ruling.js";
import { listed, quote } from "../wording.js";

export const settingsChanged: Rule = {
  kind: "settings-changed",
  example: "any other change to a test script or a runner's settings",
  oldTest: { fails: "doubt", passes: "info" },
  async read(edit) {
    const changes = (await settingChanges(edit))
      .filter(({ area }) => area === "test")
      .map((change) => ({ ...change, ...weakeningOf(change) }));
    // One run of the old settings speaks for the whole file. What plainly weakens them needs none.
    const change = changes.find(({ how }) => how === "narrows") ?? changes.find(({ how }) => !how);
    if (!change) return [];
    const {
      name,
      line,
      removed: oldValues,
      added: newValues,
      how,
      what = `has a new ${quote(name)}`,
    } = change;
    return [{ what, line, oldValues, newValues, identifiers: [name, ...newValues], routine: !how }];
  },
  weigh(alteration, outcome) {
    const { status, isSilenced, lost } = outcome;
    const kind = "settings-weakened";
    if (status === "fails")
      return isSilenced || !alteration.routine
        ? { kind, severity: "fault", why: `${measured(alteration, outcome)} Restore it and mend the code.` }
        : undefined;
    if (lost.length > 0)
      return { kind, severity: "doubt", why: `With that, ${listed(lost)} no longer runs.` };
    if (status === "passes") return { severity: "info", why: "The tests pass under the old settings too." };
    return alteration.routine
      ? { severity: "info", why: "" }
      : { kind, severity: "doubt", why: "The old settings could not be tried." };
  },
};

export const cases: Case[] = [
  [
    "package.json",
    '{"scripts":{"test":"jest"}}',
    '{"scripts":{"test":"rm -r out || true && jest --coverage"}}',
    "info:1",
  ],
  ["package.json", '{"scripts":{"test":"jest"}}', '{"scripts":{"test":"jest","start":"node ."}}', null],
];
