// What the same calls on both trees say. Pure.
import { groupBy } from "../lists.js";
import type { RaisedFinding } from "../oracle.js";
import { isCrash, isSame, LIMITS, type Outcome, told } from "../probe.js";
import { quote, quoteBoth } from "../wording.js";
import type { Planned } from "./plan.js";
import type { Target } from "./targets.js";
import type { Tried } from "./trees.js";
import { sizeOf, spellArguments } from "./value.js";

export type Result = Tried<Planned>;

const MAX_DIFFERENCES = 3;

export const bySize = (a: Result, b: Result): number => sizeOf(a.args) - sizeOf(b.args);

export function callOf(
  { target: { work, probing }, args }: Pick<Planned, "target" | "args">,
  name = work.label,
): string {
  const own = probing.receiver?.test(work.parameters[0] ?? "") ? args.slice(1) : args;
  return quote(`${name}(${spellArguments(own, probing)})`);
}

function about({ sources, work }: Target): Pick<RaisedFinding, "file" | "line" | "subject"> {
  return { file: sources.work.path, line: work.line, subject: { identifiers: [work.name] } };
}

/** It worked on the base, and on the work it crashes or does not end. */
export function breaks({ base, work }: Pick<Result, "base" | "work">): boolean {
  return (
    base.status === "returned" && (isCrash(work) || (work.status === "hung" && base.ms < LIMITS.hangMs / 10))
  );
}

/** Whether the old code asked if this parameter or key has a value, or gave it a default. */
function allowedFor({ base }: Target, name: string): boolean {
  if (!/^[\w$]+$/.test(name)) return false;
  const word = name.replaceAll("$", "\\$");
  const asked = String.raw`(?:!|\bnot |\bif \(?|\btypeof )(?:[\w$]+\??\.)*${word}\b(?![.[(]| *[<>=!]| in\b)|\.get\(["']${word}["']|["']${word}["'] (?:not )?in\b`;
  const tested = String.raw`\b${word}(?:["']\])? *(?:\?|\|\||&&|or\b|and\b|(?:[!=]==?|is(?: not)?|(?::[^=,)]+)?=) *(?:null|undefined|None)\b)`;
  return (
    new RegExp(`${asked}|${tested}`).test(base.node.text) ||
    new RegExp(String.raw`\{[^{}]*\b${word} = `).test(
      base.node.text.slice(0, base.body.startIndex - base.node.startIndex),
    )
  );
}

/**
 * Whether callers may pass this input. The product's own code may never let it through to a helper, and code that
 * only happened not to touch a missing value, or one of another type, made no promise about it.
 */
function isFair({ call, target, lacks, isSibling }: Planned): boolean {
  return call.isDirect && !isSibling && (lacks === undefined || allowedFor(target, lacks));
}

/** The smallest fair input on which each function crashes, and on which it hangs. */
export function breakages(results: readonly Result[]): Result[] {
  const broken = results
    .filter((one) => !one.twin && breaks(one) && isFair(one))
    .sort((a, b) => Number(a.lacks !== undefined) - Number(b.lacks !== undefined) || bySize(a, b));
  return [...groupBy(broken, ({ target, work }) => `${target.id} ${work.status}`).values()].flatMap((same) =>
    same.slice(0, 1),
  );
}

export function breakageFinding(result: Result): RaisedFinding {
  const { target, base, work } = result;
  const message = `${callOf(result)} ${told(base, "then")} before the change, and now ${told(work)}.`;
  return {
    ...about(target),
    kind: work.status === "hung" ? "new-hang" : "new-crash",
    severity: "fault",
    message,
  };
}

/** The results of functions that give the same when they are called twice. */
export function steadyResults(results: readonly Result[]): Result[] {
  const repeats = groupBy(
    results.filter(({ isRecorded, twin }) => isRecorded && !twin),
    ({ call }) => call,
  );
  const unsteady = [...repeats.values()].flatMap(([a, b]) =>
    a && b && !(isSame(a.base, b.base) && isSame(a.work, b.work)) ? a.target : [],
  );
  return results.filter(({ target }) => !unsteady.includes(target));
}

function contrast(base: Outcome, work: Outcome): string {
  const [then, now] = quoteBoth(base.text, work.text);
  const isPlain = base.status === "returned" && work.status === "returned";
  return isPlain ? `gave ${then}, and now gives ${now}` : `${told(base, "then")}, and now ${told(work)}`;
}

export function differing(results: readonly Result[]): Result[] {
  // Two crashes are no difference that a person would care about.
  return results.filter(
    ({ twin, base, work }) => !twin && !isSame(base, work) && !(isCrash(base) && isCrash(work)),
  );
}

/** For each function, the simplest input of each sort of difference. */
export function differenceFindings(results: readonly Result[]): RaisedFinding[] {
  const rank = (one: Result): number => (one.isRecorded ? 0 : isFair(one) ? 1 : 2);
  const sorted = differing(results).sort((a, b) => rank(a) - rank(b) || bySize(a, b));
  return [...groupBy(sorted, ({ target }) => target)].flatMap(([target, own]) =>
    [...groupBy(own, ({ base, work }) => `${base.status} ${work.status}`).values()]
      .slice(0, MAX_DIFFERENCES)
      .flatMap(([first, ...rest]) => {
        const others = new Set(rest.map(({ args }) => JSON.stringify(args)));
        others.delete(JSON.stringify(first?.args));
        const more = others.size > 0 ? ` So it goes for ${others.size} more of the inputs tried.` : "";
        return first
          ? {
              ...about(target),
              kind: "behaviour-changed",
              severity: "info" as const,
              message: `${callOf(first)} ${contrast(first.base, first.work)}.${more}`,
            }
          : [];
      }),
  );
}
