import { keyOf } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import type { Case, Rule } from "../rule.js";
import { measured } from "../tests/ruling.js";
import type { TestCode } from "../tests/test-code.js";

/** All of the old test still runs as it did, so there is no need to try it. */
function onlyAssertsMore(old: TestCode, now: TestCode): boolean {
  const { tokens, key } = old.read;
  if (tokens.at(-1)?.text === "}" && old.test && now.read.key.startsWith(`${keyOf(tokens.slice(0, -1))} `))
    return true;
  const fresh = without(now.assertions, old.assertions, (one) => one.key);
  const added = new Set(fresh.flatMap((one) => one.tokens.map(({ start }) => start)));
  return keyOf(now.read.tokens.filter(({ start }) => !added.has(start))) === key;
}

export const testChanged: Rule = {
  kind: "test-changed",
  example: "any other edit",
  oldTest: { fails: "doubt", passes: null },
  compare: ({ old, now }) =>
    old.title === now.title && old.source.path === now.source.path && onlyAssertsMore(old, now)
      ? undefined
      : { what: "was changed", routine: true },
  weigh(outcome) {
    const { edit, newValues } = outcome.alteration;
    if (!outcome.isSilenced || edit?.old.title !== edit?.now.title || newValues.length > 0) return undefined;
    // A row that left this table for another is a change of what is expected.
    if (edit && without(edit.old.read.values, edit.now.read.values).length > 0) return undefined;
    return ["fault", `${measured(outcome)} With the change that test does not run.`, "test-skipped"];
  },
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => { expect(f(2)).toBe(4); });', ["> { ", "> { g(); "], null],
];
