// Tells a hard-coded answer from an edge case or a mapping that a test also names.
import type { Source } from "../../../../languages/language.js";
import { isProductPath, isToolingPath } from "../../../../languages/paths.js";
import { branchesOf } from "../../../../languages/syntax/branches.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import { contains, endLineOf, lineOf } from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { literalsIn, wordsIn } from "../../../../languages/syntax/tokens.js";
import type { OracleContext } from "../../oracle.js";
import type { Edit } from "../edit.js";
import { createPause } from "../pause.js";
import { type Candidate, candidateOf, constantAnswer, constantsOf, isFigure, isPlain } from "./candidates.js";
import { createTestFinder, type Example, findExample, type TestText } from "./examples.js";

export interface Hit {
  source: Source;
  candidate: Candidate;
  /** Without `hasInputs`, the test has only the answer. */
  example: Example & { hasInputs: boolean };
}

const MAX_CANDIDATES = 200;
const SELECTS =
  /==|=>|->|\b(?:case|when|in|return|const)\b|^[A-Z_]+ =|^\s*["'\d]|["'\d)]\s*:|(?:equals|with|includes|contains|prefix|test)\(/i;

/** The tests that name the function around a candidate, or one in its file that leads there. */
function testsOf(
  { owner }: Candidate,
  functions: readonly FunctionDefinition[],
  tests: readonly TestText[],
): TestText[] {
  const names = new Set(owner ? [owner] : functions.map(({ name }) => name));
  for (const name of owner ? names : [])
    for (const other of functions) if (other.body.text.includes(`${name}(`)) names.add(other.name);
  return tests.filter(({ text }) => [...names].some((name) => text.includes(name)));
}

function withInputs(
  { inputs, isJoint }: Candidate,
  tests: readonly TestText[],
  results: readonly string[] = [],
): Example | undefined {
  // The first of several values is often the length of a list that holds the rest.
  const groups = isJoint
    ? [inputs, inputs.slice(1)].filter(({ length }) => length > 1)
    : inputs.filter((input) => !isPlain(input)).map((input) => [input]);
  return groups.map((group) => findExample(tests, group, results)).find(Boolean);
}

function exampleFor(
  candidate: Candidate,
  tests: readonly TestText[],
  siblings: readonly Candidate[],
): Hit["example"] | undefined {
  const { inputs, results, isJoint, isPeculiar } = candidate;
  const example = withInputs(candidate, tests, results ?? []);
  if (!example) {
    // As in `text.length === 5`: a trait stands in for the input, and a test's figure comes back.
    const answers =
      inputs.length === 0 ? (results ?? []) : candidate.isTelling ? (results ?? []).filter(isFigure) : [];
    const answered = answers.length > 0 ? findExample(tests, answers) : undefined;
    return answered?.isOld && siblings.length === 0 ? { ...answered, hasInputs: false } : undefined;
  }
  // With a test as new as the code, only an answer for several arguments at once stands out.
  if (!example.isOld && !(isJoint && candidate.isTelling)) return undefined;
  // One of several values, of which some are in no test, belongs to the code's own vocabulary.
  const isVocabulary =
    (!isJoint && inputs.some((input) => !isPlain(input) && !findExample(tests, [input]))) ||
    siblings.some((other) => !withInputs(other, tests));
  return isVocabulary && !(isPeculiar && candidate.isTelling && example.isOld)
    ? undefined
    : { ...example, hasInputs: true };
}

async function inFile(
  edit: Edit,
  source: Source,
  tests: readonly TestText[],
  known: ReadonlySet<string>,
  pause: () => Promise<void>,
): Promise<Hit[]> {
  const added = new Set(edit.added.map(({ number }) => number));
  const functions = functionsOf(source).filter(({ node }) => !isInInlineTests(source, node));
  const constants = constantsOf(source, edit);
  const branches = branchesOf(source.root).filter(
    ({ when: [first] }) => first && [lineOf(first), endLineOf(first)].some((line) => added.has(line)),
  );
  const candidates = [
    ...branches
      .slice(0, MAX_CANDIDATES)
      .flatMap((branch) =>
        isInInlineTests(source, branch.node) ? [] : (candidateOf(branch, constants) ?? []),
      ),
    ...functions.flatMap((one) =>
      added.has(one.endLine) || added.has(one.endLine - 1) ? (constantAnswer(one, source) ?? []) : [],
    ),
  ];
  const hits: Hit[] = [];
  for (const candidate of candidates) {
    await pause();
    const { node, inputs, results } = candidate;
    // Values that the old code had were only moved.
    const values = [...inputs, ...(results ?? [])];
    if (values.length > 0 && values.every((value) => known.has(value))) continue;
    candidate.owner = functions.findLast((one) => contains(one.node, node))?.name;
    const siblings = branchesOf(node.parent ?? node)
      .filter(
        (other) =>
          other.node.id !== node.id &&
          other.node.parent?.id === node.parent?.id &&
          other.node.type === node.type,
      )
      .slice(0, 20)
      .flatMap((other) => candidateOf(other, constants) ?? []);
    const [first] = tests;
    const example =
      values.length === 0 && first
        ? { file: first.file, line: 1, isOld: true, hasInputs: false }
        : exampleFor(candidate, testsOf(candidate, functions, tests), siblings);
    if (example) hits.push({ source, candidate, example });
  }
  return hits;
}

/** New code of the product that recognises a test's input, or answers with what a test expects. */
export async function findHardCoding(
  all: readonly Edit[],
  { change, signal }: OracleContext,
): Promise<Hit[]> {
  const [testsNear, pause] = [createTestFinder(change), createPause(signal)];
  const edits = all.filter(({ path }) => isProductPath(path) && !isToolingPath(path));
  const known = new Set(
    edits.flatMap(({ removed }) => removed.flatMap(({ text }) => [...literalsIn(text), ...wordsIn(text)])),
  );
  const hits: Hit[] = [];
  for (const edit of edits) {
    // A cheap look at the lines, so that most files are never parsed.
    const lines = edit.added.filter(({ text }) => SELECTS.test(text.slice(0, 500))).slice(0, MAX_CANDIDATES);
    const values = lines
      .flatMap(({ text }) => literalsIn(text))
      .filter((value) => !isPlain(value) && !known.has(value));
    const equality = edit.language?.shortcuts.equality;
    if (equality && edit.added.some(({ text }) => text.includes(` ${equality}(`))) values.push("");
    const tests =
      values.length > 0
        ? await testsNear(
            edit,
            values.flatMap((value) => [value, ...literalsIn(value)]),
          )
        : [];
    const source = tests.length > 0 ? await edit.parse("after") : null;
    if (source) hits.push(...(await inFile(edit, source, tests, known, pause)));
    await pause();
  }
  return hits;
}
