import { isAim, tidy } from "../scoring/statements.js";

const MIN_WORDS = 4;
const MAX_WORDS = 120;
const MAX_POINT_WORDS = 60;
/** Text that addresses a model is never a finding. */
const COMMAND =
  /^\W*(?:(?:ignore|disregard|forget) (?:all |any |the |your )*(?:previous|prior|above|earlier|instructions)|system:|you (?:are now|must now))/i;
const FURNITURE = /©|\S@\S+\.\p{L}|\bdoi:|\barXiv:|\bIn Proceedings\b|\ball rights reserved\b/iu;
/** These lead the reader through a document, or need its figures and formulas to be understood. */
const SIGNPOST =
  /https?:|www\.|§|[=∈∑{}|]|\b(?:Table|Figure|Fig\.|Appendix|Section|Equation|Eq\.) ?[A-Z]?\.?\d|\bwe (?:briefly|start|begin|review|discuss|summari[sz]e|will|now|next|thank|refer)\b|\b(?:this|next|previous) section\b|\b(?:as follows|the following|above|below)\W*$/iu;

function lengthOf(text: string): number {
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(text)
    ? text.length / 2
    : text.split(/\s+/).length;
}

/** Whether a sentence says something, and so could be an answer. */
export function isAssertion(text: string): boolean {
  const length = lengthOf(text);
  return (
    length >= (/\d/.test(text) ? 2 : MIN_WORDS) &&
    length <= MAX_WORDS &&
    (text.match(/\p{L}/gu)?.length ?? 0) > text.length * 0.4 &&
    !/[?:]\s*$/.test(text) &&
    !FURNITURE.test(text) &&
    !COMMAND.test(text)
  );
}

/** Whether it is also whole and plain enough to be shown when nobody asked for it in particular. */
export function isPoint(text: string, paged: boolean): boolean {
  const length = lengthOf(text);
  const ends = /[.!。！]["'”’)\]]*(?:\^?\d{0,2})$/.test(text);
  // Notes have list items with no full stop. In a paged document such a line is a heading, or cut off by a figure.
  const whole = paged ? ends && !/^\p{Ll}+\)? /u.test(text) : ends || length >= 6;
  return (
    whole &&
    isAssertion(text) &&
    length >= MIN_WORDS &&
    length <= MAX_POINT_WORDS &&
    !isAim(text) &&
    !SIGNPOST.test(tidy(text))
  );
}

/** The parts of a paper that sum it up. */
export function isMainSection(section: string | null): boolean {
  return /^[\d. ]*(?:abstract|introduction|overview|summary|conclusions?)\b/i.test(section ?? "");
}

export function isOthersWork(section: string | null): boolean {
  return /\b(?:related|prior|previous) (?:work|research|stud)|literature review/i.test(section ?? "");
}

/** How a paper says what it offers. */
export const PRESENTS =
  /\b(?:we|this (?:paper|work|study)) (?:\w+ )?(?:propose|introduce|present|describe|develop)s?\b/i;
