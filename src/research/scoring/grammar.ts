import nlp from "compromise/two";

/** A word with its place in the text, and its part of speech as far as a rule-based tagger can tell. */
export interface Word {
  /** Lower case. */
  text: string;
  start: number;
  end: number;
  /** The punctuation and space up to the next word. */
  after: string;
  tags: ReadonlySet<string>;
}

interface Term {
  text: string;
  tags: string[];
}

export function tagWords(text: string): Word[] {
  const sentences: { terms: Term[] }[] = nlp(text).json();
  const terms = sentences.flatMap(({ terms }) => terms).filter((term) => term.text !== "");
  let end = 0;
  const placed = terms.map((term) => {
    const start = Math.max(end, text.indexOf(term.text, end));
    end = start + term.text.length;
    return { text: term.text.toLowerCase(), start, end, tags: new Set(term.tags) };
  });
  return placed.map((word, at) => ({ ...word, after: text.slice(word.end, placed[at + 1]?.start) }));
}

/** Whether the word at `at` is a verb that can head a clause: not "to use", "using" or "well-used". */
export function isFiniteVerb(words: readonly Word[], at: number): boolean {
  const [before, word] = [words[at - 1], words[at]];
  if (!word?.tags.has("Verb") || word.tags.has("Gerund") || word.tags.has("Particle")) return false;
  if (word.after === "-" || before?.after === "-") return false;
  return before?.text !== "to" && !before?.tags.has("Determiner");
}
