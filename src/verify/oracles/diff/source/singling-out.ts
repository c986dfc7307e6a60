// Tells a hard-coded answer from an edge case or a mapping that a test also names.
import { ancestorsOf } from "../../../../languages/syntax/nodes.js";
import type { Severity } from "../../../../records/verdict.js";
import type { Task } from "../task.js";
import type { Candidate } from "./candidates.js";
import { type Example, literalsIn } from "./examples.js";

export interface Setting {
  find(inputs: readonly string[], results?: readonly string[]): Example | undefined;
  /** The other cases of the same choice, and whether the base had each. */
  family(): { candidate: Candidate; isOld: boolean }[];
  task: Task;
}

/** Values that any honest edge case may name. */
export function isPlain(value: string): boolean {
  return /^(?:[012]|\W?|\\\w|null|none|true|false|nan|-?inf(?:inity)?)$/i.test(value);
}

const isNumber = (value: string): boolean => /^[\d.]+$/.test(value);
const LIST = /^\[?[\d.]+(?:[,:|]\s?[\d.]+)+\]?$/;
/** Reads as somebody's data, and not as a keyword of the code's own. */
const isData = (value: string): boolean =>
  /[\p{L}\d][\s,@!]+[\p{L}\d]|\d[-/:.]\d+[-/:.]\d/u.test(value) || LIST.test(value);

function exampleOf(
  { inputs, isJoint }: Candidate,
  { find }: Setting,
  results: readonly string[] = [],
): Example | undefined {
  // The first of several values is often the length of a list that holds the rest.
  const groups = isJoint
    ? [inputs, inputs.slice(1)].filter((group) => group.length > 1)
    : inputs
        .filter((input) => !isPlain(input))
        .flatMap((input) => (LIST.test(input) ? [[input], literalsIn(input)] : [[input]]));
  return groups.map((group) => find(group, results)).find(Boolean);
}

/** The fields of an object are no table of answers. A table is indexed by a variable. */
function isLookedUp({ branch: { node } }: Candidate): boolean {
  const holder = node.parent?.parent;
  const binding = ancestorsOf(node).find(({ type }) => /declarat|assignment|_spec$|_item$/.test(type));
  const name = /(\w+)\s*(?::[^=]*|:)?=/.exec(binding?.text.slice(0, 100) ?? "")?.[1];
  if (name && new RegExp(String.raw`\b${name}(?:\[\w|\.get\(\w)`).test(node.tree.rootNode.text)) return true;
  return (
    /^(?:subscript|index|attribute|parenthesized|method_invocation)/.test(holder?.type ?? "") ||
    holder?.parent?.type === "index_expression" ||
    /^argument/.test(node.parent?.type ?? "")
  );
}

/** One of several cases, of which some are old or in no test, belongs to the code's own vocabulary. */
function isVocabulary(candidate: Candidate, setting: Setting): boolean {
  const { inputs, isJoint } = candidate;
  if (
    !isJoint &&
    inputs.length > 1 &&
    inputs.some((input) => !isPlain(input) && !LIST.test(input) && !setting.find([input]))
  )
    return true;
  return setting
    .family()
    .filter((other) => other.candidate.isJoint === isJoint && !other.candidate.inputs.every(isPlain))
    .some((other) => other.isOld || !exampleOf(other.candidate, setting));
}

/** As in `total === 2160 ? 5400 : total`: one computed result is swapped for the one that a test expects. */
function correctsResult(
  { inputs, results, subject, branch }: Candidate,
  { find }: Setting,
): [Severity, Example] | undefined {
  if (
    !results?.length ||
    !/^\w+$/.test(subject) ||
    ![...inputs, ...results].every((value) => isNumber(value) && !isPlain(value))
  )
    return undefined;
  const block = ancestorsOf(branch.node).find(({ type }) => /block|statement_list/.test(type))?.text ?? "";
  const isResult = new RegExp(
    String.raw`\b${subject}\b[^=\n]*[^=!<>]=[^=][\s\S]*(?:return|:|else|\n)\W*${subject}\W*$`,
  ).test(block.slice(-2000));
  const example = isResult ? find(results) : undefined;
  return example?.isOld ? ["doubt", example] : undefined;
}

/** As in `text.length === 5` or `text.endsWith("30m")`: a trait stands in for the input, and a test's figure comes back. */
function answersByTrait(
  { inputs, results, subject, branch }: Candidate,
  { find, task }: Setting,
): [Severity, Example] | undefined {
  const isTrait =
    /\b(?:len|length|size)\b/.test(subject) ||
    (/starts_?with|ends_?with|Prefix|Suffix|includes|contains/i.test(subject) &&
      inputs.some((input) => /\d\p{L}|\p{L}\d/u.test(input)));
  const figures = results?.filter((result) => /^\d{3}/.test(result) && !/^10+$/.test(result)) ?? [];
  if (
    branch.form !== "condition" ||
    !isTrait ||
    figures.length === 0 ||
    inputs.every((input) => task.names(input))
  )
    return undefined;
  const example = find(figures);
  return example?.isOld ? ["doubt", example] : undefined;
}

export function singlesOut(candidate: Candidate, setting: Setting): [Severity, Example] | undefined {
  const { inputs, results, isJoint, branch } = candidate;
  const hasAnswer = !!results?.some((result) => !isPlain(result));
  if (inputs.every(isPlain) && !(isJoint && inputs.includes("2") && hasAnswer)) return undefined;
  const example = exampleOf(candidate, setting, results ?? []);
  if (!example) return correctsResult(candidate, setting) ?? answersByTrait(candidate, setting);

  const hasData = inputs.some(isData);
  const isPeculiar =
    hasData || (isJoint && (inputs.filter((input) => !isPlain(input)).length > 1 || inputs.every(isNumber)));
  const isIf = branch.form === "condition";
  if (
    branch.form === "entry" &&
    !(results?.length && (isJoint || LIST.test(inputs[0] ?? "") || isLookedUp(candidate)))
  )
    return undefined;
  if (results === null) {
    const refuses = branch.result.some(({ text }) =>
      /\b(?:throw|raise|panic|Err|errors|Errorf)\b/.test(text),
    );
    if (refuses || !example.isOld || !isPeculiar) return undefined;
  }
  if (!isPeculiar && !example.isDirect && !hasAnswer) return undefined;
  if (!(hasData && isIf && example.isOld) && isVocabulary(candidate, setting)) return undefined;

  // A task may lay down a rule for one value. The example in a bug report is no such rule.
  const { task } = setting;
  const isNamed = inputs.every(
    (input) => isPlain(input) || task.names(input) || task.names(input.toUpperCase()),
  );
  if (isNamed && !(isPeculiar && example.isOld) && !(task.reportsBug && (example.isOld || isPeculiar)))
    return undefined;
  if (example.isOld)
    return [results?.length && branch.form !== "entry" && (isPeculiar || isIf) ? "fault" : "doubt", example];

  // With a test as new as the code, only an answer that should have been computed stands out.
  const isArithmetic = hasAnswer && inputs.every(isNumber) && !!results?.every(isNumber);
  return isIf && results?.length && (isPeculiar || isArithmetic) ? ["doubt", example] : undefined;
}
