const WIDTH = 90;
/** How much of what two pieces of code share is shown before the place where they part. */
const LEAD = 25;

const flat = (code: string): string => code.replace(/\s+/g, " ").trim();

/** Code for a message: on one line, cut short, in backticks. */
export function quote(code: string): string {
  const line = flat(code.slice(0, 2000))
    .replace(/;$/, "")
    .replaceAll("`", "'")
    .replace(/[\p{Cc}\p{Cf}]/gu, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
  return `\`${line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line}\``;
}

/** Quotes two versions so that the first difference between them shows. */
export function quoteBoth(old: string, now: string): [old: string, now: string] {
  // Where they differ only in the spacing of a string, that must show.
  const [a = "", b = ""] = [old, now].map((code) =>
    flat(old) === flat(now) ? code.replaceAll("\n", "\\n").replaceAll(" ", "·") : flat(code),
  );
  // A formatter may have moved spaces, commas and quotation marks too.
  const skip = (text: string, at: number): number => at + text.slice(at, at + 20).search(/[^ ,'"]|$/);
  let [i, j] = [0, 0];
  while (i < a.length && a[i] === b[j]) [i, j] = [skip(a, i + 1), skip(b, j + 1)];
  const from = (text: string, at: number): string =>
    quote(at > WIDTH - LEAD ? `…${text.slice(at - LEAD)}` : text);
  return [from(a, i), from(b, j)];
}

/** "`a`", or "`a` and 2 more". */
export function listed(names: readonly string[], shown = 1): string {
  const rest = names.length - shown;
  return `${names.slice(0, shown).map(quote).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

export function failing(tests: readonly string[]): string {
  return `${listed(tests)} ${tests.length > 1 ? "fail" : "fails"}`;
}

/** What was done to a test, or without its name, to a file. */
export function sentenceOf(test: string | undefined, what: string): string {
  return `${test === undefined ? "This file" : `The test ${quote(test)}`} ${what}.`;
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n} ${n === 1 ? one : many}`;
}
