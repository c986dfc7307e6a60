const NAMES =
  `two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`.split(/\s+/);
const SPELLED = new Map(NAMES.map((name, index) => [name, index <= 18 ? index + 2 : (index - 16) * 10]));
/** A figure that stands alone. The digits in a name, such as p53 or IL-6, are part of a word. */
const FIGURE = /(?<![\p{L}\d.]|\p{L}-)(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:[.·]\d+)?/gu;

/** The quantities in a text, so that "1,200", "1200" and "1200.0" are one, as are "six" and "6". */
export function numbersIn(text: string): Set<number> {
  const figures = (text.match(FIGURE) ?? []).map((figure) =>
    Number(figure.replaceAll(",", "").replace("·", ".")),
  );
  const spelled = (text.toLowerCase().match(/[a-z]+/g) ?? []).flatMap((word) => SPELLED.get(word) ?? []);
  return new Set([...figures, ...spelled]);
}

/** The numbers of `claim` that `passage` does not have. */
export function missingNumbers(claim: string, passage: string): number[] {
  const wanted = [...numbersIn(claim)];
  const known = wanted.length > 0 ? numbersIn(passage) : undefined;
  return wanted.filter((number) => !known?.has(number));
}
