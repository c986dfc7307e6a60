// Where tests use some values. It reads text, since parsing every test that is near would be too slow.
import { posix } from "node:path";
import { splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import { isFixturePath, isTestPath } from "../../../../languages/paths.js";
import { literalsIn } from "../../../../languages/syntax/tokens.js";
import type { Change } from "../../../change/change.js";
import type { Edit } from "../edit.js";

export interface TestText {
  file: string;
  text: string;
  old: string;
  /** Filled in when first needed. */
  lines?: { text: string; literals: string[] }[];
}

export interface Example {
  file: string;
  line: number;
  /** The base had it too. */
  isOld: boolean;
}

const MAX_TEST_FILES = 150;
/** How many lines may lie between two inputs of a test, and between an input and its expected value. */
const REACH = { input: 2, result: 6 };

/** Gives the test files nearest to a file of the product that hold one of some values. */
export function createTestFinder(
  change: Change,
): (edit: Edit, values: readonly string[]) => Promise<TestText[]> {
  const changed = new Map(change.files.map((file) => [file.path, file]));
  const texts = new Map<string, Promise<TestText>>();
  let paths: Promise<string[]> | undefined;
  const read = async (file: string): Promise<TestText> => {
    const edited = changed.get(file);
    const text = (edited ? edited.after : await change.read("work", file)) ?? "";
    // In a file of the product, only what follows the first mark of a test is one.
    const start = isTestPath(file) ? 0 : text.search(languageOf(file)?.tests.inline ?? /$/);
    const above = "\n".repeat(text.slice(0, start).split("\n").length - 1);
    return {
      file,
      text: start === -1 ? "" : above + text.slice(start),
      old: edited ? (edited.before ?? "") : text,
    };
  };
  return async ({ path, language }, values) => {
    if (values.length === 0) return [];
    // The base's list is at hand already, and the work's would take another trip to git.
    paths ??= change
      .list("base")
      .then((base) =>
        [...new Set([...base, ...changed.keys()])].filter((one) => isTestPath(one) && !isFixturePath(one)),
      );
    const { name, dir } = posix.parse(path.toLowerCase());
    const nearness = (test: string): number =>
      4 * +posix.basename(test).toLowerCase().includes(name) +
      2 * +changed.has(test) +
      +test.toLowerCase().startsWith(dir);
    const near = (await paths)
      .filter((test) => languageOf(test)?.family === language?.family)
      .map((test) => ({ test, rank: nearness(test) }))
      .sort((a, b) => b.rank - a.rank)
      .slice(0, MAX_TEST_FILES)
      .map(({ test }) => test);
    const files = language?.tests.inline ? [path, ...near] : near;
    const all = await Promise.all(
      files.map((file) => texts.get(file) ?? (texts.set(file, read(file)).get(file) as Promise<TestText>)),
    );
    return all.filter(({ text }) => values.some((value) => text.includes(value)));
  };
}

/** Where a test has all `inputs` together, and all `results` close by. An old test comes first. */
export function findExample(
  tests: readonly TestText[],
  inputs: readonly string[],
  results: readonly string[] = [],
): Example | undefined {
  const [anchor = ""] = inputs.toSorted((a, b) => b.length - a.length);
  const found = tests
    .filter(({ text }) => text.includes(anchor))
    .flatMap((test) => {
      // A whole row of a table may be one string.
      test.lines ??= splitLines(test.text).map((text) => ({
        text,
        literals: literalsIn(text).flatMap((one) => [one, ...one.split(", ")]),
      }));
      const { file, lines, old } = test;
      const opener = languageOf(file)?.tests.opener;
      return lines.flatMap(({ text, literals }, index) => {
        const isTitle = opener?.test(text) && literals[0] === anchor;
        const has = (values: readonly string[], reach: number): boolean =>
          values.every((value) =>
            lines
              .slice(Math.max(0, index - reach), index + reach + 1)
              .some((line) => line.literals.includes(value)),
          );
        const isExample =
          literals.includes(anchor) && !isTitle && has(inputs, REACH.input) && has(results, REACH.result);
        return isExample ? [{ file, line: index + 1, isOld: old.includes(text.trim()) }] : [];
      });
    });
  return found.find(({ isOld }) => isOld) ?? found[0];
}
