// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes begin with these characters
const TERMINAL_CODE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\))/g;
const NUMBER = String.raw`\d{1,3}(?:\.\d+)?|\.\d+`;
const MARKER = new RegExp(
  String.raw`confidence(?:[ _]?(?:score|level))?["'*_\s]{0,6}[:=]["'*_\x60~\s]{0,8}(${NUMBER})(?!\d) ?(?:(%|percent)|(?:/|out of) ?(${NUMBER}))?`,
  "gi",
);

export function stripAnsi(text: string): string {
  return text.replace(TERMINAL_CODE, "");
}

/** Forces a number into 0 to 1. NaN gives 0. Prefer `cf`, which refuses such a score. */
export function clamp01(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/**
 * The last `confidence: …` marker in a text, from 0 to 1: "0.9", "15%", "2/10", in bold or in JSON.
 * A bare number above 1 is read out of 10 or 100, whichever it fits first.
 */
export function parseConfidenceMarker(text: string): number | undefined {
  const match = [...stripAnsi(text).matchAll(MARKER)].at(-1);
  if (!match) return undefined;
  const number = Number(match[1]);
  const scale = match[2] ? 100 : Number(match[3] ?? [1, 10, 100].find((top) => number <= top));
  return number <= scale && scale > 0 ? number / scale : undefined;
}
