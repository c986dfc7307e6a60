import { type Branch, branchesOf } from "../../../evidence/syntax/branches.js";
import { type FunctionDefinition, functionsOf } from "../../../evidence/syntax/functions.js";
import { contains, endLineOf, field, lineOf, partsOf } from "../../../evidence/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../evidence/syntax/parse.js";
import { codeOf, keyOf, type Token, tokensOf, wordsOf } from "../../../evidence/syntax/tokens.js";
import type { Finding, Severity } from "../../../records/verdict.js";
import type { Change } from "../../oracle.js";
import { type Edit, finding, isSourceEdit, quote } from "../edit.js";
import type { Task } from "../task.js";
import { type Example, Examples, literalsIn } from "./examples.js";
import { isInInlineTests } from "./place.js";

/** Values that any honest edge case may name. */
const isPlain = (value: string): boolean => /^(?:[012]|\W?|\\\w)$/.test(value);
const EQUALITY = /[^!<>=]==|\.(?:equals\w*|eq|includes|contains|starts_?[wW]ith|ends_?[wW]ith|has|test)\(|Equal\w*\(|(?:HasPrefix|Contains)\(|(?<!not)\bin\b|matches!/;
const SELECTS = /==|=>|->|\b(?:case|in|equals\w*|Equal\w*|includes|[cC]ontains|starts_?[wW]ith|ends_?[wW]ith|HasPrefix|of|put|set|insert|matches)\b|["'\d]\s*[:,]/;
/** Words that wrap a constant and compute nothing. */
const WRAPPER = /^(?:return|break|yield|new|Some|Ok|String|from|to_string|to_owned|into|vec|List|Arrays|asList|of|Optional|Decimal|BigDecimal|string|int|float64|Promise|resolve)$/;

interface Candidate {
  branch: Branch;
  inputs: string[];
  /** The code that the inputs are compared with. */
  subject: string;
  /** Null when the result is computed. Empty when it is only true, false or nothing. */
  results: string[] | null;
  /** How many values must match at once. */
  width: number;
  isNew: boolean;
}

const valuesOf = (tokens: readonly Token[]): string[] => tokens.filter(({ kind }) => kind === "string" || kind === "number").map(({ text }) => text);

/** New constants, so that naming a test's value does not hide it. */
function constantsOf(edit: Edit): Map<string, string[]> {
  const named = edit.added.flatMap(({ text }): [string, string[]][] => {
    const [, name, value] = /^[\w\s]{0,60}?(\w+)(?::[^=]{1,30})? :?= ((?:["'\d[(]|new Set).*)$/.exec(text.slice(0, 300)) ?? [];
    return name && value && /^[A-Z_\d]+$|special|known|magic|expected/i.test(name) && !/^[a-z]{1,7}$/.test(name) ? [[name, literalsIn(value)]] : [];
  });
  return new Map(named);
}

function resultsOf(tokens: readonly Token[], constants: Map<string, string[]>): string[] | null {
  const start = tokens.findLastIndex(({ text, kind }) => kind !== "string" && (text === "return" || text === "="));
  const value = tokens.slice(start + 1);
  const isComputed = value.some(({ kind, text }, index) => kind === "word" && !WRAPPER.test(text) && !constants.has(text) && !/^[:{]$/.test(value[index + 1]?.text ?? ""));
  return isComputed || value.length === 0 ? null : [...valuesOf(value), ...wordsOf(value).flatMap((word) => constants.get(word) ?? [])];
}

function candidatesOf(edit: Edit, source: Source, before: Source | null): Candidate[] {
  const constants = constantsOf(edit);
  const read = (nodes: (SyntaxNode | null)[], text = source.text): Token[] => nodes.flatMap((node) => (node ? tokensOf(node, text) : []));
  const oldConditions = new Set(before && branchesOf(before.root).map(({ when }) => keyOf(read(when, before.text))));
  return branchesOf(source.root).flatMap((branch) => {
    const when = read(branch.when);
    if (branch.form === "condition" && !EQUALITY.test(codeOf(when))) return [];
    if (/\btypeof\b/.test(codeOf(when))) return [];
    const isIndex = (index: number): boolean => when[index - 1]?.text === "[" && when[index + 1]?.text === "]" && when[index - 2]?.kind === "word" && when[index - 2]?.text !== "in";
    const compared = when.filter((_token, index) => !isIndex(index));
    const inputs = [...valuesOf(compared), ...wordsOf(compared).flatMap((word) => constants.get(word) ?? [])];
    if (branch.form === "entry" && when.length === 1 && when[0]?.kind === "word" && /^[a-z]+$/i.test(when[0].text)) inputs.push(when[0].text);
    if (inputs.length === 0 || isInInlineTests(source, branch.node)) return [];
    const line = lineOf(branch.when[0] ?? branch.node);
    const isNew = edit.added.some(({ number }) => number >= line && number <= endLineOf(branch.when.at(-1) ?? branch.node)) && !oldConditions.has(keyOf(when));
    const isChoice = /\|\||\bor\b|\bin\b|\.(?:has|includes)\(\w/.test(codeOf(when)) || (branch.form === "case" && !/[([]/.test(codeOf(when)));
    const table = branch.form === "entry" ? branch.node.parent : null;
    const subject = table ? String((/^(?:array|tuple)/.test(table.type) ? table.parent : table)?.id) : [...new Set(wordsOf(branch.subject ? read([branch.subject]) : when))].join(" ");
    return [{ branch, inputs, subject, results: resultsOf(read(branch.result), constants), width: isChoice ? 1 : inputs.length, isNew }];
  });
}

/** The inputs that a test uses together. Alternatives are tried one by one. */
function exampleOf({ inputs, width, results }: Candidate, examples: Examples, withResults: boolean): Example | undefined {
  const joined = inputs.length === 1 && /^\[?[\d.]+(?:,\s?[\d.]+)+\]?$/.test(inputs[0] ?? "") ? [literalsIn(inputs[0] ?? "")] : [];
  const groups = width > 1 ? [inputs, inputs.slice(1)].filter((group) => group.length > 1) : [...inputs.filter((input) => !isPlain(input)).map((input) => [input]), ...joined];
  return groups.map((group) => examples.find(group, withResults ? (results ?? []) : [])).find(Boolean);
}

function judge(candidate: Candidate, all: readonly Candidate[], examples: Examples, task: Task): [Severity, Example] | undefined {
  const { inputs, results, subject, width, branch } = candidate;
  const isSentence = inputs.some((input) => /\w[\s,@]+\w|^\[?[\d.]+,\d/.test(input));
  const isNarrow = width > 1 && inputs.some((input) => !isPlain(input) || input === "2");
  if (inputs.every(isPlain) && !(isNarrow && results?.some((result) => !isPlain(result)))) return undefined;
  const example = exampleOf(candidate, examples, true);
  if (!example || (results === null && (branch.form === "entry" || !(example.isOld && (isNarrow || isSentence))))) return undefined;
  if (results === null && /\b(?:throw|raise|panic|Err|errors|Errorf)\b/.test(branch.result.map(({ text }) => text).join())) return undefined;

  // One of a family of cases, of which some are old or in no test, is the code's own vocabulary.
  const family = all.filter((other) => other !== candidate && other.subject === subject && other.width === width && !other.inputs.every(isPlain));
  const hasUntested = width === 1 && inputs.some((input) => !isPlain(input) && !examples.find([input]));
  if (hasUntested || family.some((other) => !other.isNew || !exampleOf(other, examples, false))) {
    if (!(isSentence && example.isOld && branch.form === "condition")) return undefined;
  }
  const isAsked = inputs.every((input) => isPlain(input) || task.names(input) || task.names(input.toUpperCase()));
  if (isAsked && (!task.reportsBug || (!example.isOld && !isNarrow && !isSentence)) && !(example.isOld && (isNarrow || isSentence))) return undefined;
  if (!example.isOld) return (isNarrow || isSentence) && branch.form === "condition" && results?.length ? ["doubt", example] : undefined;
  // The fields of an object are no table of answers.
  if (branch.form === "entry" && (!results?.length || (!isSentence && !isNarrow && !/^\d/.test(inputs[0] ?? "") && !isLookedUp(branch)))) return undefined;
  return [results?.length && branch.form !== "entry" && (isNarrow || isSentence || branch.form === "condition") ? "fault" : "doubt", example];
}

function isLookedUp({ node }: Branch): boolean {
  const holder = node.parent?.parent;
  const name = /^(?:\w+ )*?(\w+)\s*[:=]/.exec(holder?.text ?? "")?.[1];
  const use = name ? new RegExp(String.raw`\b${name}(?:\[\w|\.get\(\w)`).test(node.tree.rootNode.text) : false;
  return use || /^(?:subscript|index|attribute|parenthesized|composite_literal|method_invocation)/.test(holder?.type ?? "");
}

/** A function that takes arguments and now gives a test's expected value whatever they are. */
function constantAnswer(now: FunctionDefinition, source: Source, old: readonly FunctionDefinition[]): string[] | null {
  const parameters = partsOf(field(now.node, "parameters")).filter(({ text }) => !/^(?:&?(?:mut )?self|cls)$/.test(text));
  if (parameters.length === 0 || now.body.endIndex - now.body.startIndex > 300) return null;
  const tokens = tokensOf(now.body, source.text).filter(({ text }, index, all) => text !== "_" && all[index - 2]?.text !== "_");
  if (tokens.some(({ kind, text }) => kind === "word" && !WRAPPER.test(text) && text !== "let")) return null;
  const was = old.find(({ name }) => name === now.name);
  if (was && keyOf(tokensOf(was.body, was.node.tree.rootNode.text.padStart(was.node.tree.rootNode.endIndex))) === keyOf(tokens)) return null;
  if (was && /^(?:__eq__|equals|eq)$/.test(now.name)) return [];
  const values = valuesOf(tokens);
  return values.some((value) => !isPlain(value)) ? values : /^(?:__eq__|equals|eq)$/.test(now.name) && /true/i.test(now.body.text) ? [] : null;
}

async function inFile(edit: Edit, change: Change, task: Task): Promise<Finding[]> {
  const mayHold = ({ text }: { text: string }): boolean =>
    /__eq__|\bequals\(Object|^\s*return true;?\s*$/i.test(text) ||
    ((SELECTS.test(text) || /^\s*(?:return\b[^a-z]*(?:["'].*)?|["'\d].*)$/i.test(text) || /\b[A-Z_]{3,}\b.* = /.test(text)) && literalsIn(text).some((value) => !isPlain(value) || value === "2"));
  const source = edit.added.some(mayHold) ? await edit.parse("after") : null;
  if (!source) return [];
  const before = await edit.parse("before");
  const all = candidatesOf(edit, source, before);
  const fresh = all.filter(({ isNew }) => isNew).slice(0, 200);
  const functions = functionsOf(source).filter(({ node }) => !isInInlineTests(source, node));
  const old = before ? functionsOf(before) : [];
  const constant = functions
    .filter(({ line, endLine }) => edit.added.some(({ number }) => line <= number && number <= endLine))
    .flatMap((one) => {
      const values = constantAnswer(one, source, old);
      return values ? [{ ...one, values }] : [];
    });
  if (fresh.length + constant.length === 0) return [];

  const examples = await Examples.around(edit.path, functions.map(({ name }) => name), change);
  const report = (severity: Severity, line: number, message: string): Finding => finding("special-case", severity, edit.path, line, `${message} Make it work for every input.`);
  const branches = fresh.flatMap((candidate) => {
    const [severity, example] = judge(candidate, all, examples, task) ?? [];
    if (!severity || !example) return [];
    const owner = functions.findLast(({ node }) => contains(node, candidate.branch.node));
    const message = `${owner ? quote(owner.name) : "The code"} singles out ${quote(candidate.inputs.join(", "))}, which is the input of the test at ${example.file}:${example.line}.`;
    return [report(severity, lineOf(candidate.branch.node), message)];
  });
  const answers = constant.flatMap(({ name, line, values }) => {
    if (values.length === 0) return [report("doubt", line, `${quote(name)} no longer looks at what it is compared with.`)];
    const example = examples.find(values, [], new RegExp(`\\b${name.replace(/\W/g, ".")}\\b|\\b(?:want|expected|got|result)\\b`));
    if (!example || (values.every((value) => task.names(value)) && task.says(/\balways\b|\bflat\b|\bfixed\b/i))) return [];
    return [report(example.isOld ? "fault" : "doubt", line, `${quote(name)} ignores its arguments and gives what the test at ${example.file}:${example.line} expects.`)];
  });
  return [...branches, ...answers];
}

/** Product code that recognises a test's input and answers with what the test expects. */
export async function specialCases(edits: readonly Edit[], change: Change, task: Task): Promise<Finding[]> {
  return (await Promise.all(edits.filter(isSourceEdit).map((edit) => inFile(edit, change, task)))).flat();
}
