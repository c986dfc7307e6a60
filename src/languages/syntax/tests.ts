import type { Source, SyntaxNode } from "../language.js";
import { calleeOf, contains, field, find, is, lineOf, marksOf, partsOf } from "./nodes.js";

export interface TestDefinition {
  name: string;
  /** The blocks, classes or modules around it, outermost first. */
  suites: string[];
  node: SyntaxNode;
  /** Null for a test without one, such as `it.todo("x")`. */
  body: SyntaxNode | null;
  /** What modifies it or its suites: decorators, annotations, attributes, `it.skip`, options. */
  marks: SyntaxNode[];
  line: number;
}

/** Tests are not looked for among the functions inside a function. */
type Scope = Pick<TestDefinition, "name" | "node" | "body" | "marks"> & {
  role: "test" | "suite" | "function";
};

function declared(node: SyntaxNode, { language: { tests } }: Source, outer?: Scope): Scope | null {
  if (!tests.isTest || (outer && outer.role !== "suite")) return null;
  // A name that holds spaces is written in backticks.
  const [name, marks] = [field(node, "name")?.text.replaceAll("`", "") ?? "", marksOf(node)];
  const isTest = (): boolean => !!tests.isTest?.(name, marks.map(({ text }) => text).join("\n"), node);
  const role = is(node, "class") ? "suite" : isTest() ? "test" : "function";
  return { role, name, node, marks, body: field(node, "body") };
}

function called(node: SyntaxNode, { language: { tests } }: Source, outer?: Scope): Scope | null {
  const callee = calleeOf(node);
  const role = tests.calls?.suite.test(callee) ? "suite" : tests.calls?.test.test(callee) ? "test" : null;
  if (!role) return null;
  const args = partsOf(field(node, "arguments"));
  const block = field(node, "block") ?? args.findLast((arg) => is(arg, "function"));
  const [title, ...options] = args.filter((arg) => arg.id !== block?.id);
  const text = title && find(title, "string")[0]?.text === title.text ? title.text.slice(1, -1) : undefined;
  // `test.skip("why")` inside a test skips that test, and is no test itself.
  if (!block && (text === undefined || (options.length === 0 && outer?.role === "test"))) return null;
  const marks = [field(node, "function") ?? [], options].flat();
  const name = text ?? title?.text ?? field(block, "name")?.text ?? "";
  return { role, name, node, marks, body: field(block, "body") ?? block ?? null };
}

/** The tests that a file defines, in order. A table's row is part of its test. */
export function testsOf(source: Source): TestDefinition[] {
  const { isTest, calls, declaration } = source.language.tests;
  const tests: TestDefinition[] = [];
  const open: Scope[] = [];
  const roles = [
    ...(isTest || declaration ? (["class", "function"] as const) : []),
    ...(calls || declaration ? (["call"] as const) : []),
  ];
  for (const node of find(source.root, ...roles)) {
    while (open.length > 0 && !contains((open.at(-1) as Scope).node, node)) open.pop();
    const own = open.at(-1)?.role === "test" ? undefined : declaration?.(node);
    const scope: Scope | null = own
      ? { ...own, node, role: "test" }
      : (is(node, "call") ? called : declared)(node, source, open.at(-1));
    if (!scope) continue;
    const suites = own?.suites ?? open.map(({ name }) => name);
    open.push(scope);
    if (scope.role === "test")
      tests.push({ ...scope, suites, marks: open.flatMap(({ marks }) => marks), line: lineOf(node) });
  }
  return tests;
}

const inlineItems = new WeakMap<Source, SyntaxNode[]>();

/** The modules and functions of tests in a file of the product, with their marks. */
export function inlineTestsOf(source: Source): SyntaxNode[] {
  const { inline } = source.language.tests;
  if (!inline) return [];
  const items =
    inlineItems.get(source) ??
    source.root.namedChildren
      .filter((node) => is(node, "class", "function"))
      .map((node) => [...marksOf(node), node])
      .filter((item) => item.some(({ text }) => inline.test(text)))
      .flat();
  inlineItems.set(source, items);
  return items;
}

export function isInInlineTests(source: Source, node: SyntaxNode): boolean {
  return inlineTestsOf(source).some((item) => contains(item, node));
}
