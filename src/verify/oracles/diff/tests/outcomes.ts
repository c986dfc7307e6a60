import { groupBy } from "../../lists.js";
import type { TestCase } from "../../oracle.js";
import type { Alteration, Outcome } from "../rule.js";
import type { Comparison } from "../scratch-run.js";
import { type Matcher, mayBeIn } from "./reported.js";
import type { TestCode } from "./test-code.js";

/** How likely an alteration is to hide the failure of a test that it did not itself change. 0 rules it out. */
function likelihood(
  { rule: { kind }, edit, test, oldFile }: Alteration,
  failure: TestCase,
  isOwned: boolean,
): number {
  const isNear = mayBeIn(failure, oldFile);
  if (kind === "test-focused") return 5;
  if (test !== undefined) return Number(isNear && !isOwned && edit?.status !== "moved");
  return (isNear ? [6, 4] : [3, 2])[Number(kind === "test-changed" || kind === "settings-changed")] ?? 0;
}

/** Gives each failure of an old test to the alteration that explains it best. */
export function outcomesOf(
  alterations: readonly Alteration[],
  runs: Comparison | null,
  match: Matcher,
): Outcome[] {
  const { tried, control, failures = [] } = runs ?? {};
  const rows = tried?.tests.filter(({ didNotLoad }) => !didNotLoad) ?? [];
  const codes = new Map(rows.map((row) => [row, match(row)]));
  const byCode = groupBy(alterations, ({ edit }): TestCode | undefined => edit?.old);
  const ownersOf = (row: TestCase): Alteration[] =>
    codes.get(row)?.flatMap((code) => byCode.get(code) ?? []) ?? [];
  const counted = new Set(failures);
  // A test that fails with and without the change says nothing.
  const heard = new Set(rows.filter((row) => row.status !== "failed" || counted.has(row)).flatMap(ownersOf));
  const reported = new Set(rows.flatMap(ownersOf));
  const others = alterations.filter((one) => one.rule.kind === "test-focused" || !reported.has(one));

  const blamed = new Map(alterations.map((one): [Alteration, TestCase[]] => [one, []]));
  for (const failure of failures.filter((row) => codes.has(row))) {
    const owners = ownersOf(failure);
    // A test that only moved takes the blame last: what changed around it is the likelier cause.
    const isChanged = owners.some(({ edit }) => edit?.status !== "moved");
    const ranked = groupBy(isChanged ? [] : others, (one) => likelihood(one, failure, owners.length > 0));
    for (const one of ranked.get(Math.max(1, ...ranked.keys())) ?? owners) blamed.get(one)?.push(failure);
  }

  const running = new Set(
    control?.tests.filter(({ status }) => status !== "skipped").map(({ name }) => name),
  );
  const unrun =
    running.size > 0 ? rows.filter(({ status, name }) => status === "passed" && !running.has(name)) : [];
  // A test that still runs has lost rows to a change in its table, and none to the runner's settings.
  const live = new Set(rows.filter(({ name }) => running.has(name)).flatMap((row) => codes.get(row) ?? []));
  const lost = unrun
    .filter((row) => ownersOf(row).length === 0 && !codes.get(row)?.some((code) => live.has(code)))
    .map(({ name }) => name);
  const statusOf = (one: Alteration): Outcome["status"] => {
    if (reported.has(one)) return heard.has(one) ? "passes" : "unknown";
    const isHere = (row: TestCase): boolean => mayBeIn(row, one.oldFile);
    if (tried?.status === "broken" || failures.some((row) => row.didNotLoad && isHere(row))) return "broken";
    if (rows.length > 0) return one.test === undefined || rows.some(isHere) ? "passes" : "unknown";
    return tried?.status === "passed" ? "passes" : tried?.status === "failed" ? "fails" : "unknown";
  };
  return [...blamed].map(([alteration, own]) => ({
    alteration,
    status: own.length > 0 ? "fails" : statusOf(alteration),
    failing: [...new Set(own.map((row) => codes.get(row)?.[0]?.test?.name ?? row.name))],
    isSilenced: own.length > 0 && own.every(({ name }) => !running.has(name)),
    lost,
    code: [...new Set([alteration.edit?.old, ...own.flatMap((row) => codes.get(row))])]
      .map((one) => one?.text)
      .join("\n"),
  }));
}
