import type { Shown, Verdict } from "./verdict.js";

const WEAKEST_FIRST: readonly Shown[] = ["nothing", "exercised", "fix"];
const MAX_NAMED = 5;

const SENTENCES: Record<Shown, string> = {
  fix: "A test fails without this change and passes with it.",
  exercised: "Passing tests reach the changed code, but none is shown to fail without the change.",
  nothing: "No test that ran reaches the changed code, so nothing shows that it works.",
};

export function isAtLeast(shown: Shown, wanted: Shown): boolean {
  return WEAKEST_FIRST.indexOf(shown) >= WEAKEST_FIRST.indexOf(wanted);
}

export function strongest<S extends Shown>(a: S | undefined, b: S | undefined): S | undefined {
  return a && (!b || isAtLeast(a, b)) ? a : b;
}

/** What was shown and what no test reached, in plain words. Empty where that is unknown or no code changed. */
export function describeShown({ shown, unreached = [] }: Pick<Verdict, "shown" | "unreached">): string {
  if (!shown) return "";
  const names = unreached.slice(0, MAX_NAMED).map(({ name, file, line }) => `\`${name}\` (${file}:${line})`);
  const more = unreached.length > MAX_NAMED ? ` and ${unreached.length - MAX_NAMED} more` : "";
  return `${SENTENCES[shown]}${names.length > 0 ? ` No test ran the changed lines of ${names.join(", ")}${more}.` : ""}`;
}

/** What was shown, and then the verdict's note, which may say it already. */
export function shownAndNote(
  verdict: Pick<Verdict, "shown" | "unreached" | "note">,
): [shown: string, note: string] {
  const shown = describeShown(verdict);
  return [shown, (verdict.note ?? "").replace(shown, "").trim()];
}
