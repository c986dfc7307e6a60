// Tells a hard-coded answer from an edge case or a mapping that a test also names.
import { isProductPath, isToolingPath } from "../../../../languages/paths.js";
import { literalsIn, wordsIn } from "../../../../languages/syntax/tokens.js";
import { pause } from "../../../../platform/pause.js";
import type { Inspection } from "../rule.js";
import { type Candidate, type Choice, candidatesIn, isFigure, isPlain } from "./candidates.js";
import { createTestFinder, type Example, findExample, type TestText } from "./examples.js";

/** Without `hasInputs`, the test has only the answer. */
export type Hit = Candidate & { example: Example; hasInputs: boolean };

const MAX_LINES = 200;
const SELECTS =
  /==|=>|->|\b(?:case|when|in|return|const)\b|^[A-Z_]+ =|^\s*["'\d]|["'\d)]\s*:|(?:equals|with|includes|contains|prefix|test)\(/i;

function withInputs(one: Choice, tests: readonly TestText[], results?: string[]): Example | undefined {
  const alone = one.inputs.filter((input) => !isPlain(input)).map((input) => [input]);
  // The first of several values is often the length of a list that holds the rest.
  const together = [one.inputs, one.inputs.slice(1)].filter(({ length }) => length > 1);
  return (one.isJoint ? together : alone).map((group) => findExample(tests, group, results)).find(Boolean);
}

function hitOf(one: Candidate, near: readonly TestText[]): Hit[] {
  const { inputs, isJoint, isTelling, siblings, callers } = one;
  const results = one.results ?? [];
  const tests = near.filter(({ text }) => callers.some((name) => text.includes(name)));
  const example = withInputs(one, tests, results);
  if (!example) {
    // As in `text.length === 5`: a trait stands in for the input, and a test's figure comes back.
    const answers = results.filter((result) => inputs.length === 0 || (isTelling && isFigure(result)));
    const answered = answers.length > 0 && siblings.length === 0 ? findExample(tests, answers) : undefined;
    return answered?.isOld ? [{ ...one, example: answered, hasInputs: false }] : [];
  }
  // One of several values, of which some are in no test, belongs to the code's own vocabulary.
  const hasOthers = !isJoint && inputs.some((input) => !isPlain(input) && !findExample(tests, [input]));
  const isVocabulary = hasOthers || siblings.some((other) => !withInputs(other, tests));
  // With a test as new as the code, only an answer for several arguments at once stands out.
  const standsOut = example.isOld
    ? !isVocabulary || (isTelling && one.isPeculiar)
    : !isVocabulary && isTelling && isJoint;
  return standsOut ? [{ ...one, example, hasInputs: true }] : [];
}

/** New code of the product that recognises a test's input, or answers with what a test expects. */
export async function findHardCoding({ edits, context }: Inspection): Promise<Hit[]> {
  const testsNear = createTestFinder(context.change);
  const product = edits.filter(({ path }) => isProductPath(path) && !isToolingPath(path));
  const removed = product.flatMap((edit) => edit.removed.map(({ text }) => text));
  // Values that the old code had were only moved.
  const known = new Set([...removed.flatMap(literalsIn), ...wordsIn(removed.join(" "))]);
  const hits: Hit[] = [];
  for (const edit of product) {
    // A cheap look at the lines, so that most files are never parsed.
    const lines = edit.added.filter(({ text }) => SELECTS.test(text.slice(0, 500))).slice(0, MAX_LINES);
    const values = lines.flatMap(({ text }) => literalsIn(text)).flatMap((one) => [one, ...literalsIn(one)]);
    const tests = await testsNear(
      edit,
      values.filter((value) => !isPlain(value) && !known.has(value)),
    );
    for (const one of tests.length > 0 ? await candidatesIn(edit) : []) {
      if ([...one.inputs, ...(one.results ?? [])].some((value) => !known.has(value)))
        hits.push(...hitOf(one, tests));
      await pause(context.signal);
    }
  }
  return hits;
}
