import { baseName, isTestPath, type Language, languageOf } from "../../../evidence/paths.js";
import type { Change } from "../../oracle.js";

/** A place where a test uses some inputs together with a result. */
export interface Example {
  file: string;
  line: number;
  /** The base had it too. */
  isOld: boolean;
}

const MAX_TEST_FILES = 150;
/** How many lines may lie between a test's input and its expected value. */
const REACH = 6;
const LITERAL = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`\n]*)`|(?<![\w.])(\d[\d_]*(?:\.\d+)?)/g;

/** The strings and numbers of a line, spelt as `tokensOf` spells them. Reading so needs no parse. */
export function literalsIn(line: string): string[] {
  return [...line.slice(0, 2000).matchAll(LITERAL)].map(([, double, single, raw, number]) =>
    number ? String(Number(number.replaceAll("_", ""))) : (double ?? single ?? raw ?? "").replace(/\\(["'`])/g, "$1"),
  );
}

const familyOf = (language: Language | null): string | null => (language === "typescript" ? "javascript" : language);

interface TestText {
  file: string;
  lines: { text: string; literals: string[] }[];
  old: string;
}

/** The tests that may exercise one source file: those named after it first, then its neighbours. */
export class Examples {
  readonly #texts: TestText[];

  private constructor(texts: TestText[]) {
    this.#texts = texts;
  }

  /** Only files that mention one of `names` are kept. */
  static async around(path: string, names: readonly string[], change: Change): Promise<Examples> {
    const stem = baseName(path).replace(/\.\w+$/, "").toLowerCase();
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const changed = new Map(change.files.map((file) => [file.path, file]));
    const nearness = (test: string): number =>
      (baseName(test).toLowerCase().includes(stem) ? 4 : 0) + (changed.has(test) ? 2 : 0) + (test.startsWith(folder) ? 1 : 0);
    const family = familyOf(languageOf(path));
    const tests = (await change.list("work"))
      .filter((test) => /test|spec/i.test(test) && isTestPath(test) && familyOf(languageOf(test)) === family)
      .map((test) => ({ test, rank: nearness(test) }))
      .sort((a, b) => b.rank - a.rank)
      .slice(0, MAX_TEST_FILES)
      .map(({ test }) => test);
    const texts = await Promise.all(
      [...(family === "rust" ? [path] : []), ...tests].map(async (file): Promise<TestText[]> => {
        const whole = (await change.read("work", file)) ?? "";
        if (!names.some((name) => whole.includes(name))) return [];
        const start = file === path ? whole.search(/#\[(?:cfg\(test\)|test)\]/) : 0;
        if (start === -1) return [];
        const lines = (whole.slice(0, start).replace(/[^\n]/g, "") + whole.slice(start)).split("\n");
        const old = changed.has(file) ? (changed.get(file)?.before ?? "") : whole;
        return [{ file, old, lines: lines.map((text) => ({ text, literals: literalsIn(text) })) }];
      }),
    );
    return new Examples(texts.flat());
  }

  /** Where all `inputs` stand together, with all `results` and the pattern `call` close by. */
  find(inputs: readonly string[], results: readonly string[] = [], call?: RegExp): Example | undefined {
    const [anchor] = inputs.toSorted((a, b) => b.length - a.length);
    const found = this.#texts.flatMap(({ file, lines, old }) =>
      lines.flatMap(({ text, literals }, index) => {
        if (anchor === undefined || !literals.includes(anchor) || /^\s*(?:(?:it|test|describe)\(|\/\/|#(?!\[)|import |@DisplayName)/.test(text) && !/assert|expect/.test(text)) return [];
        const within = (reach: number): typeof lines => lines.slice(Math.max(0, index - reach), index + reach + 1);
        const has = (values: readonly string[], reach: number): boolean =>
          values.every((value) => within(reach).some((line) => line.literals.some((literal) => literal === value || (/^[\d.]+$/.test(value) && literal.split(/, ?/).includes(value)))));
        if (!has(inputs, 2) || !has(results, REACH) || (call && !within(1).some((line) => call.test(line.text)))) return [];
        return [{ file, line: index + 1, isOld: old.includes(text.trim()) }];
      }),
    );
    return found.find(({ isOld }) => isOld) ?? found[0];
  }
}
