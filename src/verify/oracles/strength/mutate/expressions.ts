import type { Source, SyntaxNode } from "../../../../languages/language.js";
import {
  ancestorsOf,
  bare,
  contains,
  enclosing,
  field,
  find,
  fixedCondition,
  is,
  partsOf,
  sidesOf,
  statementsOf,
} from "../../../../languages/syntax/nodes.js";
import { becoming, isDynamic, type Mutant, quote, replacing } from "../mutant.js";

const table = (entries: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(entries));

const BOUNDARIES = table({ "<": "<=", "<=": "<", ">": ">=", ">=": ">", "..=": ".." });
const FLIPS = table({ true: "false", false: "true", True: "False", False: "True" });
const OPERATORS = table({
  "+": "-",
  "-": "+",
  "*": "/",
  "/": "*",
  "//": "*",
  "%": "*",
  "**": "*",
  "<<": ">>",
  ">>": "<<",
  "&": "|",
  "|": "&",
  "==": "!=",
  "!=": "==",
  "===": "!==",
  "!==": "===",
  in: "not in",
  "not in": "in",
  is: "is not",
  "is not": "is",
});
/** Words in the name of a function, each with its opposite. */
const OPPOSITES = [
  ["min", "max"],
  ["floor", "ceil"],
  ["some", "every"],
  ["any", "all"],
  ["starts", "ends"],
  ["prefix", "suffix"],
];
const HAS_OPPOSITE =
  /^(?:min|max|floor|ceil|some|every|(?:any|all)(?:match)?|(?:starts|ends)_?with|has(?:pre|suf)fix)$/i;
/** Functions that give back the kind of thing that they are given, so that leaving one out breaks no type. */
const STEPS =
  /^(?:trim\w*|[lr]?strip|(?:to_?)?(?:locale)?(?:lower|upper)(?:case)?|casefold|filter|(?:to)?(?:sort(?:ed)?|reversed?)|rev|replace(?:All)?|pad(?:Start|End)|[lr]just|zfill|distinct|abs|round)$/i;
/** Numbers that tune speed or patience, and that no test pins. */
export const TUNING =
  /time_?out|delay|interval|capacity|(?:buffer|chunk|batch|cache|pool)_?size|port\b|version|\bmake\(/i;

/** As in `if (x > most) most = x` or `x < 0 ? 0 : x`: where the two sides are equal, either way gives the same. */
function picksAnOperand(node: SyntaxNode, sides: readonly string[]): boolean {
  const owner = ancestorsOf(node).find((outer) => !is(outer, "parentheses", "binary"));
  if (!owner) return false;
  const [left = "", right = ""] = sides;
  const isSide = (text: string | undefined): boolean =>
    sides.includes(text ?? "") || (right === "0" && text === `-${left}`);
  if (is(owner, "ternary"))
    return [field(owner, "consequence"), field(owner, "alternative")].every((arm) => isSide(arm?.text));
  if (!is(owner, "if")) return false;
  const [only, ...more] = statementsOf(field(owner, "consequence"));
  const [, target, value] = /^(?:return |(\S+) = )?(.*?);?$/s.exec(only?.text ?? "") ?? [];
  return more.length === 0 && isSide(value) && (target === undefined || isSide(target));
}

function binaryMutants(source: Source, node: SyntaxNode): Mutant[] {
  const operator = operatorOf(node);
  const [left, right, third] = partsOf(node);
  if (!operator || !left || !right) return [];
  const sign = operator.text;
  const isOr = ["||", "or", "??"].includes(sign);
  if (isOr || sign === "&&" || sign === "and") {
    const isChain = (side: SyntaxNode): boolean => operatorOf(side)?.text === sign;
    // A compiler may refuse a variable that nothing uses, so there the operand stays and is outvoted.
    const without = (gone: SyntaxNode, kept: SyntaxNode): Mutant => ({
      ...replacing(source, gone, "detail", "", "is left out"),
      splices: isDynamic(source)
        ? becoming(source, node, "detail", kept.text).splices
        : becoming(source, gone, "detail", fixedCondition(source, gone.text, !isOr)).splices,
      narrows: isOr,
    });
    return [...(isChain(left) || sign === "??" ? [] : [without(left, right)]), without(right, left)];
  }
  const boundary = BOUNDARIES.get(sign);
  if (boundary) {
    if (picksAnOperand(node, [left.text, right.text])) return [];
    const signs = third ? node.children.filter((child) => !child.isNamed) : [operator];
    const loop = enclosing(node, "loop", "block");
    const isLoop =
      is(loop, "loop") && sign !== "..=" && node.endIndex <= (field(loop, "body")?.startIndex ?? 0);
    return signs.flatMap((each) => {
      const moved = BOUNDARIES.get(each.text);
      return moved
        ? [
            {
              ...becoming(source, each, isLoop ? "operator" : "boundary", moved),
              narrows: moved.length === 1,
            },
          ]
        : [];
    });
  }
  const other = OPERATORS.get(sign);
  const joinsText = "+%*".includes(sign) && find(node, "string").length > 0;
  return other && !joinsText ? [becoming(source, operator, "operator", other)] : [];
}

function callMutants(source: Source, node: SyntaxNode): Mutant[] {
  const callee = field(node, "function") ?? node;
  const name = (callee.id === node.id || is(callee, "member") ? field(callee, "name") : null) ?? callee;
  if (HAS_OPPOSITE.test(name.text) && !node.text.startsWith("Promise.")) {
    const lower = name.text.toLowerCase();
    const pair = OPPOSITES.find((words) => words.some((word) => lower.includes(word))) ?? [];
    const [word = "", other = ""] = lower.includes(pair[0] ?? "") ? pair : pair.toReversed();
    const at = lower.indexOf(word);
    const initial = name.text[at] === word[0] ? other.charAt(0) : other.charAt(0).toUpperCase();
    return [
      becoming(
        source,
        name,
        "operator",
        name.text.slice(0, at) + initial + other.slice(1) + name.text.slice(at + word.length),
      ),
    ];
  }
  // It works on its argument where it belongs to no object, or to a library.
  const object = field(callee, "object");
  const isMethod = object && !["math", "strings"].includes(object.text.toLowerCase());
  const kept = !STEPS.test(name.text)
    ? null
    : isMethod
      ? object
      : name.text === "filter"
        ? null
        : partsOf(field(node, "arguments"))[0];
  if (!kept || is(node.parent, "statement")) return [];
  const splices = becoming(source, node, "detail", `(${kept.text})`).splices;
  return [{ ...replacing(source, name, "detail", "", "is not called"), splices }];
}

/** Whether it is a key, a label or an index, and no value. */
function isPosition(node: SyntaxNode): boolean {
  const owner = enclosing(node, "case", "entry", "block");
  const isKey = owner && !is(owner, "block") && sidesOf(owner)[0].some((part) => contains(part, node));
  return isKey || (node.previousSibling?.type === "[" && !is(node.parent, "list"));
}

function literalMutants(source: Source, node: SyntaxNode): Mutant[] {
  const { parent, text } = node;
  if (!parent || isPosition(node)) return [];
  const flipped = FLIPS.get(text);
  if (flipped) {
    const isEndless = is(is(parent, "parentheses") ? parent.parent : parent, "loop");
    return isEndless ? [] : [becoming(source, node, "literal", flipped)];
  }
  if (is(node, "string")) {
    // Sentences and the tables outside functions are seldom tested word for word.
    const isValue =
      /^(["'])(?!\1\1)/.test(text) && text.split(" ", 3).length < 3 && enclosing(node, "function");
    return isValue ? [becoming(source, node, "literal", '"~"')] : [];
  }
  // A boundary mutant already moves the number in a comparison.
  if (BOUNDARIES.has(operatorOf(parent)?.text ?? "") || TUNING.test(parent.parent?.text.slice(0, 120) ?? ""))
    return [];
  const [, whole, rest] = /^(\d{1,15})((?:\.\d+)?[a-z]?\d*)$/i.exec(text.replaceAll("_", "")) ?? [];
  return whole && !/^0[xbo]/i.test(text)
    ? [becoming(source, node, "literal", `${Number(whole) + 1}${rest}`)]
    : [];
}

/** The small changes that can be made to this very node, not to those within it. */
export function expressionMutants(source: Source, node: SyntaxNode): Mutant[] {
  if (is(node, "binary")) return binaryMutants(source, node);
  if (is(node, "call")) return callMutants(source, node);
  const isLiteral =
    is(node, "string") || isNumber(node) || (node.namedChildCount === 0 && FLIPS.has(node.text));
  return isLiteral ? literalMutants(source, node) : [];
}

/** The mutant in which a condition always or never holds. */
export function conditionMutants(
  source: Source,
  condition: SyntaxNode,
  value: boolean,
  kind: Mutant["kind"],
): Mutant[] {
  const inner = bare(condition);
  if (is(inner, "function")) return [];
  const mutant = replacing(source, inner, kind, fixedCondition(source, inner.text, value), "");
  return [
    { ...mutant, when: `${quote(inner.text)} on line ${mutant.line} is ${value ? "always" : "never"} true` },
  ];
}

export function operatorOf(node: SyntaxNode): SyntaxNode | null {
  return is(node, "binary") ? (field(node, "operator") ?? node.child(1)) : null;
}

export function isNumber(node: SyntaxNode): boolean {
  return node.childCount === 0 && !is(node.parent, "string") && /^\.?\d/.test(node.text);
}
