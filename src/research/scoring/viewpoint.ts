import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";

/** Whose view a sentence gives: its author's, another's, or one that the author sets up to knock down. */
export type Viewpoint = "own" | "reported" | "rejected";

const DISTANCED =
  /\b(?:(?:often|widely|commonly|sometimes|long|once|previously|traditionally|popularly|wrongly|mistakenly|originally) (?:been )?(?:claimed|believed|assumed|thought|said|held|argued|asserted)|(?:myths?|misconceptions?|fallacy|(?:conventional|received|common|popular) (?:wisdom|belief|assumption|claim|view))\b[^.]{0,30}(?:\bthat\b|:)|(?:critics|s[kc]eptics|deniers|opponents|proponents|advocates|some(?: \w+)?|many(?: \w+)?) (?:have |still )?(?:claim|argue|believe|assume|assert|insist|contend|maintain)|(?:one|you) might (?:think|expect|assume|suppose)|it is tempting to)|^(?:Myth|Claim \d+):/i;
const ATTRIBUTED =
  /\b(?:(?:previous|prior|earlier|other|past) (?:\w+ )?(?:work|stud|research|report|author|paper)\w*|it (?:has been|is|was) (?:claimed|argued|suggested|proposed|reported|hypothesi[sz]ed|assumed|thought|believed)|according to)\b|(?:et al\.?|\(\d{4}\)|\[\d+\]) (?:\(\d{4}\) )?(?:\w+ )?(?:claim|argu|report|suggest|propos|conclud|f[io]u?nd|assert)|\b(?:claim|argue|allege|contend|assert)(?:s|e?d)? that\b/i;
const OWN =
  /\b(?:we|I) (?:\w+ )?(?:show|f[io]u?nd|observe|argue|claim|contend|conclude|demonstrate)|\bour (?:results|data|findings|experiments|measurements)\b/i;
const REBUTTAL =
  /^(?:[\w ]{1,20}, |But |Yet )?(?:(?:this|that|these|it)(?: \w+)? (?:is|are|was|turns out to be|proved) (?:\w+ly )?(?:wrong|false|mistaken|incorrect|untrue|unfounded|a myth|not (?:true|so|the case))|we (?:disagree|reject|refute|f[io]u?nd (?:no such|the opposite|otherwise)|could not (?:replicate|reproduce)|show (?:that )?(?:this|it) (?:\w+ )?(?:is|to be) (?:wrong|false|not)))/i;
const TURN = /^(?:However|But|Yet|In contrast|On the contrary|In fact)\b/;

export function isOwnView(sentence: string): boolean {
  return OWN.test(sentence) || !(DISTANCED.test(sentence) || ATTRIBUTED.test(sentence));
}

/** The sentence after it is heard too, since that is where a view is knocked down. */
export function viewpointOf(statement: Statement, passage: Passage): Viewpoint {
  const next = statementsOf(passage).find(({ start }) => start > statement.start)?.text ?? "";
  if (OWN.test(statement.text)) return "own";
  if (REBUTTAL.test(next) || DISTANCED.test(statement.text)) return "rejected";
  if (!ATTRIBUTED.test(statement.text)) return "own";
  return TURN.test(next) && OWN.test(next) ? "rejected" : "reported";
}
