import { containment } from "../../text/similarity.js";
import { missingNumbers } from "../scoring/numbers.js";
import { clashOf, polarityOf } from "../scoring/polarity.js";
import { continuing } from "../wording.js";

/** Whatever is true as worded on the left is true as worded on the right. */
const WEAKER: readonly (readonly [RegExp, string])[] = [
  [
    /\bthe (?:dominant|prevailing) (view|explanation|theory|method|approach)\b(?! (?:is|was)\b)/gi,
    "one of several competing $1s",
  ],
  [
    /\bthe (?:dominant|only|sole|main) (view|explanation|cause|factor|method|approach|way|reason)\b/gi,
    "one $1",
  ],
  [/\balways\b/gi, "sometimes"],
  [/\bnever\b/gi, "seldom"],
  [/\b(?:everyone|everybody)\b(?= (?:can|will|should|must|\w+ed)\b|\W*$)/gi, "some people"],
  [/(?<=^|\b(?:in|for|on|to|across) )all(?= (?!but|of|the|\d|two|three|four|five)\w+)/gi, "some"],
  [/\b(in|for|on) every (\w+[^\Wsxyh])(?=[.,]|$)/gi, "$1 some $2s"],
  [/\bproves(?= that)/gi, "suggests"],
  [
    /\b(?:entirely|completely|definitely|certainly|undoubtedly|universally|solely|clearly|dramatically) /gi,
    "",
  ],
  [/(?<=\w )eliminates(?= )/gi, "reduces"],
];
/** After one of these a weaker word makes a stronger claim: "not always" is weaker than "not sometimes". */
const REVERSES = /\b(?:not|no|cannot|without|if|unless|almost|nearly)\b|n['’]t\b/i;

/** The claim without its sweeping words. */
export function weakened(claim: string): string {
  const cut = claim.search(REVERSES);
  const [open, rest] = cut === -1 ? [claim, ""] : [claim.slice(0, cut), claim.slice(cut)];
  const weaker =
    WEAKER.reduce((text, [form, word]) => text.replace(form, word), open).replace("theorys", "theories") +
    rest;
  return weaker === claim ? claim : weaker.charAt(0).toUpperCase() + weaker.slice(1);
}

export function attributed(claim: string): string {
  return `Some sources report that ${continuing(claim)}`;
}

/** Whether a rewording is still the same claim: of the same things, with no new figure, and the same way round. */
export function keepsSense(claim: string, reworded: string): boolean {
  const [before, after] = [polarityOf(claim), polarityOf(reworded)];
  return (
    containment(claim, reworded) >= 0.6 &&
    missingNumbers(reworded, claim).length === 0 &&
    !clashOf(before, after).clashes &&
    !clashOf(after, before).clashes
  );
}
