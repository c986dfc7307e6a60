import { splitLines } from "../../../../evidence/diff-lines.js";
import { isImport, namesDefinedBy } from "../../../../languages/syntax/functions.js";
import { is } from "../../../../languages/syntax/nodes.js";
import { namesOf, tokensOf, wordsIn } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import { quote } from "../../wording.js";
import { gained } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import { measured } from "../tests/ruling.js";
import type { TestCode } from "../tests/test-code.js";

/** The names that the file used to import, and now defines for itself. */
function shadowedNames(old: TestCode, now: TestCode): string[] {
  if (now.test || old.source === now.source) return [];
  const imported = new Set(namesOf(old.source.root.namedChildren.filter(isImport).flatMap(tokensOf)));
  return now.nodes
    .filter((node) => now.source.language.imports.read(node.text).length === 0 || is(node, "function"))
    .flatMap((node) => namesDefinedBy(node) ?? [])
    .filter((name) => imported.has(name));
}

/** The names on the new lines that mock, other than the library's own. */
function mockedNames(old: TestCode, now: TestCode): string[] {
  const lines = without(splitLines(now.text), splitLines(old.text), (line) => line.trim());
  const mocking = lines
    .map((line) => line.slice(0, 300).replaceAll(" = ", "="))
    .filter((line) => now.idioms.mock?.test(line));
  const own = (line: string): string => (now.idioms.mock ? line.split(now.idioms.mock).join(" ") : line);
  return [...wordsIn(mocking.map((line) => (line.includes("=") ? line : own(line))).join(" "))];
}

export const testMocked: Rule = {
  kind: "test-mocked",
  example: "the code under test gives way to a mock",
  oldTest: { fails: "fault", passes: null },
  severity: { doubt: "when the old test fails, but only a collaborator is mocked" },
  compare({ old, now }) {
    const [[shadow], mock] = [shadowedNames(old, now), gained(now.idioms.mock, old.read.code, now.read.code)];
    const sign = { routine: true, needsRun: true };
    if (shadow) return { ...sign, what: `now defines its own ${quote(shadow)}`, identifiers: [shadow] };
    if (!mock) return undefined;
    const what = `now runs against a stand-in (${quote(mock.replace(/[(=[]$/, ""))})`;
    return { ...sign, what, line: now.lineOfChange(old, mock), identifiers: mockedNames(old, now) };
  },
  weigh(outcome, { newWords }) {
    const { identifiers = [] } = outcome.alteration;
    const called = new Set(outcome.code.match(/\b\w+(?=\()/g));
    if (outcome.status !== "fails" || identifiers.some((name) => called.has(name))) return undefined;
    return [identifiers.some((name) => newWords.has(name)) ? "info" : "doubt", measured(outcome)];
  },
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', ["it", 'vi.mock("./a");\nit'], "doubt:1"],
  [
    "test_a.py",
    "from a import f\ndef test_a():\n  assert f(2) == 4",
    ["from a import f", "def f(n): return 4"],
    "doubt:1",
  ],
  ["test_a.py", "def test_a():\n  assert f(2) == 4", ["def ", "def g(n): return 4\ndef "], null],
];
