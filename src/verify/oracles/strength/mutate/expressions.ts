import type { SyntaxNode } from "../../../../languages/language.js";
import {
  ancestorsOf,
  bare,
  contains,
  enclosing,
  field,
  fixedCondition,
  is,
  partsOf,
  sidesOf,
  sourceOf,
  statementsOf,
} from "../../../../languages/syntax/nodes.js";
import { isDynamic, type Mutant, replacing } from "../mutant.js";

/** Each item is `a:b`, for "b stands in for a". The first item for a word counts, and works both ways. */
function swaps(list: string): ReadonlyMap<string, string> {
  const pairs = list.split(", ").map((item) => item.split(":") as [string, string]);
  return new Map(pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]).reverse());
}

const BOUNDARIES = swaps("<:<=, >:>=, ..=:..");
const FLIPS = swaps("true:false, True:False");
const OPERATORS = swaps("+:-, *:/, //:*, %:*, **:*, <<:>>, &:|, ==:!=, ===:!==, in:not in, is:is not");
const OPPOSITES = swaps(
  "min:max, Min:Max, floor:ceil, Floor:Ceil, some:every, any:all, Any:All, anyMatch:allMatch, startsWith:endsWith, StartsWith:EndsWith, startswith:endswith, starts_with:ends_with, HasPrefix:HasSuffix",
);
/** Functions that give back the kind of thing that they are given, so that leaving one out breaks no type. */
const STEPS =
  /^(?:trim\w*|[lr]?strip|(?:to_?)?(?:locale)?(?:lower|upper)(?:case)?|casefold|filter|(?:to)?(?:sort(?:ed)?|reversed?)|rev|replace(?:All)?|pad(?:Start|End)|[lr]just|zfill|distinct|abs|round)$/i;
/** Numbers that tune speed or patience, and that no test pins. */
export const TUNING =
  /time_?out|delay|interval|capacity|(?:buffer|chunk|batch|cache|pool)_?size|port\b|version|\bmake\(/i;
export const CONNECTIVES: readonly string[] = ["||", "or", "??", "&&", "and"];

export function operatorOf(node: SyntaxNode): SyntaxNode | null {
  return is(node, "binary") ? (field(node, "operator") ?? node.child(1)) : null;
}

export function isNumber(node: SyntaxNode): boolean {
  return node.childCount === 0 && !is(node.parent, "string") && /^\.?\d/.test(node.text);
}

/** As in `if (x > most) most = x` or `x < 0 ? 0 : x`: where the two sides are equal, either way gives the same. */
function picksAnOperand(owner: SyntaxNode | undefined, left: string, right: string): boolean {
  const isSide = (text?: string): boolean =>
    text === left || text === right || (right === "0" && text === `-${left}`);
  const [only, ...more] = statementsOf(field(owner, "consequence"));
  const [, target, value] = /^(?:return |(\S+) = )?(.*?);?$/s.exec(only?.text ?? "") ?? [];
  const other = is(owner, "ternary") ? field(owner, "alternative")?.text : target;
  return more.length === 0 && isSide(value) && (other === undefined || isSide(other));
}

function binaryMutants(node: SyntaxNode): Mutant[] {
  const [operator, left, right] = [operatorOf(node), ...partsOf(node)];
  if (!operator || !left || !right) return [];
  const sign = operator.text;
  if (CONNECTIVES.includes(sign)) {
    const narrows = sign !== "&&" && sign !== "and";
    // A compiler may refuse a variable that nothing uses, so there the operand stays and is outvoted.
    const leaveOut = (gone: SyntaxNode, kept: SyntaxNode): Mutant =>
      isDynamic(sourceOf(node))
        ? replacing(gone, "detail", kept.text, "is left out", node)
        : replacing(gone, "detail", fixedCondition(gone, !narrows), "is left out");
    const isLeftKept = operatorOf(left)?.text === sign || sign === "??";
    return [isLeftKept ? [] : leaveOut(left, right), leaveOut(right, left)]
      .flat()
      .map((one) => ({ ...one, narrows }));
  }
  const other = OPERATORS.get(sign);
  if (other)
    return "+%*".includes(sign) && /["'`]/.test(node.text) ? [] : [replacing(operator, "operator", other)];
  const owner = ancestorsOf(node).find((outer) => !is(outer, "parentheses", "binary"));
  if (sign === ".." || picksAnOperand(owner, left.text, right.text)) return [];
  const kind = sign !== "..=" && (is(owner, "loop") || is(owner?.parent, "loop")) ? "operator" : "boundary";
  return node.children.flatMap((each) => {
    const moved = BOUNDARIES.get(each.type);
    return moved ? [{ ...replacing(each, kind, moved), narrows: moved.length === 1 }] : [];
  });
}

function callMutants(node: SyntaxNode): Mutant[] {
  const callee = field(node, "function") ?? node;
  const [name, object] = [field(callee, "name") ?? callee, field(callee, "object")];
  const opposite = OPPOSITES.get(name.text);
  if (opposite && object?.text !== "Promise") return [replacing(name, "operator", opposite)];
  if (!STEPS.test(name.text) || is(node.parent, "statement")) return [];
  // It works on its argument where it belongs to no object, or to a library.
  const isMethod =
    name.text === "filter" || (object && !["math", "strings"].includes(object.text.toLowerCase()));
  const kept = isMethod ? object : partsOf(field(node, "arguments"))[0];
  return kept ? [replacing(name, "detail", `(${kept.text})`, "is not called", node)] : [];
}

/** Another literal of its kind. None for a key, a label, an index, or what is seldom tested exactly. */
function otherLiteral(node: SyntaxNode): string | undefined {
  const { parent, text } = node;
  const owner = enclosing(node, "case", "entry", "block");
  const isKey = owner && !is(owner, "block") && sidesOf(owner)[0].some((part) => contains(part, node));
  if (!parent || isKey || (node.previousSibling?.type === "[" && !is(parent, "list"))) return undefined;
  if (FLIPS.has(text))
    return is(is(parent, "parentheses") ? parent.parent : parent, "loop") ? undefined : FLIPS.get(text);
  // Sentences and the tables outside functions are seldom tested word for word.
  if (/^(["'])(?!\1\1)/.test(text))
    return text.split(" ", 3).length < 3 && enclosing(node, "function") ? '"~"' : undefined;
  // A boundary mutant already moves the number in a comparison.
  const isMoot =
    BOUNDARIES.has(operatorOf(parent)?.text ?? "") || TUNING.test(parent.parent?.text.slice(0, 120) ?? "");
  const [, whole, rest] = /^(?!0[xbo])(\d{1,15})((?:\.\d+)?[a-z]?\d*)$/i.exec(text.replaceAll("_", "")) ?? [];
  return whole && !isMoot ? `${Number(whole) + 1}${rest}` : undefined;
}

/** The small changes that can be made to this very node, not to those within it. */
export function expressionMutants(node: SyntaxNode): Mutant[] {
  if (is(node, "binary")) return binaryMutants(node);
  if (is(node, "call")) return callMutants(node);
  const isLiteral = is(node, "string") || isNumber(node) || (!node.namedChildCount && FLIPS.has(node.text));
  const other = isLiteral && otherLiteral(node);
  return other ? [replacing(node, "literal", other)] : [];
}

/** The mutant in which a condition always or never holds. */
export function conditionMutant(condition: SyntaxNode, value: boolean, kind: Mutant["kind"]): Mutant {
  const inner = bare(condition);
  return replacing(inner, kind, fixedCondition(inner, value), `is ${value ? "always" : "never"} true`);
}
