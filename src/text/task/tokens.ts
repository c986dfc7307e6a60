/** A word, name, number, quotation or sign of a task. */
export interface Token {
  /** `code` has the shape of a name in a program: `a.b`, `a_b`, `aB`, `f()`, or anything in backticks. */
  kind: "word" | "code" | "number" | "quoted" | "sign";
  /** Without quotation marks. */
  text: string;
  /** In lower case for a word or a sign. Empty for the rest, which never count as grammar. */
  key: string;
  /** Its place in the sentence. */
  start: number;
  end: number;
}

const TOKEN =
  /(?<quoted>`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|‘[^’\n]{1,200}’|'[^'\n]{1,200}'(?![\p{L}\d]))|(?:--?|\.\/?)?[\p{L}\d_@]+(?:(?:[./#'’-]|::)[\p{L}\d_@]+){0,40}(?:\([^()\n]{0,200}\))?|\S/gu;
const NUMBER = /^-?\d+(?:\.\d+)?$/;
const WORD = /^\p{L}\p{Ll}*(?:['’-]\p{Ll}+)*$/u;
const SIGN = /^[^\p{L}\d]$/u;

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

function kindOf(text: string): Token["kind"] {
  if (isNumber(text)) return "number";
  return WORD.test(text) ? "word" : SIGN.test(text) ? "sign" : "code";
}

export function tokenize(sentence: string): Token[] {
  return Array.from(sentence.matchAll(TOKEN), ({ 0: raw, index: start, groups }) => {
    const kind = groups?.quoted ? (raw.startsWith("`") ? "code" : "quoted") : kindOf(raw);
    // "Do NOT skip it" is grammar, however loud.
    const isGrammar = kind === "word" || kind === "sign" || (!groups?.quoted && raw === raw.toUpperCase());
    return {
      kind,
      text: groups?.quoted ? raw.slice(1, -1) : raw,
      key: isGrammar ? raw.toLowerCase().replace("’", "'") : "",
      start,
      end: start + raw.length,
    };
  });
}

/** Words, or phrases joined by `_`, from a list parted by white space. */
export function phrases(list: string): string[][] {
  return list
    .trim()
    .split(/\s+/)
    .map((phrase) => phrase.split("_"));
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(phrases(list).flat());
}

/** The length of the longest phrase that stands at `at`, or 0. */
export function phraseAt(tokens: readonly Token[], at: number, choices: readonly string[][]): number {
  const fits = choices.filter((phrase) => phrase.every((word, index) => tokens[at + index]?.key === word));
  return Math.max(0, ...fits.map(({ length }) => length));
}
