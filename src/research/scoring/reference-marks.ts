import { withPlainSuperscripts } from "../documents/superscripts.js";

const AUTHOR_YEAR = /\((?:[^()]{0,200}[\p{L}.],? )(?:19|20)\d\d[a-z]?(?:,[^()]{0,20})?\)/u.source;
const NUMBERED = /\[\d{1,3}(?:(?:[,;–-] ?|, pp?\. ?)\d{1,4}){0,20}\]/.source;
const KEYED =
  /\[[^[\]@]{0,40}@[^[\]]{1,200}\]|\[\^[^[\]]{1,30}\]|\\cite[a-z]{0,8}(?:\[[^\]]{0,40}\]){0,2}\{[^{}]{1,300}\}/
    .source;
const POINTER = /\((?:see )?(?:§|Fig|Table|Section|Appendix)[^()]{0,30}\)/.source;
/** After one of these words a mark is part of the sentence: "as shown in [3]". */
const MARKS = new RegExp(
  `(?<!\\b(?:namely|and|by|of|in|from|see|as|following) ?|[“"])\\s?(?:${[AUTHOR_YEAR, NUMBERED, KEYED, POINTER].join("|")})`,
  "gu",
);
const FOOTNOTE = /(?<=[\p{Ll})][.,])\d{1,2}(?= |$)/gu;
/** "(born 1950)" and "(May 2019)" are facts, however much they look like "(Lo 2020)". */
const DATE =
  /^\s?\((?:\p{Ll}+ )*(?:\d\d? )?(?:(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Sept|Nov|Dec)ember|October|\p{Ll}+)(?: \d\d?)?,? \d{4}\)$/u;

/** Text without `[4]`, `(Lo et al., 2020)`, `(see Table 2)` and their like, whose figures state nothing. */
export function withoutReferenceMarks(text: string): string {
  return withPlainSuperscripts(text)
    .replace(MARKS, (mark) => (DATE.test(mark) ? mark : ""))
    .replace(FOOTNOTE, "");
}
