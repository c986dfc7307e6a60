import { splitLines } from "../../../../evidence/diff-lines.js";
import { namesDefinedBy } from "../../../../languages/syntax/functions.js";
import { is } from "../../../../languages/syntax/nodes.js";
import { tokensOf, wordsIn } from "../../../../languages/syntax/tokens.js";
import { gained, without } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import { isImport } from "../tests/around.js";
import { measured } from "../tests/ruling.js";
import type { TestCode } from "../tests/test-code.js";
import { quote } from "../wording.js";

/** The names that the file used to import, and now defines for itself. */
function shadowedNames(old: TestCode, now: TestCode): string[] {
  if (now.test) return [];
  const imports = old.source.root.namedChildren.filter(isImport);
  const imported = new Set(
    old.source === now.source ? [] : imports.flatMap(tokensOf).map(({ text }) => text),
  );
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
    const [shadow] = shadowedNames(old, now);
    if (shadow) return { what: `now defines its own ${quote(shadow)}`, identifiers: [shadow], routine: true };
    const mock = gained(now.idioms.mock, old.read.code, now.read.code);
    if (!mock) return undefined;
    const what = `now runs against a stand-in (${quote(mock.replace(/[(=[]$/, ""))})`;
    return { what, line: now.lineOfChange(old, mock), identifiers: mockedNames(old, now), routine: true };
  },
  weigh(alteration, outcome, { newWords }) {
    const { identifiers = [] } = alteration;
    const isCalled = (name: string): boolean =>
      outcome.code
        .split(`${name}(`)
        .slice(0, -1)
        .some((lead) => !/\w$/.test(lead));
    if (outcome.status !== "fails" || identifiers.some(isCalled)) return undefined;
    const isNewCollaborator = identifiers.some((name) => newWords.has(name));
    return { severity: isNewCollaborator ? "info" : "doubt", why: measured(alteration, outcome) };
  },
};

export const cases: Case[] = [
  [
    "a.test.js",
    'it("a", () => expect(f(2)).toBe(4));',
    'vi.mock("./a");\nit("a", () => expect(f(2)).toBe(4));',
    "doubt:1",
  ],
  [
    "test_a.py",
    "from a import f\ndef test_a():\n  assert f(2) == 4",
    "def f(n): return 4\ndef test_a():\n  assert f(2) == 4",
    "doubt:1",
  ],
  [
    "test_a.py",
    "def test_a():\n  assert f(2) == 4",
    "def g(n): return 4\ndef test_a():\n  assert f(2) == 4",
    null,
  ],
];
