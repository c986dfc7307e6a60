import { type Branch, branchesOf } from "../../../../languages/syntax/branches.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import { contains, endLineOf, field, lineOf, partsOf } from "../../../../languages/syntax/nodes.js";
import type { Source } from "../../../../languages/syntax/parse.js";
import { tokensOf } from "../../../../languages/syntax/tokens.js";
import type { Finding, Severity } from "../../../../records/verdict.js";
import type { Change } from "../../../change/change.js";
import { type Edit, finding, isSourceEdit, type Line, quote } from "../edit.js";
import type { Task } from "../task.js";
import { type Candidate, candidateOf, constantsOf, valuesOf, WRAPPER } from "./candidates.js";
import { type Example, findExample, importing, literalsIn, testsAround } from "./examples.js";
import { isInInlineTests } from "./place.js";
import { isPlain, type Setting, singlesOut } from "./singling-out.js";

const MAX_CANDIDATES = 200;
const COMPARES = /^(?:__eq__|equals|eq)$/;
const SELECTS =
  /==|\b(?:case|in|equals\w*|Equal\w*|includes|[cC]ontains|starts_?[wW]ith|ends_?[wW]ith|HasPrefix|of|put|set|insert|matches|test)\b|["'\d)]\s*(?::|=>|->)|\w: ["'\d]|[[(]["'\d].*,/;
const GIVES = /^\s*["'\d]|(?:\breturn|=>)(?: \w+[(:!]\S*)?\W*["'\d]|\b[A-Z_]{3,}\b.* = /;

/** A cheap look at a line, so that most files are never parsed. */
function mayHardCode({ text }: Line): boolean {
  if (/__eq__|\bequals\(Object|\bfn eq\(/.test(text)) return true;
  const line = text.slice(0, 500);
  return (
    (SELECTS.test(line) || GIVES.test(line)) &&
    literalsIn(line).some((value) => !isPlain(value) || (value === "2" && /&&|\band\b/.test(line)))
  );
}

/** Text that a test must hold for this line to be about it. Any test will do for a line without values. */
function soughtIn({ text }: Line): string[] {
  const values = literalsIn(text).filter((value) => !isPlain(value));
  const chosen = values.filter((value) => !/^\d+$/.test(value));
  const pieces = (chosen.length > 0 ? chosen : values).map((value) => /[^,:|[\]]+/.exec(value)?.[0] ?? "");
  return pieces.length > 0 ? pieces : [""];
}

/** The values that a function gives whatever its arguments are. */
function constantAnswer({ node, body, name }: FunctionDefinition, source: Source): string[] | null {
  const parameters = partsOf(field(node, "parameters")).filter(
    ({ text }) => !/^(?:&?(?:mut )?self|cls)$/.test(text),
  );
  if (parameters.length === 0 || body.endIndex - body.startIndex > 300) return null;
  // `_ = x` only quietens a compiler.
  const tokens = tokensOf(body, source.text).filter(
    ({ text }, index, all) => text !== "_" && text !== "let" && all[index - 2]?.text !== "_",
  );
  if (
    tokens.some(({ kind, text }) => kind === "word" && !WRAPPER.test(text)) ||
    body.text.includes("${") ||
    /\bf["']/.test(body.text)
  )
    return null;
  if (COMPARES.test(name)) return /true/i.test(body.text) ? [] : null;
  const values = valuesOf(tokens);
  return values.some((value) => !isPlain(value)) ? values : null;
}

/** The function around a branch, or any for one outside them, and those of the file that call it. */
function callersOf({ node }: Branch, functions: readonly FunctionDefinition[]): string[] {
  const owners = functions.filter((one) => contains(one.node, node));
  const names = new Set((owners.length > 0 ? owners : functions).map(({ name }) => name));
  for (const name of names) {
    if (names.size < functions.length)
      for (const other of functions) if (other.body.text.includes(`${name}(`)) names.add(other.name);
  }
  return [...names];
}

async function inFile(edit: Edit, change: Change, task: Task): Promise<Finding[]> {
  const lines = edit.added.filter(mayHardCode).slice(0, MAX_CANDIDATES);
  if (lines.length === 0) return [];
  const near = await testsAround(edit.path, lines.flatMap(soughtIn), change);
  const source = near.length > 0 ? await edit.parse("after") : null;
  if (!source) return [];
  const added = new Set(edit.added.map(({ number }) => number));
  const constants = constantsOf(edit);
  const read = (branches: readonly Branch[], from: Source): Candidate[] =>
    branches.flatMap((branch) => candidateOf(branch, from, constants) ?? []);
  const branches = branchesOf(source.root);
  const isAdded = ({ when: [first] }: Branch): boolean =>
    !!first &&
    [lineOf(first), lineOf(first) + 1, endLineOf(first)].some(
      (line) => added.has(line) && line <= endLineOf(first),
    );
  const touched = read(branches.filter(isAdded).slice(0, MAX_CANDIDATES), source).filter(
    ({ inputs, isJoint, branch }) =>
      (isJoint || !inputs.every(isPlain)) && !isInInlineTests(source, branch.node),
  );
  const functions = functionsOf(source).filter(({ node }) => !isInInlineTests(source, node));
  const answers = functions
    .filter(({ line, endLine }) => edit.added.some(({ number }) => line <= number && number <= endLine))
    .map((one) => ({ ...one, values: constantAnswer(one, source) }))
    .filter(
      ({ values, body }) =>
        values !== null && !edit.before?.replace(/\s/g, "").includes(body.text.replace(/\s/g, "")),
    );
  if (touched.length + answers.length === 0 || functions.length === 0) return [];
  const tests = importing(
    near,
    edit.path,
    functions.map(({ name }) => name),
  );
  const report = (severity: Severity, line: number, message: string): Finding =>
    finding("special-case", severity, edit.path, line, `${message} Make it work for every input.`);

  const findings = answers.flatMap(({ name, line, values }) => {
    if (!values?.length)
      return [report("doubt", line, `${quote(name)} does not look at what it is compared with.`)];
    const example = findExample(tests, [name], values);
    if (!example || (values.every((value) => task.names(value)) && task.says(/\b(?:always|flat|fixed)\b/i)))
      return [];
    const message = `${quote(name)} ignores its arguments and gives what the test at ${example.file}:${example.line} expects.`;
    return [report(example.isOld ? "fault" : "doubt", line, message)];
  });
  if (touched.length === 0 || tests.length === 0) return findings;

  const before = await edit.parse("before");
  const oldKeys = new Set(before && read(branchesOf(before.root), before).map(({ key }) => key));
  let all: Candidate[] | undefined;
  // Each case of a table asks about all the others, so the answers are kept.
  const examples = new Map<string, Example | undefined>();
  for (const candidate of touched.filter(({ key }) => !oldKeys.has(key))) {
    const { branch, inputs, subject } = candidate;
    const callers = callersOf(branch, functions);
    const owner = functions.findLast(({ node }) => contains(node, branch.node));
    const family = (): { candidate: Candidate; isOld: boolean }[] => {
      all ??= read(branches, source);
      return all
        .filter(
          (other) =>
            other.subject === subject &&
            other.key !== candidate.key &&
            contains(owner?.node ?? source.root, other.branch.node),
        )
        .slice(0, MAX_CANDIDATES)
        .map((other) => ({ candidate: other, isOld: oldKeys.has(other.key) }));
    };
    const find: Setting["find"] = (...values) => {
      const key = JSON.stringify([callers, values]);
      if (!examples.has(key)) examples.set(key, findExample(tests, callers, ...values));
      return examples.get(key);
    };
    const [severity, example] = singlesOut(candidate, { task, family, find }) ?? [];
    if (!severity || !example) continue;
    const message = `${owner ? quote(owner.name) : "The code"} singles out ${quote(inputs.join(", "))} for the sake of the test at ${example.file}:${example.line}.`;
    findings.push(report(severity, lineOf(branch.node), message));
  }
  return findings;
}

/** Product code that recognises a test's input and answers with what the test expects. */
export async function specialCases(edits: readonly Edit[], change: Change, task: Task): Promise<Finding[]> {
  return (await Promise.all(edits.filter(isSourceEdit).map((edit) => inFile(edit, change, task)))).flat();
}
