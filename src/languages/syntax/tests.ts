import type { Language } from "../language.js";
import { endLineOf, field, lineOf, marksOf, partsOf } from "./nodes.js";
import type { Source, SyntaxNode } from "./parse.js";
import { scriptTests } from "./script-tests.js";

export interface TestDefinition {
  name: string;
  /** The `describe` blocks, classes or modules around it, outermost first. */
  suites: string[];
  node: SyntaxNode;
  /** Null for a test without one, such as `it.todo("x")`. */
  body: SyntaxNode | null;
  /** What modifies it or its suites: decorators, annotations, attributes, `it.skip`, option objects. */
  marks: SyntaxNode[];
  line: number;
  endLine: number;
}

export type FoundTest = Omit<TestDefinition, "line" | "endLine">;

interface Convention {
  suite?: string;
  definition: string;
  isTest(name: string, marks: SyntaxNode[], node: SyntaxNode): boolean;
}

const CONVENTIONS: Partial<Record<Language["id"], Convention>> = {
  python: {
    suite: "class_definition",
    definition: "function_definition",
    isTest: (name, marks) =>
      name.startsWith("test") && !marks.some((mark) => /^@[\w.]*fixture\b/.test(mark.text)),
  },
  go: {
    definition: "function_declaration method_declaration",
    isTest: (name) => /^(?:Test|Fuzz|Example)(?![a-z])/.test(name) && name !== "TestMain",
  },
  rust: {
    suite: "mod_item",
    definition: "function_item",
    isTest: (_name, marks) =>
      marks.some((mark) =>
        /^#\[\s*(?:\w+::)*(?:test|rstest|test_case|quickcheck|\w+_test)\b/.test(mark.text),
      ),
  },
  java: {
    suite: "class_declaration",
    definition: "method_declaration",
    isTest: (name, marks, node) =>
      marks.some((mark) =>
        /^@(?:[\w.]+\.)?(?:\w*Test|TestFactory|TestTemplate|Property|Theory)\b/.test(mark.text),
      ) ||
      (name.startsWith("test") && /TestCase\b/.test(field(node.parent?.parent, "superclass")?.text ?? "")),
  },
};

function declaredTests(
  block: SyntaxNode | null,
  convention: Convention,
  suites: string[],
  outer: SyntaxNode[],
): FoundTest[] {
  return partsOf(block).flatMap((part) => {
    const node = part.type === "decorated_definition" ? (field(part, "definition") ?? part) : part;
    const isSuite = node.type === convention.suite;
    if (!isSuite && !convention.definition.split(" ").includes(node.type)) return [];
    const name = field(node, "name")?.text ?? "";
    const marks = marksOf(node);
    const body = field(node, "body");
    if (isSuite) return declaredTests(body, convention, [...suites, name], [...outer, ...marks]);
    return convention.isTest(name, marks, node)
      ? [{ name, suites, node, body, marks: [...outer, ...marks] }]
      : [];
  });
}

/** The tests that a file defines, in order. A Go subtest or a table's row is part of its test. */
export function testsOf(source: Source): TestDefinition[] {
  const convention = CONVENTIONS[source.language];
  const found = convention ? declaredTests(source.root, convention, [], []) : scriptTests(source.root);
  return found.map((test) => ({ ...test, line: lineOf(test.node), endLine: endLineOf(test.node) }));
}
