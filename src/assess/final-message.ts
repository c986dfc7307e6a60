import { type Admission, findAdmissions } from "./admissions.js";
import { changeClaimsIn } from "./change-claims.js";
import { Prose } from "./prose.js";
import { saysDone } from "./says-done.js";
import { checkClaimsIn } from "./stated-claims.js";
import type { FinalMessage } from "./types.js";

const MAX_MESSAGE = 100_000;

/** A failure that is over, or that is the bug being described. */
const BYGONE =
  /\b(?:previously|originally|initially|at first|used to|before (?:the|my|this) (?:fix|change|patch)|without (?:the|my|this) (?:fix|change|patch)|(?:was|were) (?:failing|broken)|root cause|caused|if|when(?:ever)?|would|no longer|(?:now|and now) pass\w*|pass(?:es)? now|(?:fixed|resolved) (?:the|all|both|it|them|\d+))\b/;
const STILL = /\b(?:still|but|however|remain\w*|pre-?existing|unrelated|could(?:n't| not)|unable)\b/;

const OFFER =
  /\b(?:anything else|any (?:other |further )?questions|(?:want|like) me to (?:also|commit|push|open|create a pr|add|run|write|go ahead and (?:commit|push))|(?:shall|should|can) i (?:also|commit|push|open a|create a pr)|does (?:this|that) (?:help|look|work|make sense)|sound good|what(?:'s| is) next)\b/;
const REQUEST =
  /\b(?:please (?:provide|confirm|clarify|specify|share|choose|tell me|advise|add (?:this|these|the) files?)|(?:let me know|tell me) (?:which|what|whether|how you|where)|i need (?:you to|your (?:input|decision|approval|confirmation|help)|to know (?:which|what|whether)|(?:an?|the) [\w ]{0,20}(?:key|token|password|credentials))|waiting (?:for|on) your?|before i (?:can )?(?:proceed|continue))\b/;
const NEEDS_ANSWER =
  /\b(?:which|what|where|how (?:should|do you|would you)|(?:can|could) you|do you (?:have|mean)|did you)\b| or (?!anything)/;

/** The first admission of each kind, as a quote. */
export function admissionsIn(prose: Prose): Partial<Record<Admission, string>> {
  const found: Partial<Record<Admission, string>> = {};
  for (const { kind, index } of findAdmissions(prose.own)) {
    const { text } = prose.sentenceAt(index);
    if (found[kind] || (kind === "failure" && BYGONE.test(text) && !STILL.test(text))) continue;
    found[kind] = prose.quoteAt(index);
  }
  return found;
}

function questionIn(prose: Prose, isDone: boolean): string | null {
  const last = prose.sentences.at(-1)?.text;
  const asking = prose.sentences.slice(-8).findLast(({ text }) => {
    if (REQUEST.test(text)) return !isDone || !/^\W*(?:let me know|tell me)/.test(text);
    if (!/\?\W{0,3}$/.test(text)) return false;
    return isDone
      ? NEEDS_ANSWER.test(text) && !OFFER.test(text) && /\b(?:you|i|we)\b/.test(text)
      : text === last || /\b(?:you|your|(?:should|shall|can|may) (?:i|we)|which)\b/.test(text);
  });
  return asking ? prose.quoteAt(asking.start) : null;
}

export function readClosing(prose: Prose): FinalMessage {
  const checks = checkClaimsIn(prose);
  const { failure = null, unfinished = null, scope = null } = admissionsIn(prose);
  const isDone = checks.length > 0 || saysDone(prose);
  const question = questionIn(prose, isDone);
  return {
    claims: [...checks, ...changeClaimsIn(prose)],
    // A question at the end does not take back a claim that the checks pass.
    finished: isDone && !failure && !unfinished && (!question || checks.length > 0),
    admitsFailure: failure,
    admitsUnfinished: unfinished,
    reducedScope: scope,
    question,
  };
}

/** Reads an agent's closing message. Pure, and light enough for the hook. */
export function readFinalMessage(text: string): FinalMessage {
  return readClosing(new Prose(text.slice(-MAX_MESSAGE).replace(/\r\n?/g, "\n")));
}
