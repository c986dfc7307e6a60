/**
 * A phrase to look for: the words that it can start with, and a pattern that is tried at each of them.
 * The pattern sees lower-case text, and may look behind and ahead to tell one sense from another.
 */
export type Cue<Kind> = readonly [kind: Kind, words: string, sense?: RegExp];

export interface CueMatch<Kind> {
  kind: Kind;
  /** The words that matched, in lower case. */
  cue: string;
  index: number;
}

/** Lower case with plain apostrophes and spaces. Offsets stay the same. */
export function fold(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("’", "'").replaceAll("\u00a0", " ");
}

/** Finds all the cues of a table in one pass over folded text. At each word, the first cue that fits wins. */
export function cueFinder<Kind>(table: readonly Cue<Kind>[]): (folded: string) => CueMatch<Kind>[] {
  const byWord = new Map<string, { kind: Kind; sense: RegExp | undefined }[]>();
  for (const [kind, words, pattern] of table) {
    const sense = pattern && new RegExp(pattern.source, "y");
    for (const word of words.split(" ")) byWord.set(word, [...(byWord.get(word) ?? []), { kind, sense }]);
  }
  // A word that is part of a path or an identifier is not a word of the sentence.
  const anyWord = new RegExp(`\\b(?:${[...byWord.keys()].sort().join("|")})\\b(?![/(=]|\\.\\w)`, "g");
  return (folded) => {
    const found: CueMatch<Kind>[] = [];
    anyWord.lastIndex = 0;
    for (let word = anyWord.exec(folded); word; word = anyWord.exec(folded)) {
      const { index } = word;
      if (index > 0 && "/\\$@-".includes(folded.charAt(index - 1))) continue;
      for (const { kind, sense } of byWord.get(word[0]) ?? []) {
        if (sense) sense.lastIndex = index;
        const cue = sense ? sense.exec(folded)?.[0] : word[0];
        if (cue === undefined) continue;
        found.push({ kind, cue, index });
        break;
      }
    }
    return found;
  };
}
