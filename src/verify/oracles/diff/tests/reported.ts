// Which test of the source a runner's report speaks of.

import { groupBy } from "../../lists.js";
import type { TestCase } from "../../oracle.js";
import type { TestCode } from "./test-code.js";

/** Holes in a title, as in `${name}`, `#{name}`, `%s` and `$name`. */
const HOLE = /[$#]\{[^}]*\}|%[sdifjop#]|\$[\w.]+/;
/** A name may follow its suite's, and may be followed by that of a case. */
const STARTS = /^|(?<=\W)/g;
const ENDS = /$|(?=[([/]|::| > | with data set )/g;

export function mayBeIn({ file }: TestCase, path: string): boolean {
  const isVague = file === null || !file.split("/").at(-1)?.includes(".");
  return isVague || `/${file}`.endsWith(`/${path}`) || path.endsWith(`/${file}`);
}

function fits(name: string, [first = "", ...rest]: readonly string[]): boolean {
  let at = name.indexOf(first);
  for (const part of rest) at = at === -1 ? -1 : name.indexOf(part, at);
  return at !== -1;
}

/** Gives the tests that a reported one may be, or be a case of. */
export type Matcher = (reported: TestCase) => TestCode[];

export function createMatcher(tests: readonly TestCode[]): Matcher {
  const nameOf = ({ test }: TestCode): string => test?.name.replaceAll("\\", "") ?? "";
  const byName = groupBy(tests, nameOf);
  const templates = [...byName]
    .map(([name, codes]) => ({ parts: name.split(HOLE), codes }))
    .filter(({ parts }) => parts.length > 1 && parts.join("").trim());
  return (reported) => {
    const name = reported.name.slice(0, 500).replaceAll("\\", "");
    const [starts = [], ends = []] = [STARTS, ENDS].map((edge) =>
      [...name.matchAll(edge)].map(({ index }) => index),
    );
    const isHere = ({ source }: TestCode): boolean => mayBeIn(reported, source.path);
    // The name that ends last is the test's own, and of those the longest.
    const exact = ends
      .toReversed()
      .flatMap((end) => starts.map((start) => (start < end && byName.get(name.slice(start, end))) || []));
    const loose = templates.filter(({ parts }) => fits(name, parts)).map(({ codes }) => codes);
    const found = [...exact, ...loose].find((codes) => codes.some(isHere))?.filter(isHere) ?? [];
    const words = ` ${`${reported.id} ${name}`.replace(/\W+/g, " ")} `;
    const inSuite = found.filter(({ test }) =>
      test?.suites.every((suite) => words.includes(` ${suite.replace(/\W+/g, " ").trim()} `)),
    );
    return inSuite.length > 0 ? inSuite : found;
  };
}
