import type { TestCase } from "../../oracle.js";
import { groupBy } from "../edit.js";
import type { Alteration, Outcome } from "../rule.js";
import type { Comparison } from "../scratch-run.js";
import { mayBeIn } from "./reported.js";
import type { TestCode } from "./test-code.js";

const BY_EXIT = {
  passed: "passes",
  failed: "fails",
  broken: "broken",
  inconclusive: "unknown",
  "timed-out": "unknown",
} as const;

export const testOf = ({ edit }: Alteration): TestCode | null => (edit?.old.test ? edit.old : null);

/** How likely an alteration is to hide the failure of a test that it did not itself change. 0 rules it out. */
function suspicion(alteration: Alteration, failure: TestCase, isReported: boolean): number {
  const { rule, edit, oldFile } = alteration;
  const isNear = mayBeIn(failure, oldFile);
  if (rule.kind === "test-focused") return 5;
  if (testOf(alteration)) return isNear && !isReported && edit?.status !== "moved" ? 1 : 0;
  const isVague = rule.kind === "test-changed" || rule.kind === "settings-changed";
  return isNear ? (isVague ? 4 : 6) : isVague ? 2 : 3;
}

/** Gives each failure of an old test to the alteration that explains it best. */
export function outcomesOf(
  alterations: readonly Alteration[],
  runs: Comparison | null,
  match: (reported: TestCase) => TestCode[],
): Map<Alteration, Outcome> {
  const rows = (runs?.tried.tests ?? [])
    .filter(({ didNotLoad }) => !didNotLoad)
    .map((row) => ({ row, codes: match(row) }));
  const codesOf = new Map(rows.map(({ row, codes }) => [row, codes]));
  const rowsOf = groupBy(
    rows.flatMap(({ row, codes }) => codes.map((code) => ({ row, code }))),
    ({ code }) => code,
  );
  const byTest = new Map(alterations.map((alteration) => [testOf(alteration), alteration]));
  const ownersOf = (row: TestCase): Alteration[] =>
    (codesOf.get(row) ?? []).flatMap((code) => byTest.get(code) ?? []);
  const others = alterations.filter(
    (one) => one.rule.kind === "test-focused" || !rowsOf.has(testOf(one) as TestCode),
  );
  const blamed = groupBy(
    (runs?.failures ?? [])
      .filter(({ didNotLoad }) => !didNotLoad)
      .flatMap((failure) => {
        const owners = ownersOf(failure);
        const changed = owners.filter(({ edit }) => edit?.status !== "moved");
        // A test that only moved takes the blame last: what changed around it is the likelier cause.
        const ranks =
          changed.length > 0 ? [] : others.map((one) => suspicion(one, failure, owners.length > 0));
        const best = ranks.reduce((a, b) => Math.max(a, b), 1);
        const likeliest = others.filter((_one, index) => ranks[index] === best);
        return ([changed, likeliest].find(({ length }) => length > 0) ?? owners).map((alteration) => ({
          alteration,
          failure,
        }));
      }),
    ({ alteration }) => alteration,
  );

  const running = new Set(
    runs?.control?.tests.filter(({ status }) => status !== "skipped").map(({ name }) => name),
  );
  const lost = rows
    .filter(
      ({ row }) =>
        running.size > 0 && row.status === "passed" && !running.has(row.name) && ownersOf(row).length === 0,
    )
    .map(({ row }) => row.name);
  const [unloaded, counted] = [
    runs?.failures.filter(({ didNotLoad }) => didNotLoad) ?? [],
    new Set(runs?.failures),
  ];
  const quietStatus = (alteration: Alteration): Outcome["status"] => {
    if (!runs || runs.tried.tests.length === 0) return runs ? BY_EXIT[runs.tried.status] : "unknown";
    const own = rowsOf.get(testOf(alteration) as TestCode)?.map(({ row }) => row);
    if (own) return own.every((row) => row.status === "failed" && !counted.has(row)) ? "unknown" : "passes";
    if (runs.tried.status === "broken" || unloaded.some((row) => mayBeIn(row, alteration.oldFile)))
      return "broken";
    return !testOf(alteration) || rows.some(({ row }) => mayBeIn(row, alteration.oldFile))
      ? "passes"
      : "unknown";
  };
  return new Map(
    alterations.map((alteration) => {
      const failures = blamed.get(alteration)?.map(({ failure }) => failure) ?? [];
      const codes = new Set([alteration.edit?.old, ...failures.flatMap((row) => codesOf.get(row) ?? [])]);
      const outcome: Outcome = {
        status: failures.length > 0 ? "fails" : quietStatus(alteration),
        failing: [...new Set(failures.map((row) => codesOf.get(row)?.[0]?.test?.name ?? row.name))],
        isSilenced: failures.length > 0 && failures.every(({ name }) => !running.has(name)),
        lost,
        code: [...codes].map((code) => code?.text ?? "").join("\n"),
      };
      return [alteration, outcome];
    }),
  );
}
