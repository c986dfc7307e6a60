import { field, partsOf } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import { becoming, type Mutant, quote, replacing } from "../mutant.js";
import {
  BINARY,
  bare,
  CALL,
  CASE,
  calleeOf,
  enclosing,
  IF,
  isFunction,
  LOOP,
  NUMBER,
  operatorOf,
  statementsOf,
  TERNARY,
  ternaryParts,
} from "../shapes.js";

const table = (entries: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(entries));

const BOUNDARIES = table({ "<": "<=", "<=": "<", ">": ">=", ">=": ">" });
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
const OPPOSITES = table({
  min: "max",
  max: "min",
  Min: "Max",
  Max: "Min",
  floor: "ceil",
  ceil: "floor",
  Floor: "Ceil",
  Ceil: "Floor",
  some: "every",
  every: "some",
  any: "all",
  all: "any",
  anyMatch: "allMatch",
  allMatch: "anyMatch",
  startsWith: "endsWith",
  endsWith: "startsWith",
  startswith: "endswith",
  endswith: "startswith",
  starts_with: "ends_with",
  ends_with: "starts_with",
  HasPrefix: "HasSuffix",
  HasSuffix: "HasPrefix",
});
/** Methods that give back the kind of thing that they are called on, so that leaving one out breaks no type. */
const STEPS =
  /^(?:trim(?:Start|End|_start|_end)?|[lr]?strip|to(?:Locale)?(?:Lower|Upper)Case|lower|upper|casefold|filter|sort|sorted|toSorted|reverse|toReversed|rev|replace(?:All)?|pad(?:Start|End)|[lr]just|zfill|distinct|abs)$/;
const WRAPPERS =
  /^(?:sorted|reversed|abs|round|[Mm]ath\.(?:[Aa]bs|[Rr]ound)|strings\.(?:TrimSpace|ToLower|ToUpper))$/;
const TEXT = /^(?:string|string_literal|interpreted_string_literal)$/;
/** Numbers that tune speed or patience, and that no test pins. */
export const TUNING =
  /time_?out|delay|interval|capacity|(?:buffer|chunk|batch|cache|pool)_?size|port\b|version|\bmake\(/i;

/** As in `if (x > most) most = x` or `x < 0 ? 0 : x`: where the two sides are equal, either way gives the same. */
function picksAnOperand(node: SyntaxNode, sides: readonly string[]): boolean {
  const owner = enclosing(
    node,
    (outer) => !/^parenthesized|^b(?:inary_expression|oolean_operator)$/.test(outer.type),
  );
  if (!owner) return false;
  const [left = "", right = ""] = sides;
  const isSide = (text: string | undefined): boolean =>
    sides.includes(text ?? "") || (right === "0" && text === `-${left}`);
  if (TERNARY.test(owner.type))
    return ternaryParts(owner)
      .slice(1)
      .every((arm) => isSide(arm?.text));
  if (!IF.test(owner.type)) return false;
  const [only, ...more] = statementsOf(field(owner, "consequence"));
  const [, target, value] = /^(?:return |(\S+) = )?(.*?);?$/s.exec(only?.text ?? "") ?? [];
  return more.length === 0 && isSide(value) && (target === undefined || isSide(target));
}

function binaryMutants(source: Source, node: SyntaxNode): Mutant[] {
  const operator = operatorOf(node);
  const [left, right, third] = partsOf(node);
  if (!operator || !left || !right) return [];
  const sign = operator.text;
  const isOr = /^(?:\|\||or|\?\?)$/.test(sign);
  if (isOr || /^(?:&&|and)$/.test(sign)) {
    const isChain = (side: SyntaxNode): boolean => operatorOf(side)?.text === sign;
    // Go refuses a variable that nothing uses, so there the operand stays and is outvoted.
    const without = (gone: SyntaxNode, kept: SyntaxNode): Mutant => ({
      ...replacing(source, gone, "detail", "", "is left out"),
      splices:
        source.language === "go"
          ? becoming(source, gone, "detail", `(${isOr ? "false &&" : "true ||"} (${gone.text}))`).splices
          : becoming(source, node, "detail", kept.text).splices,
      narrows: isOr,
    });
    return [...(isChain(left) || sign === "??" ? [] : [without(left, right)]), without(right, left)];
  }
  const boundary = BOUNDARIES.get(sign);
  if (boundary) {
    if (picksAnOperand(node, [left.text, right.text])) return [];
    const signs = third ? node.childrenForFieldName("operators") : [operator];
    const isLoop = LOOP.test(
      enclosing(node, (outer) => !/^parenthesized|^for_clause/.test(outer.type))?.type ?? "",
    );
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
  const joinsText = [left, right].some((side) => /["'`]/.test(side.text)) && /^[+%*]$/.test(sign);
  return other && !joinsText && (sign !== "in" || source.language === "python")
    ? [becoming(source, operator, "operator", other)]
    : [];
}

function callMutants(source: Source, node: SyntaxNode): Mutant[] {
  const callee = field(node, "function") ?? node;
  const name =
    ["property", "attribute", "field", "name"].map((part) => field(callee, part)).find(Boolean) ?? callee;
  const opposite = OPPOSITES.get(name.text);
  const path = calleeOf(node);
  if (opposite && !path.startsWith("Promise.")) return [becoming(source, name, "operator", opposite)];
  const kept = WRAPPERS.test(path)
    ? partsOf(field(node, "arguments"))[0]
    : STEPS.test(name.text)
      ? (field(callee, "object") ?? field(callee, "value"))
      : null;
  if (!kept || node.parent?.type === "expression_statement") return [];
  const splices = becoming(source, node, "detail", `(${kept.text})`).splices;
  return [{ ...replacing(source, name, "detail", "", "is not called"), splices }];
}

function literalMutants(source: Source, node: SyntaxNode): Mutant[] {
  const { parent, text } = node;
  if (
    !parent ||
    CASE.test(parent.type) ||
    /pattern|label|subscript|index/.test(parent.type) ||
    field(parent, "key")?.id === node.id
  )
    return [];
  if (/^(?:true|false)$/i.test(text)) {
    const flipped = { true: "false", false: "true", True: "False", False: "True" }[text];
    const isEndless = LOOP.test(
      (parent.type === "parenthesized_expression" ? parent.parent : parent)?.type ?? "",
    );
    return flipped && !isEndless ? [becoming(source, node, "literal", flipped)] : [];
  }
  if (TEXT.test(node.type)) {
    // Sentences and the tables outside functions are seldom tested word for word.
    const isValue =
      /^(["'])(?!\1\1)/.test(text) && text.split(" ", 3).length < 3 && enclosing(node, isFunction);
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
  const { type } = node;
  if (BINARY.test(type)) return binaryMutants(source, node);
  if (CALL.test(type)) return callMutants(source, node);
  if (NUMBER.test(type) || TEXT.test(type) || /^(?:true|false|boolean_literal)$/.test(type))
    return literalMutants(source, node);
  const range = type === "range_expression" ? node.children.find((child) => child.type === "..=") : undefined;
  return range ? [becoming(source, range, "boundary", "..")] : [];
}

/** A condition that always or never holds. It is still written, so that its variables stay in use. */
export function fixedCondition(
  source: Source,
  condition: SyntaxNode,
  value: boolean,
  kind: Mutant["kind"],
): Mutant[] {
  const inner = bare(condition);
  if (/^let_/.test(inner.type) || isFunction(inner)) return [];
  const python = value ? "True or" : "False and";
  const head = source.language === "python" ? python : value ? "true ||" : "false &&";
  const mutant = replacing(source, inner, kind, `(${head} (${inner.text}))`, "");
  return [
    { ...mutant, when: `${quote(inner.text)} on line ${mutant.line} is ${value ? "always" : "never"} true` },
  ];
}
