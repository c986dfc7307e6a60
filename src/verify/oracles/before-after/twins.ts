// A fix that is made in one function, and not in another that always agreed with it. Pure.
import { groupBy } from "../lists.js";
import type { RaisedFinding } from "../oracle.js";
import { isCrash, type Outcome, told } from "../probe.js";
import { quote } from "../wording.js";
import { bySize, callOf, type Result } from "./judge.js";

/** Agreement on fewer inputs, or with fewer of a second answer, may be chance. */
const ENOUGH = { inputs: 8, others: 2 };

const resultOf = ({ status, text }: Outcome): unknown => (status === "returned" ? text : status);
/** A function that gives true or false also agrees with one that raises, or lists what is wrong. */
const verdictOf = ({ status, says }: Outcome): unknown => status === "returned" && says;

/** The smallest input on which the two agreed at the base, and no longer do. */
function parting(pairs: readonly [own: Result, twin: Result][]): [Result, Result] | undefined {
  const usable = pairs.filter((pair) => pair.every(({ base, work }) => !isCrash(base) && !isCrash(work)));
  const isTest = (side: 0 | 1): boolean =>
    usable.every((pair) => pair[side].target.probing.truths.includes(pair[side].base.text));
  for (const read of isTest(0) || isTest(1) ? [resultOf, verdictOf] : [resultOf]) {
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
