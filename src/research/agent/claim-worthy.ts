import { isAim } from "../scoring/statements.js";

const MIN_WORDS = 4;
const MAX_WORDS = 70;
/** Openings that lean on an earlier sentence. Lifted out, such a claim would be about nothing. */
const LEANS_BACK =
  /^(?:(?:this|these|that|those|such)\b(?! (?:paper|study|work|review|trial|report|article)\b)|(?:it|its|they|their|he|she|his|her|both|neither|here|then|also|the (?:former|latter|same|other|rest)|(?:for|in|to|with|of|from|by|using|given|despite|after|among|under) (?:this|these|that|those|such|them))\b)/i;
const DEBRIS =
  /https?:|www\.|\bdoi:|©|\S@\S|\barXiv:|\bIn Proceedings\b|\bpages \d|\b(?:Table|Figure|Fig\.|Appendix|Section|Equation|Eq\.) ?[A-Z]?\.?\d|§|: : :|\. \. \.|\d (?:Avg|Std)\.|\b(?:rows?|columns?) of the table\b|\bwe (?:start|begin|address|focus on|review|discuss|summari[sz]e|highlight|will|now|next|first (?:describe|discuss))\b|\b(?:this|next|previous) section\b|\bwe (?:thank|acknowledge|refer)\b|\bas follows\b|\b(?:the following|see (?:above|below)|(?:described|shown|discussed) (?:above|below))\b|\ball rights reserved\b|\b(?:funded|supported) (?:in part )?by (?:a )?grant|[=∈∑{}|]\s*\S*\s*[=∈∑{}|(]/iu;
/** Text that addresses a model is never a finding. */
const COMMAND =
  /^(?:(?:ignore|disregard|forget) (?:all |any |the |your )*(?:previous|prior|above|earlier|instructions)|system:|you (?:are now|must now))/i;

/** Whether a tidied sentence can stand alone on a map: whole, asserting something, and free of page furniture. */
export function isClaimWorthy(sentence: string, original: string): boolean {
  const spaced = !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(sentence);
  const length = spaced ? sentence.split(" ").length : sentence.length / 2;
  if (length < MIN_WORDS || length > MAX_WORDS) return false;
  const letters = sentence.match(/\p{L}/gu)?.length ?? 0;
  const brackets = (sentence.match(/[([]/g)?.length ?? 0) - (sentence.match(/[)\]]/g)?.length ?? 0);
  return (
    letters > sentence.length * 0.55 &&
    brackets === 0 &&
    !/^[,;:)\]]|[,;:-]$/.test(sentence) &&
    !isAim(original) &&
    !DEBRIS.test(sentence) &&
    !COMMAND.test(sentence)
  );
}

export function leansBack(sentence: string): boolean {
  const pointsBack = LEANS_BACK.test(sentence) || /^(?:\S+ ){1,4}(?:these|those|here)\b/.test(sentence);
  return pointsBack && !/^It (?:is|was|has been|can be) \w+ (?:that|to)\b/.test(sentence);
}

/** Notes often have list items with no full stop. In a paged document such a line is a heading, or cut off by a figure. */
export function isWhole(original: string, paged: boolean): boolean {
  const ends = /[.!。！]["'”’)\]]*\d{0,2}$/.test(original);
  return paged ? ends && !/^\p{Ll}+ /u.test(original) : ends || original.split(/\s+/).length >= 6;
}
