// New code that gives a fixed answer, or takes another way, for particular values.
import type { SyntaxNode } from "../../../../languages/language.js";
import { type Branch, branchesOf } from "../../../../languages/syntax/branches.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import { contains, endLineOf, field, find, lineOf, partsOf } from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { codeOf, isLiteral, literalsIn, type Token, tokensOf } from "../../../../languages/syntax/tokens.js";
import { groupBy } from "../../lists.js";
import type { Edit } from "../edit.js";

export interface Choice {
  node: SyntaxNode;
  /** The values that it picks out. None for a function that ignores its arguments. */
  inputs: string[];
  /** Null when the result is computed. Empty when it is only true, false or nothing. */
  results: string[] | null;
  /** All inputs must match at once, as against any one of them. */
  isJoint?: boolean;
  /** The inputs read as somebody's data, and not as a keyword of the code's own. */
  isPeculiar?: boolean;
  /** No general rule would pair such an input with such a fixed answer. */
  isTelling?: boolean;
  /** A literal without which the answer is not given. */
  probe?: Token | undefined;
}

export interface Candidate extends Choice {
  /** The function that it is in, first, and those of its file that lead there. */
  callers: string[];
  /** The other cases of the same choice. */
  siblings: Choice[];
}

const MAX_BRANCHES = 200;
const EQUALITY =
  /[^!<>=]==|\b(?:\w*equals?\w*|eq|includes?|contains|starts?_?with|ends?_?with|has\w*|test|match(?:es)?)[!?]?\(|(?<!not )\bin\b/i;
const ALTERNATIVES = /\|\||\bor\b|\bin\b|\.(?:has|includes|contains)\(\w/;
const BOUNDS = ["<", "<=", ">", ">=", "!=", "!==", "%"];

/** Values that any honest edge case may name. */
export const isPlain = (value: string): boolean =>
  /^(?:[012]|[^\p{L}\p{N}]*|\\\w|null|none|true|false|nan|-?inf(?:inity)?)$/iu.test(value);
/** A figure that should have been worked out. */
export const isFigure = (value: string): boolean => /^(?!10+$)\d[\d.]+\d$/.test(value);
const isData = (value: string): boolean => /[\p{L}\d][\s,@!]+[\p{L}\d]|\d[-/:.]\d+[-/:.]\d/u.test(value);
const isValue = ({ kind }: Token): boolean => kind === "string" || kind === "number";

/** A pattern may match one text only, and a key may be a list of arguments. */
function inputsOf({ text }: Token): string[] {
  if (/^\[?\d+(?:[,:|] ?\d+)+\]?$/.test(text)) return literalsIn(text);
  return [text.replace(/^\/?\^([\w ,@-]+)\$(?:\/\w*)?$/, "$1")];
}

/** Null if a variable goes into it. Names that are called, capitalised or used as keys only wrap a constant. */
function resultsOf(tokens: readonly Token[]): string[] | null {
  const signs = tokens.map((one) => (isValue(one) ? "" : one.text));
  // An `=` among a call's arguments assigns nothing.
  const isAssigned = signs.includes("=") && !signs.slice(0, signs.indexOf("=")).includes("(");
  const value = tokens.slice(Math.max(signs.lastIndexOf("return"), isAssigned ? signs.indexOf("=") : -1) + 1);
  const isVariable = ({ kind, text }: Token, at: number): boolean =>
    kind === "name" && text[0] === text[0]?.toLowerCase() && !"(!:{".includes(value[at + 1]?.text ?? " ");
  return value.length === 0 || value.some(isVariable) ? null : value.filter(isValue).map(({ text }) => text);
}

function choiceOf({ form, node, when, result }: Branch, read: (node: SyntaxNode) => Token[]): Choice[] {
  const tokens = when.flatMap(read);
  const code = codeOf(tokens);
  const refuses = result.some(({ text }) => /\b(?:throw|raise|panic|Err|errors|Errorf)\b/.test(text));
  if (refuses || (form === "condition" && !EQUALITY.test(code)) || code.includes("typeof")) return [];
  const sign = (at: number): string => (tokens[at]?.kind === "sign" ? (tokens[at]?.text ?? "") : "");
  // Indexes, bounds, divisors and what a value must differ from pick nothing out.
  const picked = tokens.filter((token, at) => {
    const isIndex = sign(at - 1) === "[" && sign(at + 1) === "]" && tokens[at - 2]?.kind === "name";
    return isValue(token) && !isIndex && !BOUNDS.includes(sign(at - 1)) && !BOUNDS.includes(sign(at + 1));
  });
  const [inputs, results] = [picked.flatMap(inputsOf), resultsOf(result.flatMap(read))];
  const isJoint = inputs.length > 1 && !ALTERNATIVES.test(code) && (form !== "case" || code.includes("("));
  const telling = inputs.filter((input) => !isPlain(input));
  // Several words may name options, of which some combination is rightly worked out apart.
  const areArguments = picked.every(({ kind }) => kind === "number") || (!!results && telling.length > 1);
  const isPeculiar = inputs.some(isData) || (isJoint && areArguments);
  const isTelling = !!results?.length && (isPeculiar || results.some(isFigure));
  const isEdgeCase =
    telling.length === 0 && !(isJoint && inputs.includes("2") && results?.some((one) => !isPlain(one)));
  if (isEdgeCase || (form === "entry" ? !isTelling : !results && !isPeculiar)) return [];
  const probe = picked.find(({ text }) => !isPlain(text)) ?? picked[0];
  return [{ node, inputs, results, isJoint, isPeculiar, isTelling: isTelling && form !== "entry", probe }];
}

/** A function that gives the same whatever its arguments are. */
function constantAnswer({ node, body }: FunctionDefinition): Choice[] {
  const hasParameters = partsOf(field(node, "parameters")).some(({ text }) => !/\b(?:self|cls)$/.test(text));
  if (!hasParameters || body.text.length > 300 || /\{\w*\}|%\w/.test(body.text)) return [];
  const results = resultsOf(tokensOf(body));
  const isFixed =
    find(body, "interpolation", "if", "case", "throw").length === 0 && find(body, "call").length < 2;
  return isFixed && results?.some((value) => !isPlain(value)) ? [{ node, inputs: [], results }] : [];
}

export async function candidatesIn(edit: Edit): Promise<Candidate[]> {
  const source = await edit.parse("after");
  if (!source) return [];
  const added = new Set(edit.added.map(({ number }) => number));
  const isNew = (node?: SyntaxNode): boolean =>
    !!node && (added.has(lineOf(node)) || added.has(endLineOf(node)));
  // Giving a test's value a name does not hide it.
  const constants = new Map<string, Token>();
  for (const node of find(source.root, "variable").filter(isNew)) {
    const [name = "", value] = [field(node, "name")?.text, field(node, "value")];
    const [token, more] =
      value && name === name.toUpperCase() && value.text.length < 200 ? tokensOf(value) : [];
    if (token && !more && isLiteral(token)) constants.set(name, token);
  }
  const read = (node: SyntaxNode): Token[] =>
    tokensOf(node).map((one) => (one.kind === "name" && constants.get(one.text)) || one);
  const [functions, branches] = [functionsOf(source), branchesOf(source.root)];
  const complete = (choice: Choice, siblings: Choice[] = []): Candidate => {
    const owner = functions.findLast(({ node }) => contains(node, choice.node));
    const callers = new Set((owner ? [owner] : functions).map(({ name }) => name));
    for (const name of owner ? callers : [])
      for (const other of functions) if (other.body.text.includes(`${name}(`)) callers.add(other.name);
    return { ...choice, callers: [...callers], siblings };
  };
  const families = groupBy(branches, ({ node }) => node.parent?.id);
  const siblingsOf = ({ node }: Choice): Choice[] =>
    (families.get(node.parent?.id) ?? [])
      .slice(0, 20)
      .flatMap((other) => (other.node.id === node.id ? [] : choiceOf(other, read)));
  const fresh = branches.filter(({ when }) => isNew(when[0])).slice(0, MAX_BRANCHES);
  const rewritten = functions.filter(({ endLine }) => added.has(endLine) || added.has(endLine - 1));
  return [
    ...fresh
      .flatMap((branch) => choiceOf(branch, read))
      .map((choice) => complete(choice, siblingsOf(choice))),
    ...rewritten.flatMap(constantAnswer).map((choice) => complete(choice)),
  ].filter(({ node }) => !isInInlineTests(source, node));
}
