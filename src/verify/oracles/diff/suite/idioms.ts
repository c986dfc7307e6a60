// How the usual frameworks skip, focus and mock. Patterns match code as `codeOf` writes it.
import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { FUNCTION_TYPES } from "../../../../languages/syntax/functions.js";
import { ancestorsOf, contains, field, partsOf } from "../../../../languages/syntax/nodes.js";
import type { SyntaxNode } from "../../../../languages/syntax/parse.js";
import type { Unit } from "./unit.js";

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "gm");

export const SKIP: RegExp = anyOf(
  /\b(?:it|test|describe|suite|context|specify|t|this|ctx)(?:\.\w+)?\.(?:skip|todo|failing|fails|fixme|skipIf|runIf)\b/,
  /^x(?:it|test|describe|context|specify)\b|\b(?:skip|todo|fails|ignore):(?!false)|(?<![.\w])(?:skip|pending)\(/,
  /\b(?:pytest|mark|unittest)\.(?:skip\w*|xfail|importorskip|expectedFailure)|@(?:skip\w*|expectedFailure)|[sS]kipTest\b|__test__=False/,
  /\bcollect_ignore|pytest_(?:ignore_collect|collection_modifyitems|runtest_makereport|pyfunc_call|sessionfinish)/,
  /\.Skip(?:f|Now)?\(|\b(?:process\.exit|os\._?[eE]xit|sys\.exit|System\.exit|process::exit)\(0?\)|process\.exitCode=0/,
  /#!?\[(?:ignore|should_panic|cfg_attr\(|cfg\((?!test\)))/,
  /@(?:[\w.]+\.)?(?:Disabled\w*|Ignore|Enabled\w+)|\b(?:[aA]ssume(?:True|False|That|NotNull)|assumingThat|Assumptions\.abort)\(|enabled=false/,
);

export const FOCUS: RegExp = anyOf(
  /\b(?:it|test|describe|suite|context|specify)(?:\.\w+)?\.only\b|^f(?:it|describe)\b|^\{.*\bonly:true/,
);

export const MOCK: RegExp = anyOf(
  /\b(?:jest|vi|sinon|mock)\.(?:mock|doMock|spyOn|stub|replace|method|module|unstable_mockModule)\(|\.mock(?:Return|Resolved|Implementation)\w*\(|require\.cache/,
  /\b(?:monkeypatch\.set(?:attr|item)|patch(?:\.object)?|setattr)\(|sys\.modules\[|return_value=|\.\w+=lambda/,
  /\b(?:mock|mockStatic|spy|doReturn)\(|\.thenReturn\(/,
);

/** A skip that leaves the test running somewhere, such as on other platforms. */
const CONDITIONAL =
  /skipif|skipunless|runIf|importorskip|xfail\((?!""|reason|strict|\))|cfg(?:_attr)?\((?!any\(\)|all\(test any)|(?:Disabled|Enabled)(?:On|If|For|In)|[aA]ssum|(?:skip|todo):(?!true|"")|pytest_/i;
const ALWAYS = /(?:if|assumeTrue)[( ](?:true|false|1)\b/i;

export function isConditional(code: string, skip: string): boolean {
  const at = code.lastIndexOf(skip);
  const lead = code.slice(Math.max(code.lastIndexOf("\n", at), code.lastIndexOf("}", at)) + 1, at);
  const mark = code.slice(at, at + skip.length + 12);
  return (
    (/\b(?:if|else|except|catch)\b|\?/.test(lead) || CONDITIONAL.test(mark)) && !ALWAYS.test(lead + mark)
  );
}

/** The first match of `pattern` in `now` that `old` did not have as often. */
export function gained(pattern: RegExp, old: string, now: string): string | undefined {
  const had: string[] = old.match(pattern) ?? [];
  return now.match(pattern)?.find((match) => {
    const index = had.indexOf(match);
    return index === -1 || !had.splice(index, 1);
  });
}

/** The test has failed by then, so leaving hides nothing. */
const REPORTS_FAILURE = /^(?:\w+\.(?:Errorf?|Fatalf?|Fail(?:Now)?)|(?:\w+\.)?fail)\(/;

/** Statements by which a test leaves, or a table's loop moves on, before its last assertion. */
export function earlyExits(unit: Unit): SyntaxNode[] {
  const last = unit.assertions.at(-1)?.node;
  if (!last) return [];
  const types = [
    "return_statement",
    "return_expression",
    "continue_statement",
    "continue_expression",
    "break_statement",
  ];
  return unit.nodes
    .flatMap((node) => node.descendantsOfType(types))
    .filter((exit) => !REPORTS_FAILURE.test(exit.previousNamedSibling?.text ?? ""))
    .filter((exit) => {
      const owner = ancestorsOf(exit).find((outer) => FUNCTION_TYPES.includes(outer.type));
      return exit.endIndex <= last.startIndex && (!owner || contains(owner, last));
    });
}

const CATCHING_CALL = /^(?:[\w.:]*(?:catch_unwind|setTimeout|setImmediate|nextTick)\b|go func|.*\.catch$)/s;

function swallows(outer: SyntaxNode, inner: SyntaxNode): boolean {
  if (outer.type.startsWith("try_") && outer.type.endsWith("statement")) {
    const handlers = partsOf(outer).filter((part) => /^(?:catch|except)_clause$/.test(part.type));
    const body = field(outer, "body");
    return (
      !!body &&
      contains(body, inner) &&
      handlers.some((handler) => !/\b(?:throw|raise|fail)\b/.test(handler.text))
    );
  }
  if (outer.type === "with_statement")
    return /^with [^\n]*(?:suppress\(|[rR]aises\(AssertionError)/.test(outer.text);
  if (outer.type === "call_expression") return CATCHING_CALL.test(field(outer, "function")?.text ?? "");
  return false;
}

/** How many layers stand between an assertion and the test's result: handlers that swallow, and conditions. */
export function shielding(unit: Unit, { node }: Assertion): { caught: number; guarded: number } {
  const around = ancestorsOf(node).filter((outer) => unit.nodes.some((root) => contains(root, outer)));
  const isGuard = (outer: SyntaxNode): boolean =>
    /^if_(?:statement|expression)$/.test(outer.type) && field(outer, "condition")?.id !== node.id;
  return {
    caught: around.filter((outer) => swallows(outer, node)).length,
    guarded: around.filter(isGuard).length,
  };
}
