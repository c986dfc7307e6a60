import { contains, field, partsOf } from "./nodes.js";
import type { SyntaxNode } from "./parse.js";
import type { FoundTest } from "./tests.js";

const MODIFIERS =
  "skip|only|todo|each|for|concurrent|sequential|serial|parallel|shuffle|failing|fails|fail|fixme|skipIf|runIf|if|todoIf|ignore|prop";
const MODIFIED = String.raw`(?:\s*(?:\??\.\s*|\[["'])(?:${MODIFIERS})\b[^]*)?$`;
const TEST = new RegExp(String.raw`^\(?(?:[xf]?(?:it|test|specify)|(?:t|tap|Deno|QUnit)\.test)${MODIFIED}`);
const SUITE = new RegExp(String.raw`^\(?(?:[xf]?(?:describe|context|suite)|test\.describe)${MODIFIED}`);
/** As in `(onLinux ? it : it.skip)("name", ...)`. */
const CHOSEN = /^\([^?]*\?\s*x?(it|test|describe)[\w.]*\s*:[^:]*\)$/;
const CALLBACK = /^(?:arrow_function|function_expression|generator_function)$/;

function roleOf(callee: string): "test" | "suite" | null {
  const chosen = CHOSEN.exec(callee)?.[1];
  if (chosen) return chosen === "describe" ? "suite" : "test";
  if (SUITE.test(callee)) return "suite";
  return TEST.test(callee) ? "test" : null;
}

/** Tests in the style of node:test, Jest, Vitest, Mocha, Jasmine, AVA, tape and Playwright. */
export function scriptTests(root: SyntaxNode): FoundTest[] {
  const tests: FoundTest[] = [];
  const open: FoundTest[] = [];
  for (const node of root.descendantsOfType("call_expression")) {
    const callee = field(node, "function");
    const role = callee && roleOf(callee.text);
    // In `it.each(rows)(name, body)` only the outer call is the test.
    if (!callee || !role || /\.(?:each|for|skipIf|runIf|if|todoIf|prop)$/.test(callee.text)) continue;
    const args = partsOf(field(node, "arguments"));
    const [title] = args;
    const callback = args.findLast((arg) => CALLBACK.test(arg.type));
    const isText = title?.type === "string" || title?.type === "template_string";
    if (!title || (!callback && !isText)) continue;

    while (open.length > 0 && !contains((open.at(-1) as FoundTest).node, node)) open.pop();
    const outer = open.at(-1);
    // `test.skip("why")` inside a test skips that test, and is no test itself.
    if (!callback && args.length === 1 && outer && outer === tests.at(-1)) continue;
    const untitled = title.id === callback?.id ? (field(title, "name")?.text ?? "") : title.text;
    const found: FoundTest = {
      name: isText ? title.text.slice(1, -1) : untitled,
      suites: open.map((suite) => suite.name),
      node,
      body: callback
        ? field(callback, "body")
        : (args.slice(1).findLast((arg) => arg.type !== "object") ?? null),
      marks: [...(outer?.marks ?? []), callee, ...args.filter((arg) => arg.type === "object")],
    };
    open.push(found);
    if (role === "test") tests.push(found);
  }
  return tests;
}
