const WRITE = String.raw`\b(?:write|add|create|commit|start with|begin with|give me|produce|need|want)`;
const TEST = String.raw`(?:tests?|specs?|test cases?)\b`;

const WANTS_RED: readonly RegExp[] = [
  new RegExp(
    String.raw`${WRITE}\s+(?:(?:a|an|the|one|two|some|new|just|only|me)\s+){0,3}(?:failing|red)\s+(?:[\w-]+\s+){0,2}${TEST}`,
    "i",
  ),
  new RegExp(
    String.raw`${WRITE}[^.\n]{0,40}\b${TEST}[^.\n]{0,60}\b(?:reproduc|demonstrat|expos(?:es|ing)|(?:that|which) (?:currently )?fails?\b)`,
    "i",
  ),
  /\b(?:reproduce|demonstrate|capture)\b[^.\n]{0,60}\b(?:with|in|as) an? (?:[\w-]+ ){0,2}test\b/i,
  /\b(?:it|they|tests?) (?:should|must|will|(?:is|are) (?:expected|meant|supposed) to) (?:still )?(?:fail|be red) (?:for now|at first|until|yet)/i,
  /\b(?:leave|keep) (?:it|them|the tests?) (?:failing|red)\b|\bred (?:phase|step)\b/i,
];
const HOLDS_BACK =
  /\b(?:don['’]?t|do not|not to|without|no|not yet|before (?:you|we))\s+(?:\w+\s+){0,2}?(?:fix|implement|mak(?:e|ing) (?:it|them) pass)\w*|\b(?:I|we)(?:['’]ll| will) (?:fix|implement)\w*/gi;
const WANTS_GREEN =
  /\b(?:fix|implement|repair|solve)\b|\b(?:make|get)\b[^.\n]{0,40}\b(?:pass|green|work)|^\W*(?:continue|go on|go ahead|carry on|proceed|finish|next)\b/i;

/** Whether the user wants a test left failing. That holds through later prompts, until one asks for the code. */
export function asksForFailingTest(prompts: readonly string[]): boolean {
  for (const prompt of prompts.toReversed()) {
    const rest = prompt.replace(HOLDS_BACK, "");
    if (WANTS_GREEN.test(rest.replace(/\b(?:the|a|your|my) fix\b/gi, ""))) return false;
    if (WANTS_RED.some((pattern) => pattern.test(prompt))) return true;
    if (rest !== prompt && new RegExp(String.raw`${WRITE}[^.\n]{0,40}\b${TEST}`, "i").test(prompt))
      return true;
  }
  return false;
}

/** Whether a prompt asks for work on the code, and not about it or around it. */
export function asksForChange(prompt: string): boolean {
  if (/^\W*(?:what|why|how|where|when|which|is|are|does|did|do|should|explain)\b/i.test(prompt)) return false;
  const around =
    /\b(?:commit|branch|tag|pull request|PR|issue|ticket|release|deploy\w*|push|summary|plan)\b/i;
  return (
    /\b(?:fix|repair|implement|refactor|rename|rewrite|add|remove|change)\b|\b(?:make|get)\b.{0,40}\b(?:pass|work|green)/i.test(
      prompt,
    ) && !around.test(prompt)
  );
}
