const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";

/**
 * What raised text stands for, given the text before it: an exponent after a figure or a unit, nothing if
 * it is a footnote or citation mark, and otherwise itself, as in "4th".
 */
export function raisedText(before: string, raised: string): string {
  const tail = before.slice(-12);
  const isBase = /(?:(?<![\d.,])\d{1,2}|\b(?:[ckmµμn]?m|kg|ha|yr|mol|m?[lL]|ft|[A-Za-z]))$/.test(tail);
  const isPower = /^[−–+-]?\d{1,3}(?:\.\d+)?$/.test(raised);
  if (isPower && (isBase || /^[−–-]/.test(raised))) return `^${raised.replace(/[−–]/, "-")}`;
  if (/\d$/.test(tail) && /^[a-zA-Z]$/.test(raised) && isBase) return `^${raised}`;
  return /^[\d\s,–*∗†‡§¶[\]-]+$/.test(raised) ? "" : raised;
}

/** `10⁵` as `10^5`, which is not mistaken for 105 once accents and widths are folded away. */
export function withPlainSuperscripts(text: string): string {
  return text.replace(/[⁰¹²³⁴-⁹⁻⁺]+/g, (run, at: number) =>
    raisedText(
      text.slice(Math.max(0, at - 12), at),
      [...run].map((mark) => "0123456789-+"[RAISED.indexOf(mark)]).join(""),
    ),
  );
}
