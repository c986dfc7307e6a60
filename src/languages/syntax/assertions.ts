import type { SyntaxNode } from "../language.js";
import { contains, field, find, is, lineOf, sourceOf, statementsOf } from "./nodes.js";
import { codeOf, isLiteral, keyOf, spaced, type Token, tokensOf } from "./tokens.js";

export interface Assertion {
  /** For an `if` that reports a failure, its condition. */
  node: SyntaxNode;
  line: number;
  tokens: Token[];
  key: string;
  /** `none` cannot fail, `loose` allows many results, and `exact` allows one. */
  strength: "none" | "loose" | "exact";
}

const HELPER = /^(?:self\.|\$?this(?:\.|->))?_?(?:assert|expect|verify|check|must)(?:[A-Z_]\w*)?!?\s*[(<]/;

// Assertion libraries use the same English in every language.
const words = (list: string): Set<string> => new Set(list.split(" "));
const ASSERTING = words(
  "self this t assert expect require check should that to be is are eq equal equals strict deep same ok true",
);
const EXACT = words("== === eq streq equal equals be is same throws throw raises raise snapshot");
const LOOSE = words(
  "!= !== || <= >= or in not ne any anything defined truthy falsy exist instance isinstance typeof some contain contains include includes regex close near approx isclose almost delta epsilon greater less gt lt ge le between starts ends startswith endswith prefix suffix length len abs partial",
);

/** The words that say how it compares: signs, keywords, and the parts of each name that is no plain variable. */
function vocabularyOf(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ kind, text }, index) => {
    const isMatcher =
      [".", "to", undefined].includes(tokens[index - 1]?.text) ||
      tokens[index + 1]?.text === "(" ||
      text.startsWith("should");
    return kind === "sign" || kind === "keyword" || (kind === "name" && isMatcher)
      ? spaced(text).split(" ")
      : [];
  });
}

/** It asserts only constants, compares a thing with itself, or has an escape such as `|| true`. */
function cannotFail(tokens: readonly Token[], code: string): boolean {
  if (/(?:\|\||\bor )(?:true|1)\b|[( ]true(?:\|\|| or )|^expect\((?!.*\)\.)/i.test(code)) return true;
  const isAsserting = ({ kind, text }: Token): boolean =>
    kind !== "constant" &&
    kind !== "string" &&
    spaced(text)
      .split(" ")
      .every((word) => ASSERTING.has(word));
  const operands = tokens.filter((token) => token.kind !== "sign" && !isAsserting(token));
  if (operands.every(isLiteral)) return operands.length > 0 && !/\bfalse\b|\b0\)?$/i.test(code);
  // Two calls may differ, as in a test of caching.
  const hasCall = tokens.some(
    (token, index) => tokens[index + 1]?.text === "(" && token.kind === "name" && !isAsserting(token),
  );
  const half = operands.length / 2;
  return half >= 1 && !hasCall && keyOf(operands.slice(0, half)) === keyOf(operands.slice(half));
}

function strengthOf(tokens: readonly Token[]): Assertion["strength"] {
  const [code, vocabulary] = [codeOf(tokens), vocabularyOf(tokens)];
  if (cannotFail(tokens, code)) return "none";
  const isLoose =
    vocabulary.some((word) => LOOSE.has(word)) || /\((?:(?:Base)?Exception|Throwable)\b/.test(code);
  return isLoose || !vocabulary.some((word) => EXACT.has(word)) ? "loose" : "exact";
}

/** The condition says when the test fails, so its sense is the opposite of an assertion's. */
function guardStrength(tokens: readonly Token[]): Assertion["strength"] {
  const code = codeOf(tokens);
  if (code.split("&&").includes("false")) return "none";
  return /!=|![\w.]{0,40}Equal/.test(code) && !code.includes("&&") ? "exact" : "loose";
}

/** Whether the statement makes its test fail. */
export function reportsFailure(statement: SyntaxNode | null): boolean {
  return (
    !!statement && sourceOf(statement).language.tests.failure.exec(statement.text.slice(0, 60))?.index === 0
  );
}

function isAssertion(node: SyntaxNode): boolean {
  if (is(node, "if")) return statementsOf(field(node, "consequence")).some(reportsFailure);
  const head = node.text.slice(0, 200);
  return is(node, "assertion") || HELPER.test(head) || sourceOf(node).language.tests.assertion.test(head);
}

/** The assertions under `root`, in order. */
export function assertionsOf(root: SyntaxNode): Assertion[] {
  const found: Assertion[] = [];
  for (let node of find(root, "call", "assertion", "if")) {
    const last = found.at(-1)?.node;
    if ((last && contains(last, node)) || !isAssertion(node)) continue;
    const condition = is(node, "if") ? field(node, "condition") : null;
    // It may end in a property, as in `expect(x).to.be.true`.
    for (let step = 0; step < 8 && node.parent && is(node.parent, "member"); step++) node = node.parent;
    const tokens = (condition ? [field(node, "initializer") ?? [], condition].flat() : [node]).flatMap(
      tokensOf,
    );
    const strength = condition ? guardStrength(tokens) : strengthOf(tokens);
    found.push({ node: condition ?? node, line: lineOf(node), tokens, key: keyOf(tokens), strength });
  }
  return found;
}
