import { isStopWord } from "../../text/similarity.js";
import { indexTerms } from "../kb/passages.js";
import { isGeneric } from "../kb/query.js";
import { tagWords } from "../scoring/grammar.js";
import { tidy } from "../scoring/statements.js";
import { capitalised } from "../wording.js";
import type { Candidate } from "./candidates.js";

export interface Theme {
  name: string;
  /** The best sentence on it from each group. */
  members: Candidate[];
}

/** The nouns and two-word noun phrases of a sentence, by their terms. */
function phrasesIn(sentence: string, subject: ReadonlySet<string>): Map<string, string> {
  const text = tidy(sentence);
  const words = tagWords(text);
  const phrases = new Map<string, string>();
  words.forEach((word, at) => {
    if (!word.tags.has("Noun") || word.tags.has("Pronoun") || isStopWord(word.text)) return;
    const before = words[at - 1];
    const joins =
      before &&
      /^[ -]$/.test(before.after) &&
      !isStopWord(before.text) &&
      ["Noun", "Adjective"].some((tag) => before.tags.has(tag));
    for (const first of joins ? [word, before] : [word]) {
      const spelled = text.slice(first.start, word.end);
      const terms = indexTerms(spelled);
      if (spelled.length > 2 && terms.some((term) => !subject.has(term) && !isGeneric(term)))
        phrases.set(terms.join(" "), spelled);
    }
  });
  return phrases;
}

/**
 * What several groups of sentences (documents, or the sides of a comparison) speak of, the widest first.
 * Each group's sentences come best first, and none is used twice. `subject` has the terms that all share.
 */
export function sharedThemes(
  groups: readonly (readonly Candidate[])[],
  subject: ReadonlySet<string>,
  limit: number,
): Theme[] {
  const phrases = new Map(groups.flat().map((each) => [each, phrasesIn(each.statement.text, subject)]));
  const spellings = new Map([...phrases.values()].flatMap((found) => [...found]));
  const themes: Theme[] = [];
  while (themes.length < limit) {
    const options = [...spellings].map(([key, name]) => {
      const uses = groups
        .map((group) => group.filter((each) => phrases.get(each)?.has(key)))
        .filter((used) => used.length > 0);
      const worth =
        uses.reduce((sum, used) => sum + 1 + Math.log(used.length), 0) * (key.includes(" ") ? 2.5 : 1);
      return { key, name, members: uses.flatMap((used) => used.slice(0, 1)), worth };
    });
    const [best] = options.filter(({ members }) => members.length > 1).sort((a, b) => b.worth - a.worth);
    if (!best) break;
    themes.push({ name: capitalised(best.name), members: best.members });
    for (const member of best.members) phrases.delete(member);
    const taken = best.key.split(" ");
    for (const key of spellings.keys())
      if (key.split(" ").some((term) => taken.includes(term))) spellings.delete(key);
  }
  return themes;
}
