import type { Branch } from "../../../../languages/syntax/branches.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import { codeOf, keyOf, type Token, tokensOf, wordsOf } from "../../../../languages/syntax/tokens.js";
import type { Edit } from "../edit.js";
import { literalsIn } from "./examples.js";

/** A branch that is taken for particular values. */
export interface Candidate {
  branch: Branch;
  /** The same for the same condition, however it is laid out. */
  key: string;
  inputs: string[];
  /** All inputs must match at once, as against any one of them. */
  isJoint: boolean;
  /** What the inputs are compared with. The cases of one choice share it. */
  subject: string;
  /** Null when the result is computed. Empty when it is only true, false or nothing. */
  results: string[] | null;
}

type Constants = ReadonlyMap<string, string[]>;

const EQUALITY =
  /[^!<>=]==|\.(?:equals\w*|eq|includes|contains|starts_?with|ends_?with|has|test|match(?:es)?)\(|Equal\w*\(|(?:HasPrefix|Contains)\(|(?<!not )\bin\b|matches!/i;
const EXACT_PATTERN = /^\/?\^([\w ,@-]+)\$(?:\/\w*)?$/;
const ALTERNATIVES = /\|\||\bor\b|\bin\b|\.(?:has|includes|contains)\(\w/;
/** Words that wrap a constant and compute nothing. */
export const WRAPPER: RegExp =
  /^(?:return|break|yield|new|Some|Ok|String|from|to_string|to_owned|into|vec|List|Arrays|asList|of|Optional|Decimal|BigDecimal|string|int|float64|Promise|resolve)$/;

export function valuesOf(tokens: readonly Token[], constants?: Constants): string[] {
  return tokens.flatMap(({ kind, text }) =>
    kind === "string" || kind === "number" ? [text] : kind === "word" ? (constants?.get(text) ?? []) : [],
  );
}

/** New constants, so that giving a test's value a name does not hide it. */
export function constantsOf(edit: Edit): Constants {
  return new Map(
    edit.added.flatMap(({ text }): [string, string[]][] => {
      const [, name = "", value] =
        /\b(\w+)(?::[^=]{1,30})? :?= ((?:["'\d[(]|new Set|\{["'\d][^:]*$).*)$/.exec(text.slice(0, 300)) ?? [];
      return value && /^[A-Z_\d]+$|[sS]pecial|[kK]nown|[mM]agic|[eE]xpected/.test(name)
        ? [[name, literalsIn(value)]]
        : [];
    }),
  );
}

function resultsOf(tokens: readonly Token[], constants: Constants): string[] | null {
  const start = tokens.findLastIndex(
    ({ text, kind }) => kind !== "string" && (text === "return" || text === "="),
  );
  const value = tokens.slice(start + 1);
  const isComputed = value.some(
    ({ kind, text }, index) =>
      kind === "word" &&
      !WRAPPER.test(text) &&
      !constants.has(text) &&
      !/^[:{]$/.test(value[index + 1]?.text ?? ""),
  );
  return isComputed || value.length === 0 ? null : valuesOf(value, constants);
}

/** Leaves out indexes, bounds, divisors and what a value must differ from. */
function matched(when: readonly Token[]): Token[] {
  const sign = (index: number): string => (when[index]?.kind === "sign" ? (when[index]?.text ?? "") : "");
  return when.filter((_token, index) => {
    const owner = when[index - 2];
    const isIndex =
      sign(index - 1) === "[" && sign(index + 1) === "]" && owner?.kind === "word" && owner.text !== "in";
    return !isIndex && !/^(?:[<>]=?|!==?|%)$/.test(sign(index - 1)) && !/^[<>]=?$/.test(sign(index + 1));
  });
}

export function candidateOf(branch: Branch, source: Source, constants: Constants): Candidate | null {
  const read = (nodes: readonly SyntaxNode[]): Token[] =>
    nodes.flatMap((node) => tokensOf(node, source.text));
  const { form, node } = branch;
  const when = read(branch.when);
  const code = codeOf(when);
  if ((form === "condition" && !EQUALITY.test(code)) || /\btypeof\b/.test(code)) return null;
  const isBareKey = form === "entry" && /^[a-z]+$/i.test(code);
  const inputs = isBareKey
    ? [code]
    : valuesOf(matched(when), constants).map((value) => value.replace(EXACT_PATTERN, "$1"));
  if (inputs.length === 0) return null;
  const table = /^(?:array|tuple)/.test(node.parent?.type ?? "") ? node.parent?.parent : node.parent;
  return {
    branch,
    key: keyOf(when),
    inputs,
    isJoint: inputs.length > 1 && !ALTERNATIVES.test(code) && !(form === "case" && !/[([]/.test(code)),
    subject:
      form === "entry"
        ? String(table?.id)
        : [...new Set(wordsOf(branch.subject ? read([branch.subject]) : when))].join(" "),
    results: resultsOf(read(branch.result), constants),
  };
}
