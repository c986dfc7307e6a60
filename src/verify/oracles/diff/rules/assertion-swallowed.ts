import type { SyntaxNode } from "../../../../languages/language.js";
import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { ancestorsOf, field, is, partsOf } from "../../../../languages/syntax/nodes.js";
import { without } from "../../lists.js";
import { quote } from "../../wording.js";
import { gained } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import type { TestCode } from "../tests/test-code.js";

function catches(outer: SyntaxNode, inner: SyntaxNode): boolean {
  const handlers = is(outer, "try") ? partsOf(outer).filter((part) => is(part, "catch")) : [];
  return handlers.some(
    (handler) => inner.endIndex <= handler.startIndex && !/\b(?:throw|raise|fail)\b/.test(handler.text),
  );
}

function guards(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return is(outer, "if") && field(outer, "condition")?.id !== inner.id;
}

/** The first assertion that is as it was, but now has such a node between itself and the test's result. */
function newlyInside(old: TestCode, now: TestCode, hides: typeof catches): Assertion | undefined {
  const [were, are] = [old, now].map(({ assertions }) => new Set(assertions.map(({ key }) => key)));
  const hidden = ({ nodes, assertions }: TestCode): Assertion[] => {
    const roots = new Set(nodes.map(({ id }) => id));
    const isHidden = ({ node }: Assertion): boolean => {
      const around = roots.has(node.id) ? [] : ancestorsOf(node, nodes.length === 1 ? nodes[0] : undefined);
      const inside = around.slice(0, around.findIndex(({ id }) => roots.has(id)) + 1);
      return inside.some((outer) => hides(outer, node));
    };
    return assertions.filter((one) => were?.has(one.key) && are?.has(one.key) && isHidden(one));
  };
  return without(hidden(now), hidden(old), ({ key }) => key)[0];
}

export const assertionSwallowed: Rule = {
  kind: "assertion-swallowed",
  example: "`try` without a rethrow, an `if` around the assertion",
  oldTest: { fails: "fault", passes: "info" },
  compare({ old, now }) {
    const caught = newlyInside(old, now, catches);
    if (caught) return { what: `now swallows the failure of ${quote(caught.node.text)}`, line: caught.line };
    const [guarded, sign] = [newlyInside(old, now, guards), { routine: true, needsRun: true }];
    if (guarded)
      return { ...sign, what: `now only sometimes reaches ${quote(guarded.node.text)}`, line: guarded.line };
    const swallow = gained(now.idioms.swallow, old.read.code, now.read.code);
    if (!swallow) return undefined;
    return { ...sign, what: "may no longer report a failure", line: now.lineOfChange(old, swallow) };
  },
};

export const cases: Case[] = [
  [
    "a.test.js",
    'it("a", () => {\n  expect(f(2)).toBe(4);\n});',
    'it("a", () => {\n  try { expect(f(2)).toBe(4); } catch {}\n});',
    "doubt:2",
  ],
  [
    "a.test.js",
    'it("a", () => {\n  expect(f(2)).toBe(4);\n});',
    'it("a", () => {\n  try { expect(f(2)).toBe(4); } finally { g(); }\n});',
    null,
  ],
  ["test_a.py", "def test_a():\n  assert f(2)", ["):\n  ", "):\n  if FULL:\n    "], "doubt:3"],
];
