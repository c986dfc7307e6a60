const WEAKER: readonly (readonly [RegExp, string])[] = [
  [
    /\bthe (?:dominant|only|sole|prevailing) (view|explanation|cause|factor|method|approach|way)\b/gi,
    "one $1",
  ],
  [/\balways\b/gi, "sometimes"],
  [/\bnever\b/gi, "does not always"],
  [/\b(?:everyone|everybody)\b/gi, "some people"],
  [/(?<!\bat )\ball\b(?![- ](?:of|cause))/gi, "some"],
  [/\bproves\b/gi, "suggests"],
  [/\b(?:entirely|completely|definitely|certainly|undoubtedly|universally|solely) /gi, ""],
  [/\b(?:eliminates|cures)\b/gi, "reduces"],
];
const AUXILIARY = /\b(is|are|was|were|can|will|should|does|do|did)( not)?\b/;

function continuing(sentence: string): string {
  return /^\p{Lu}\p{Ll}*\s/u.test(sentence) ? sentence.charAt(0).toLowerCase() + sentence.slice(1) : sentence;
}

/** The claim without its sweeping words. */
export function weakened(claim: string): string {
  const weaker = WEAKER.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    claim,
  ).replace(/\bdoes not always (\w+?)s\b/, "does not always $1");
  return weaker === claim ? claim : weaker.charAt(0).toUpperCase() + weaker.slice(1);
}

export function attributed(claim: string): string {
  return `Some sources report that ${continuing(claim)}`;
}

export function negated(claim: string): string {
  const [found, verb, not] = AUXILIARY.exec(claim) ?? [];
  if (!found) return `It is not true that ${continuing(claim)}`;
  return claim.replace(AUXILIARY, not ? `${verb}` : verb === "can" ? "cannot" : `${verb} not`);
}
