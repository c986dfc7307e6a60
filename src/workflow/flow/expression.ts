import { textOf } from "./result.js";
import { parseReference, type Reference, type Resolve } from "./template.js";

export type Expression =
  | { literal: unknown }
  | { reference: Reference }
  | { not: Expression }
  | { operator: string; left: Expression; right: Expression };

const MAX_TOKENS = 500;
const TOKEN = /("[^"]*"|'[^']*'|\$\{|[=!]==?|[<>]=?|&&|\|\||[!(){}]|[\p{L}\p{N}_.[\]-]+|\S)/gu;
const LEVELS: readonly (readonly string[])[] = [
  ["||", "or"],
  ["&&", "and"],
  ["==", "===", "!=", "!==", "<", "<=", ">", ">=", "contains"],
];
const WORDS: Readonly<Record<string, unknown>> = { true: true, false: false, null: null };

function operand(token: string | undefined): Expression {
  if (token === undefined) throw new SyntaxError("it ends where a value should follow");
  if (/^(["']).*\1$/s.test(token)) {
    if (!token.includes("${")) return { literal: token.slice(1, -1) };
    const inner = /^.\$\{([^{}]*)\}.$/.exec(token)?.[1];
    if (inner === undefined) throw new SyntaxError(`${token} mixes text with a reference`);
    return { reference: parseReference(inner) };
  }
  if (Object.hasOwn(WORDS, token)) return { literal: WORDS[token] };
  if (Number.isFinite(Number(token))) return { literal: Number(token) };
  if (/^\p{L}/u.test(token)) return { reference: parseReference(token) };
  throw new SyntaxError(`"${token}" stands where a value should`);
}

/** Parsed before any value is known, so that nothing an agent wrote can act as an operator. */
export function parseExpression(source: string): Expression {
  const tokens = [...source.trim().matchAll(TOKEN)].map((match) => match[1] ?? "");
  if (tokens.length > MAX_TOKENS) throw new SyntaxError(`it has more than ${MAX_TOKENS} parts`);
  function unary(): Expression {
    const token = tokens.shift();
    if (token === "!" || token === "not") return { not: unary() };
    if (token !== "(" && token !== "${") return operand(token);
    const inner = binary(0);
    const close = token === "(" ? ")" : "}";
    if (tokens.shift() !== close) throw new SyntaxError(`a "${close}" is missing`);
    return inner;
  }
  function binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return unary();
    let left = binary(level + 1);
    while (operators.includes(tokens[0] ?? "")) {
      left = { operator: tokens.shift() ?? "", left, right: binary(level + 1) };
    }
    return left;
  }
  const expression = binary(0);
  if (tokens.length > 0) throw new SyntaxError(`"${tokens[0]}" is not an operator`);
  return expression;
}

export function referencesOf(expression: Expression): Reference[] {
  if ("reference" in expression) return [expression.reference];
  if ("not" in expression) return referencesOf(expression.not);
  return "operator" in expression
    ? [...referencesOf(expression.left), ...referencesOf(expression.right)]
    : [];
}

/** Replies and inputs are text, so "false" and "no" are false. So is a review that rejects. */
export function isTrue(value: unknown): boolean {
  if (typeof value === "string") return !/^(?:|false|no|0|null)\.?$/i.test(value.trim());
  if (Array.isArray(value)) return value.length > 0 && value.every(isTrue);
  return typeof value === "object" && value !== null && "approved" in value
    ? value.approved === true
    : Boolean(value);
}

function numberOf(value: unknown): number {
  if (value === null) return 0;
  const text = textOf(value).trim();
  return text === "" ? Number.NaN : Number(text);
}

function equal(left: unknown, right: unknown): boolean {
  if (left === null || right === null) return left === right;
  return numberOf(left) === numberOf(right) || textOf(left).trim() === textOf(right).trim();
}

/** Throws a RangeError when it is asked to order something that is not a number. */
export function evaluate(expression: Expression, resolve: Resolve): unknown {
  if ("literal" in expression) return expression.literal;
  if ("reference" in expression) return resolve(expression.reference);
  if ("not" in expression) return !isTrue(evaluate(expression.not, resolve));
  const { operator } = expression;
  const left = evaluate(expression.left, resolve);
  if (operator === "||" || operator === "or")
    return isTrue(left) || isTrue(evaluate(expression.right, resolve));
  if (operator === "&&" || operator === "and")
    return isTrue(left) && isTrue(evaluate(expression.right, resolve));
  const right = evaluate(expression.right, resolve);
  if (operator === "contains") return textOf(left).includes(textOf(right));
  if (/^[=!]/.test(operator)) return equal(left, right) === operator.startsWith("=");
  const [a = 0, b = 0] = [left, right].map((side) => {
    if (!Number.isNaN(numberOf(side))) return numberOf(side);
    throw new RangeError(`"${textOf(side).slice(0, 60)}" is not a number, so ${operator} cannot compare it`);
  });
  return a === b ? operator.endsWith("=") : a < b === operator.startsWith("<");
}
