import type { Language } from "../language.js";
import { contains, field, lineOf } from "./nodes.js";
import type { Source, SyntaxNode } from "./parse.js";
import { codeOf, keyOf, type Token, tokensOf } from "./tokens.js";

export interface Assertion {
  node: SyntaxNode;
  line: number;
  /** What is asserted, without its failure message where that stands apart. */
  tokens: Token[];
  key: string;
  /** 0 cannot fail, 1 rules out little, 2 allows a range of results, 3 allows one. */
  strength: number;
}

const CALLS = ["call_expression", "call", "method_invocation", "macro_invocation"];
const HELPER = String.raw`(?:self\.|this\.)?_?(?:assert|expect|verify|check|must)(?:[A-Z_]\w*)?!?\s*[(<]`;
const STARTS: Record<Language["id"], RegExp> = (() => {
  const script = new RegExp(
    String.raw`^(?:${HELPER}|(?:\w+\.)?(?:assert|expect|should|strict)\s*\.(?!any|\w+Containing|extend)|(?:t\.)?(?:(?:not)?(?:deep)?(?:strict)?equals?|ok|throws(?:Async)?|rejects)\s*\(|t\.(?:is|not|true|false|truthy|falsy|same|like|match|regex|snapshot|fail)\s*\()`,
    "i",
  );
  return {
    javascript: script,
    typescript: script,
    python: new RegExp(String.raw`^(?:${HELPER}|(?:\w+\.)*(?:assert\w*|fail|raises|warns)\s*\()`),
    go: new RegExp(
      String.raw`^(?:${HELPER}|(?:assert|require|is|s|suite)\.(?!New|Run|T\()[A-Z]\w*\(|Expect\()`,
    ),
    rust: new RegExp(String.raw`^(?:\w+::)*(?:\w+_(?=assert))?${HELPER}`),
    java: new RegExp(String.raw`^(?:[A-Z]\w*\.|org\.[\w.]+\.)?(?:${HELPER}|fail\()`),
  };
})();

/** How a Go test, or any test without a library, reports a failure. */
const FAILS = /^\{?\s*(?:\w+\.(?:Error|Fatal|Fail)\w*\(|throw new |raise AssertionError|panic!?\()/m;

const VAGUE =
  /\.not\.|toBe(?:Defined|Truthy|Falsy|InstanceOf|TypeOf)|\.(?:exist|ok)$|[nN]ot_?(?:Null|Nil|Empty|Zero|Same|(?:Deep)?(?:Strict)?Equals?)|IsNot|is not |assert_ne|isinstance|InstanceOf|IsInstance|IsType|typeof |\.is_(?:ok|some)\(|expect\.any(?:thing)?\(|\bANY\b|[dD]oesNotThrow|toHaveBeenCalled\(\)|assert_called\(\)|\((?:Base)?Exception[).]|Throwable\.class|toThrow(?:Error)?\(\)|\|\||\bor\b/;
const PARTIAL =
  /[cC]ontain|[iI]nclude|[mM]atch(?!=|(?:Inline|File)?Snapshot)|Regex|[cC]loseTo|approx|isclose|Almost|InDelta|InEpsilon|Greater|Less|Between|[sS]tarts_?[wW]ith|[eE]nds_?[wW]ith|Has(?:Prefix|Suffix)|assertIn|\bin\b|toHave(?:Length|Property)|hasSize|\blen\(|\.length\b|\.size\(|\.Len\(|\b[aA]bs\(|[^=-][<>]=?-?\d|partialDeep/;
const TRUTH = /^(?:assert(?![\w.!])|(?:\w+\.)*(?:ok|assertTrue|True|truthy)\(|assert!)/;
const ASSERTING =
  /^(?:t|[aA]ssert\w*|ok|to(?:Be\w*|(?:Strict)?Equal)?|be|not|is(?:True|False|EqualTo)?|\w*[eE]quals?|True)$/;

/** Asserts only constants, compares a thing with itself, or has an escape such as `|| true`. */
function cannotFail(tokens: readonly Token[], code: string): boolean {
  if (/(?:\|\||\bor )(?:true|True|1\b)|[( ](?:true\|\||True or)/.test(code)) return true;
  // An `expect` with no matcher.
  if (/^expect\((?!.*\)\.)/.test(code)) return true;
  if (/\bfail\b|\bfalse\)?(?:""\))?$|assert False/i.test(code)) return false;
  const operands = tokens.filter(
    ({ kind, text }, index) =>
      index > 0 && kind !== "sign" && !(tokens[index - 1]?.text === "." && ASSERTING.test(text)),
  );
  if (!/^(?:self\.|\w+\.)?(?:assert(?:_eq|_ne|Equals?|True|That)?|expect|ok|equal|require)\b/.test(code))
    return false;
  if (operands.length > 0 && operands.every((token) => token.kind !== "word")) return true;
  const half = operands.length / 2;
  // Two calls may differ, as in a test of caching.
  const hasCall = operands.some((token) => tokens[tokens.indexOf(token) + 1]?.text === "(");
  return half >= 1 && !hasCall && keyOf(operands.slice(0, half)) === keyOf(operands.slice(half));
}

function strengthOf(tokens: readonly Token[]): number {
  const code = codeOf(tokens);
  if (cannotFail(tokens, code)) return 0;
  if (VAGUE.test(code) || (TRUTH.test(code) && /!=/.test(code))) return 1;
  if (PARTIAL.test(code)) return 2;
  return TRUTH.test(code) && !/==|\bis\b|[eE]qual/.test(code) ? 1 : 3;
}

/** The condition says when the test fails, so its sense is the opposite of an assertion's. */
function guardStrength(tokens: readonly Token[]): number {
  const code = codeOf(tokens);
  if (/(?:^|&&)false(?:$|&&)|(?:^|\))([\w.]+)!=\1$/.test(code)) return 0;
  if (/&&/.test(code) || /[^!=]==(?:nil|""|0)$/.test(code)) return 1;
  return /!=|!\S*Equal/.test(code) && !/\blen\(/.test(code) ? 3 : 2;
}

function isAssertion(node: SyntaxNode, source: Source): boolean {
  if (node.type === "assert_statement") return true;
  if (node.type.startsWith("if_")) return FAILS.test(field(node, "consequence")?.text ?? "");
  const head = source.text.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + 200));
  return STARTS[source.language].test(head) || /^[^\n]*\.should\./.test(head);
}

/** The assertions under `root`, in order. A call of a helper named like `checkTotal` counts as one. */
export function assertionsOf(root: SyntaxNode, source: Source): Assertion[] {
  const found: Assertion[] = [];
  for (let node of root.descendantsOfType([...CALLS, "assert_statement", "if_statement", "if_expression"])) {
    const last = found.at(-1)?.node;
    if ((last && contains(last, node)) || !isAssertion(node, source)) continue;
    const isGuard = node.type.startsWith("if_");
    // Chai ends in a property, as in `expect(x).to.be.true`.
    while (!isGuard && node.parent?.type === "member_expression") node = node.parent;
    const parts = isGuard ? [field(node, "initializer"), field(node, "condition")] : [node];
    const tokens = parts.flatMap((part) => (part ? tokensOf(part, source.text) : []));
    const strength = isGuard ? guardStrength(tokens) : strengthOf(tokens);
    found.push({
      node: isGuard ? (parts[1] ?? node) : node,
      line: lineOf(node),
      tokens,
      key: keyOf(tokens),
      strength,
    });
  }
  return found;
}
