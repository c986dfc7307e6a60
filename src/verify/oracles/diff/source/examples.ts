import { languageOf } from "../../../../languages/index.js";
import { baseName, isFixturePath, isTestPath } from "../../../../languages/paths.js";
import type { Change } from "../../../change/change.js";

/** A place where a test uses some inputs. */
export interface Example {
  file: string;
  line: number;
  /** The base had it too. */
  isOld: boolean;
  /** The inputs stand in a call of the function, or in a row of a table. */
  isDirect: boolean;
}

export interface TestText {
  file: string;
  text: string;
  /** Filled in when first needed. */
  lines?: { text: string; literals: string[] }[];
  old: string;
}

const MAX_TEST_FILES = 150;
/** How many lines may lie between a test's input and its expected value. */
const REACH = 6;
const LITERAL = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`\n]*)`|(?<![\w.])(\d[\d_]*(?:\.\d+)?)/g;
const ROW =
  /^\s*(?:[[({"']|\d|@\w*Source|@pytest|#\[case|for |\w+\.each|(?:in|input|give)\w*:|(?:pytest\.param|Arguments\.of)\()/;
const TALK = /^\s*(?:(?:it|test|describe)\((?!.*(?:assert|expect))|\/\/|#(?!\[)|import |@DisplayName)/;

/** The strings and numbers of a line, spelt as `tokensOf` spells them. Reading so needs no parse. */
export function literalsIn(line: string): string[] {
  return [
    ...line
      .slice(0, 2000)
      .replace(/[/"']\^([\w ,@-]+)\$[/"']/g, '"$1"')
      .matchAll(LITERAL),
  ].map(([, double, single, raw, number]) =>
    number
      ? String(Number(number.replaceAll("_", "")))
      : (double ?? single ?? raw ?? "").replace(/\\(["'`])/g, "$1"),
  );
}

const familyOf = (path: string): string | undefined => languageOf(path)?.id.replace("type", "java");
const anyName = (names: readonly string[]): string =>
  `(?:${names.map((name) => name.replace(/\W/g, ".")).join("|")})`;

const testPaths = new WeakMap<Change, Promise<string[]>>();

/** The base's list is at hand already, and the work's would take another trip to git. */
async function listTests(change: Change): Promise<string[]> {
  const paths = [...(await change.list("base")), ...change.files.map(({ path }) => path)];
  return [...new Set(paths.filter((path) => /test|spec/i.test(path)))].filter(
    (path) => isTestPath(path) && !isFixturePath(path),
  );
}

const stemOf = (path: string): string =>
  /([^/]+?)(?:\/(?:index|__init__|mod))?\.\w+$/.exec(path)?.[1]?.toLowerCase() ?? "";

/** The test files nearest to a source file that hold one of `values`. */
export async function testsAround(
  path: string,
  values: readonly string[],
  change: Change,
): Promise<TestText[]> {
  const stem = stemOf(path);
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const changed = new Map(change.files.map((file) => [file.path, file]));
  const family = familyOf(path);
  const nearness = (test: string): number =>
    (baseName(test).toLowerCase().includes(stem) ? 4 : 0) +
    (changed.has(test) ? 2 : 0) +
    (test.startsWith(folder) ? 1 : 0);
  const listed = testPaths.get(change) ?? listTests(change);
  testPaths.set(change, listed);
  const ranked = (await listed)
    .filter((test) => familyOf(test) === family)
    .map((test) => ({ test, rank: nearness(test) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_TEST_FILES);
  const texts = await Promise.all(
    [...(family === "rust" ? [path] : []), ...ranked.map(({ test }) => test)].map(
      async (file): Promise<TestText[]> => {
        const edited = changed.get(file);
        const whole = (edited ? edited.after : await change.read("work", file)) ?? "";
        const start = file === path ? whole.search(/#\[(?:cfg\(test\)|test)\]/) : 0;
        if (start === -1) return [];
        const text = whole.slice(0, start).replace(/[^\n]/g, "") + whole.slice(start);
        const bare = text.replace(/\\(?=["'`])|(?<=\d)_/g, "").toLowerCase();
        return values.some((value) => bare.includes(value.toLowerCase()))
          ? [{ file, text, old: edited ? (edited.before ?? "") : whole }]
          : [];
      },
    ),
  );
  return texts.flat();
}

/** Where modules are imported by name, a test of this one names it or imports one of its functions. */
export function importing(tests: readonly TestText[], path: string, names: readonly string[]): TestText[] {
  if (!/^(?:javascript|python)$/.test(familyOf(path) ?? "")) return [...tests];
  const imports = new RegExp(
    String.raw`\bimport\b[\w\s,{(]{0,500}\b${anyName(names)}\b|\b${anyName(names)}\b[\w\s,:}]{0,500}= require\(|(?:from|require\(|import)[^\n]*\b${anyName([stemOf(path)])}\b|require\(["']\.\.\/?["']`,
    "i",
  );
  return tests.filter(({ text }) => imports.test(text));
}

function linesOf(test: TestText): NonNullable<TestText["lines"]> {
  test.lines ??= test.text.split("\n").map((text) => ({ text, literals: literalsIn(text) }));
  return test.lines;
}

/** Where a test that calls one of `callers` has all `inputs` together, and all `results` close by. */
export function findExample(
  tests: readonly TestText[],
  callers: readonly string[],
  inputs: readonly string[],
  results: readonly string[] = [],
): Example | undefined {
  const [anchor = ""] = inputs.toSorted((a, b) => b.length - a.length);
  const call = new RegExp(String.raw`\b${anyName(callers)}\s*[(<]`);
  // JUnit's CsvSource keeps a whole row in one string.
  const holds = (literals: string[], value: string): boolean =>
    literals.some(
      (literal) =>
        literal === value || (literal.includes(",") && value !== "" && literal.split(/, ?/).includes(value)),
    );
  // A telling piece of an input gives it away too, if the whole answer goes with it.
  const isPartOf = (literals: string[]): boolean =>
    inputs.length === 1 &&
    anchor.length > 4 &&
    results.some((result) => result.length > 4) &&
    literals.some(
      (literal) => literal.toLowerCase().includes(anchor.toLowerCase()) && !results.includes(literal),
    );
  const found = tests
    .filter(({ text }) => call.test(text))
    .map((test) => ({ ...test, lines: linesOf(test) }))
    .flatMap(({ file, lines, old }) =>
      lines.flatMap(({ text, literals }, index) => {
        if (!(holds(literals, anchor) || isPartOf(literals)) || TALK.test(text)) return [];
        const has = (values: readonly string[], reach: number): boolean => {
          const near = lines
            .slice(Math.max(0, index - reach), index + reach + 1)
            .flatMap((line) => line.literals);
          return values.every((value) => holds(near, value));
        };
        if (!(inputs.length === 1 || has(inputs, 2)) || !has(results, REACH)) return [];
        return [
          {
            file,
            line: index + 1,
            isOld: old.includes(text.trim()),
            isDirect: call.test(text) || ROW.test(text),
          },
        ];
      }),
    );
  return found.toSorted((a, b) => +b.isOld - +a.isOld || +b.isDirect - +a.isDirect)[0];
}
