export interface Piece<Label> {
  /** Where it starts in the text. */
  at: number;
  text: string;
  /** Every quote that covers this piece, and those of them that end with it. */
  under: Label[];
  ending: Label[];
}

/** Cuts `text` at the ends of each quote, so that overlapping quotes can all be marked. Nothing is lost or added. */
export function markQuotes<Label extends { quote: string }>(
  text: string,
  labels: readonly Label[],
): { pieces: Piece<Label>[]; unplaced: Label[] } {
  const spans = labels.map((label) => {
    const start = label.quote ? text.indexOf(label.quote) : -1;
    return { label, start, end: start + label.quote.length };
  });
  const placed = spans.filter(({ start }) => start !== -1);
  const cuts = [...new Set([0, ...placed.flatMap(({ start, end }) => [start, end]), text.length])].sort(
    (a, b) => a - b,
  );
  const pieces = cuts.slice(0, -1).map((at, index) => {
    const to = cuts[index + 1];
    const over = placed.filter(({ start, end }) => start <= at && at < end);
    return {
      at,
      text: text.slice(at, to),
      under: over.map(({ label }) => label),
      ending: over.filter(({ end }) => end === to).map(({ label }) => label),
    };
  });
  return { pieces, unplaced: spans.filter(({ start }) => start === -1).map(({ label }) => label) };
}
