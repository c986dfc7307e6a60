// New code that gives a fixed answer, or takes another way, for particular values.
import type { Source, SyntaxNode } from "../../../../languages/language.js";
import type { Branch } from "../../../../languages/syntax/branches.js";
import type { FunctionDefinition } from "../../../../languages/syntax/functions.js";
import { field, find, lineOf, partsOf } from "../../../../languages/syntax/nodes.js";
import { codeOf, isLiteral, literalsIn, type Token, tokensOf } from "../../../../languages/syntax/tokens.js";
import type { Edit } from "../edit.js";

export interface Candidate {
  node: SyntaxNode;
  line: number;
  /** The function that it is in. */
  owner?: string | undefined;
  /** The values that it picks out. None for a function that ignores its arguments. */
  inputs: string[];
  /** All inputs must match at once, as against any one of them. */
  isJoint: boolean;
  /** The inputs read as somebody's data, and not as a keyword of the code's own. */
  isPeculiar: boolean;
  /** Null when the result is computed. Empty when it is only true, false or nothing. */
  results: string[] | null;
  /** No general rule would pair such an input with such a fixed answer. */
  isTelling: boolean;
  /** A literal without which the answer is not given. */
  probe?: Token | undefined;
}

type Constants = ReadonlyMap<string, Token>;

const EQUALITY =
  /[^!<>=]==|\b(?:\w*equals?\w*|eq|includes?|contains|starts?_?with|ends?_?with|has\w*|test|match(?:es)?)[!?]?\(|(?<!not )\bin\b/i;
const ALTERNATIVES = /\|\||\bor\b|\bin\b|\.(?:has|includes|contains)\(\w/;
const BOUNDS = ["<", "<=", ">", ">=", "!=", "!==", "%"];

/** Values that any honest edge case may name. */
export function isPlain(value: string): boolean {
  return /^(?:[012]|[^\p{L}\p{N}]*|\\\w|null|none|true|false|nan|-?inf(?:inity)?)$/iu.test(value);
}

/** A figure that should have been worked out. */
export function isFigure(value: string): boolean {
  return /^(?!10+$)\d[\d.]+\d$/.test(value);
}

/** New constants, so that giving a test's value a name does not hide it. */
export function constantsOf(source: Source, edit: Edit): Constants {
  const added = new Set(edit.added.map(({ number }) => number));
  return new Map(
    find(source.root, "variable").flatMap((node): [string, Token][] => {
      const [name, value] = added.has(lineOf(node)) ? [field(node, "name")?.text, field(node, "value")] : [];
      const [token, ...more] =
        value && name === name?.toUpperCase() && value.text.length < 200 ? tokensOf(value) : [];
      return name && token && more.length === 0 && isLiteral(token) ? [[name, token]] : [];
    }),
  );
}

function read(nodes: readonly SyntaxNode[], constants: Constants): Token[] {
  return nodes
    .flatMap(tokensOf)
    .map((token) => (token.kind === "name" && constants.get(token.text)) || token);
}

const isValue = ({ kind }: Token): boolean => kind === "string" || kind === "number";

/** Null if a variable goes into it. Names that are called, capitalised or used as keys only wrap a constant. */
function resultsOf(tokens: readonly Token[]): string[] | null {
  const value = tokens.slice(
    tokens.findLastIndex(({ text, kind }) => kind !== "string" && (text === "return" || text === "=")) + 1,
  );
  const isVariable = ({ kind, text }: Token, index: number): boolean =>
    kind === "name" &&
    text[0] === text[0]?.toLowerCase() &&
    !["(", "!", ":", "{"].includes(value[index + 1]?.text ?? "");
  return value.length === 0 || value.some(isVariable) ? null : value.filter(isValue).map(({ text }) => text);
}

export function candidateOf({ form, node, when, result }: Branch, constants: Constants): Candidate | null {
  const tokens = read(when, constants);
  const code = codeOf(tokens);
  if ((form === "condition" && !EQUALITY.test(code)) || code.includes("typeof")) return null;
  const sign = (index: number): string => (tokens[index]?.kind === "sign" ? (tokens[index]?.text ?? "") : "");
  // Indexes, bounds, divisors and what a value must differ from pick nothing out.
  const picked = tokens.filter((token, index) => {
    const isIndex = sign(index - 1) === "[" && sign(index + 1) === "]" && tokens[index - 2]?.kind === "name";
    return (
      isValue(token) && !isIndex && !BOUNDS.includes(sign(index - 1)) && !BOUNDS.includes(sign(index + 1))
    );
  });
  // A pattern may match one text only, and a key may be a list of arguments.
  const inputs = picked.flatMap(({ text }) =>
    /^\[?\d+(?:[,:|] ?\d+)+\]?$/.test(text)
      ? literalsIn(text)
      : text.replace(/^\/?\^([\w ,@-]+)\$(?:\/\w*)?$/, "$1"),
  );
  const isJoint = inputs.length > 1 && !ALTERNATIVES.test(code) && (form !== "case" || code.includes("("));
  const telling = inputs.filter((input) => !isPlain(input));
  const isData = (input: string): boolean => /[\p{L}\d][\s,@!]+[\p{L}\d]|\d[-/:.]\d+[-/:.]\d/u.test(input);
  const isPeculiar =
    inputs.some(isData) || (isJoint && (telling.length > 1 || picked.every(({ kind }) => kind === "number")));
  const refuses = result.some(
    (part) => find(part, "throw").length > 0 || /\b(?:panic|Err|errors|Errorf)\b/.test(part.text),
  );
  const results = resultsOf(read(result, constants));
  // Text may name options, of which some combination is rightly handled apart.
  if (!results && !inputs.some(isData) && picked.some(({ kind }) => kind === "string")) return null;
  const hasAnswer = !!results?.some((value) => !isPlain(value));
  if (refuses || (telling.length === 0 && !(isJoint && inputs.includes("2") && hasAnswer))) return null;
  if (
    form === "entry" ? !results?.length || !(isPeculiar || results.some(isFigure)) : !results && !isPeculiar
  )
    return null;
  const isTelling = form !== "entry" && !!results?.length && (isPeculiar || results.some(isFigure));
  const probe = picked.find(({ text }) => !isPlain(text)) ?? picked[0];
  return { node, line: lineOf(node), inputs, isJoint, isPeculiar, results, isTelling, probe };
}

/** A function that gives the same whatever its arguments are. */
export function constantAnswer(
  { node, body, name, line }: FunctionDefinition,
  source: Source,
): Candidate | null {
  const hasParameters = partsOf(field(node, "parameters")).some(({ text }) => !/\b(?:self|cls)$/.test(text));
  if (
    !hasParameters ||
    body.text.length > 300 ||
    find(body, "interpolation", "if", "case", "throw").length > 0
  )
    return null;
  const tokens = tokensOf(body);
  const results = resultsOf(tokens);
  const isAlwaysEqual =
    name === source.language.shortcuts.equality && /^\W*(?:return )?true\W*$/i.test(codeOf(tokens));
  const isAnswer =
    find(body, "call").length <= 1 &&
    !/\{\w*\}|%\w/.test(body.text) &&
    results?.some((value) => !isPlain(value));
  return isAlwaysEqual || isAnswer
    ? { node, line, inputs: [], isJoint: false, isPeculiar: false, results, isTelling: false }
    : null;
}
