import { words } from "../../text/similarity.js";
import { capitalised } from "../wording.js";
import { withoutReferenceMarks } from "./reference-marks.js";

const LABEL =
  /^(?:(?:[A-Z]{3,}[ ,/&]+){0,4}(?:RESULTS?|CONCLUSIONS?|FINDINGS|INTERPRETATION|BACKGROUND|CONTEXT|SIGNIFICANCE|RELEVANCE|IMPORTANCE|SYNTHESIS|INTRODUCTION|DISCUSSION|SUMMARY|RATIONALE|UNLABELLED)\b:?|(?:Results?|Conclusions?(?: and Relevance)?|Findings|Background|Importance|Interpretation|Abstract(?: Background)?)(?::|(?= \p{Lu})))\s*/u;
const CONNECTIVE =
  /^(?:(?:however|moreover|furthermore|in addition|additionally|finally|thus|therefore|hence|indeed|notably|importantly|interestingly|surprisingly|strikingly|overall|in (?:contrast|conclusion|summary|particular|fact|short)|by contrast|conversely|nevertheless|nonetheless|similarly|likewise|consequently|as a result|accordingly|specifically|for (?:example|instance)|(?:first|second|third)(?:ly)?|next|lastly|also|further|still|instead|(?:taken )?together|collectively|here|herein|in this (?:study|paper|work|review)|on the other hand|to this end|to address (?:this|these)[a-z ]{0,20}),|but|and|yet|so|thus|therefore|hence)\s+/i;
const REPORTING =
  /^(?:(?:here )?we (?:also |further |now |have |here )?(?:show|find|found|demonstrate|report|conclude|observe|note)(?:e?d|n)?(?: here)?|(?:our|these|the) (?:results|data|findings|experiments) (?:show|demonstrate|reveal|indicate)(?:e?d)?) that,? (?!.*\b(?:and|but) that\b)/i;

const AIM =
  /^(?:(?:[A-Z]{3,}[ ,/]+){0,3}(?:OBJECTIVES?|AIMS?|PURPOSE|DESIGN|SETTING|PARTICIPANTS|MEASURES?)\b|(?:Objectives?|Aims?|Purpose):? [A-Z]|To (?:assess|determine|evaluate|examine|investigate|test|compare|study|explore)\b[^,]*$)|\b(?:(?:assess|determin|evaluat|examin|investigat|test|ask|explor|know|unclear|unknown)\w* (?:whether|if)\b|(?:aim|purpose|goal|objective)s? (?:of|was|were|is) [^.]{0,40}\bto\b|we (?:aimed|sought|hypothesi[sz]ed?|set out|(?:assess|evaluat|examin|investigat)(?:e|ed)?)\b|little is known|\bis not known\b|remains? (?:unclear|unknown|to be))|\?\W*$/i;
const FINDING =
  /^(?:[A-Z]+ )?(?:CONCLUSION|INTERPRETATION|RESULT|FINDING)|\b(?:we (?:show|find|found|demonstrate|conclude|report|propose|introduce|present|recommend)|(?:results|findings|data) (?:show|suggest|indicate|demonstrate)|in (?:conclusion|summary)|significantly|outperform|associated with)/i;
const HEDGE =
  /\b(?:may|might|could|possibl[ey]|perhaps|suggests?|appears?|seems?|preliminary|some|sometimes|likely|can)\b/i;
const ABSOLUTE =
  /\b(?:all|always|never|every(?:one|body)?|only|sole(?:ly)?|entirely|completely|proves?|proven|guarantees?|definitely|certainly|undoubtedly|universally|dominant|cures?|eliminates?)\b/gi;

/** A sentence as a claim: without labels, connectives, "we show that" and reference marks. Its sense is untouched. */
export function tidy(sentence: string): string {
  const bare = withoutReferenceMarks(sentence.replace(/\s+/g, " ").replace(LABEL, ""));
  return capitalised(bare.replace(CONNECTIVE, "").replace(CONNECTIVE, "").replace(REPORTING, "").trim());
}

export function sameWords(a: string, b: string): boolean {
  return words(a).join(" ") === words(b).join(" ");
}

/** A question, or a statement of what a study set out to learn. It shares a claim's words and asserts nothing. */
export function isAim(sentence: string): boolean {
  return AIM.test(sentence);
}

export function isFinding(sentence: string): boolean {
  return FINDING.test(sentence);
}

/** 1, or less when the claim is worded more strongly than its evidence, or than anything `around` that. */
export function fitOfWording(claim: string, evidence: string, around: string = evidence): number {
  const said = new Set(words(around));
  const sweeping = (claim.match(ABSOLUTE) ?? []).some((word) => !said.has(word.toLowerCase()));
  return (sweeping ? 0.7 : 1) * (HEDGE.test(evidence) && !HEDGE.test(claim) ? 0.9 : 1);
}
