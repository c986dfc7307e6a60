// A fix that is made in one function, and not in another that always agreed with it. Pure.
import { groupBy } from "../lists.js";
import type { RaisedFinding } from "../oracle.js";
import { isCrash, type Outcome, told } from "../probe.js";
import { quote } from "../wording.js";
import { bySize, callOf, type Result } from "./judge.js";

/** Agreement on fewer inputs, or with fewer of a second answer, may be chance. */
const ENOUGH = { inputs: 8, others: 2 };

/** Two ways to agree: in the result, or in saying yes or no, as a test and a validator that raises do. */
const READINGS: ((outcome: Outcome) => unknown)[] = [
  ({ status, text }) => (status === "returned" ? text : status),
  ({ status, says }) => status === "returned" && says,
];

/** The smallest input on which the two agreed at the base, and no longer do. */
function parting(pairs: readonly [own: Result, twin: Result][]): [Result, Result] | undefined {
  const usable = pairs.filter((pair) => pair.every(({ base, work }) => !isCrash(base) && !isCrash(work)));
  for (const read of READINGS) {
    const answers = [...groupBy(usable, ([own]) => read(own.base)).values()];
    const others = usable.length - Math.max(...answers.map(({ length }) => length));
    if (usable.length < ENOUGH.inputs || others < ENOUGH.others) continue;
    if (usable.some(([own, twin]) => read(own.base) !== read(twin.base))) continue;
    return usable
      .filter(([own, twin]) => read(own.work) !== read(twin.work))
      .sort(([a], [b]) => Number(!a.isRecorded) - Number(!b.isRecorded) || bySize(a, b))[0];
  }
  return undefined;
}

export function twinFindings(results: readonly Result[]): RaisedFinding[] {
  const own = new Map(results.filter(({ twin }) => !twin).map((result) => [result.args, result]));
  const families = groupBy(
    results.filter(({ twin }) => twin),
    ({ target, twin }) => target.twins.find(({ name }) => name === twin),
  );
  return [...families].flatMap(([twin, tried]) => {
    const pairs = tried.flatMap((result): [Result, Result][] => {
      const other = own.get(result.args);
      return other ? [[other, result]] : [];
    });
    const [changed, left] =
      [...groupBy(pairs, ([{ target }]) => target).values()].map(parting).find(Boolean) ?? [];
    if (!twin || !changed || !left) return [];
    const { work, sources } = changed.target;
    const message = `${quote(twin.label)} agreed with ${quote(work.label)} on every input tried before the change. Now ${callOf(changed)} ${told(changed.work)}, and ${callOf(changed, twin.label)} still ${told(left.work)}. Change both, unless they should differ.`;
    return {
      kind: "twin-differs",
      severity: "doubt" as const,
      file: sources.work.path,
      line: twin.line,
      message,
      subject: { identifiers: [twin.name] },
    };
  });
}
