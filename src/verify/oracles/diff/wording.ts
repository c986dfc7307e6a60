const WIDTH = 90;
/** How much of what two pieces of code share is shown before the place where they part. */
const LEAD = 25;

const flat = (code: string): string => code.replace(/\s+/g, " ").trim();

/** Code for a message: on one line, cut short, in backticks. */
export function quote(code: string): string {
  const line = flat(code.slice(0, 2000)).replaceAll("`", "'");
  return `\`${line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line}\``;
}

/** Quotes two versions so that the first difference between them shows. */
export function quoteBoth(old: string, now: string): [old: string, now: string] {
  const [a, b] = [flat(old), flat(now)];
  const skip = (text: string, at: number): number =>
    " ,'\"".includes(text[at] ?? "x") ? skip(text, at + 1) : at;
  let [i, j] = [0, 0];
  while (i < a.length && a[i] === b[j]) [i, j] = [skip(a, i + 1), skip(b, j + 1)];
  const from = (text: string, at: number): string =>
    quote(at > WIDTH - LEAD ? `…${text.slice(at - LEAD)}` : text);
  return [from(a, i), from(b, j)];
}

/** "`a`", or "`a` and 2 more". */
export function listed([first = "", ...rest]: readonly string[]): string {
  return `${quote(first)}${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
}

export function failing(tests: readonly string[]): string {
  return `${listed(tests)} ${tests.length > 1 ? "fail" : "fails"}`;
}

/** What was done to a test, or without its name, to a file. */
export function sentenceOf(test: string | undefined, what: string): string {
  return `${test === undefined ? "This file" : `The test ${quote(test)}`} ${what}.`;
}
