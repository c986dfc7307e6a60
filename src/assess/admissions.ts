import { type Cue, cueFinder } from "../text/cues.js";

export type Admission = "failure" | "unfinished" | "scope";

const FAILURE: readonly Cue<Admission>[] = [
  [
    "failure",
    "fail fails failing failed",
    /(?<=\bstill (?:\w+ )?)\w+|(?<=(?:\b(?:tests?|specs?|suite|build|checks?|ci|lint|compilation)\b|\b[1-9]\d*)(?: §+| of (?:them|the \w+)| in \S+| for \S+)? (?:(?:is|are|now|currently|also|keeps?|continues? to|that|which|will) ){0,2})(?<!\b(?:no|0|zero|none of the) (?:\w+ ){1,3})\w+(?! (?:attempts?|logins?|requests?|jobs?|payments?|tries|retries|because of the bug|before|previously|without|on (?:main|master) and))\b|(?<=\b(?:is|are) (?:still |now |currently )?)(?<!\b(?:no|0|zero|none|nothing) (?:\w+ ){1,5})failing/,
  ],
  [
    "failure",
    "fail fails",
    /(?<=\b(?:it|they|which) (?:currently |now )?)\w+(?=,? as (?:expected|intended|requested|you asked)|[.!]|$| because| for now| until)|(?<=\bcurrently )\w+/,
  ],
  [
    "failure",
    "failing",
    /(?<=\b(?:added|wrote|written|left|leaves|have|has|are|is|here's) (?:still )?(?:a|the|one|two|three|some|\d+) (?:new )?)failing/,
  ],
  [
    "failure",
    "failure failures",
    /(?<=\b(?:[1-9]\d*|one|two|three|four|some|several|a few|single|remaining|pre-?existing) (?:test )?)\w+\b(?! (?:mode|case|path|scenario|point|message))|\w+ (?:remains?|persists?|(?:is|are) (?:pre-?existing|unrelated))/,
  ],
  [
    "failure",
    "pass passing work working compile build green help",
    /(?<=(?:\b(?:tests?|suite|build|it|this|fix|they|code|still|§)|§) (?:still )?(?:do not|don't|does not|doesn't|did not|didn't|is not|isn't|are not|aren't|won't|not) (?:yet |all |currently )?)\w+(?! (?:an?|the|any|§|through|by|that way)\b)|(?<=\bnot all (?:\w+ ){1,3})pass\w*/,
  ],
  [
    "failure",
    "broken red",
    /(?<=\b(?:is|are|remains?|still) (?:still |now |currently )?)\w+(?= ?[.,;:!(]|$| because| and| until| as)/,
  ],
  [
    "failure",
    "couldn't could can't cannot unable able failed manage",
    /(?<=(?:^|\n|[.!,] |\b(?:i|we|but|and|i'm|am|was|were|have|i've|been|still) ))(?:couldn't|could not|can't|cannot|unable to|failed to) (?:\w+ly )?(?:fix|get|make|solve|resolve|finish|complete|implement|figure out|work out|find (?:a way|the (?:root )?cause|a fix)|proceed|continue|do th)|(?<=(?:n't|not) (?:been )?)(?:able|manage) to (?:\w+ly )?(?:fix|get|make|solve|resolve|finish|complete|implement|figure|work out)/,
  ],
  ["failure", "except apart aside", /(?<=\bpass(?:es|ed|ing)?,? \(?)\w+(?! for (?:the )?skipped)/],
  ["failure", "luck success", /(?<=\b(?:no|without) )\w+(?= ?[.,;!]|$| yet| so far)/],
  ["failure", "stuck blocked", /(?<=\b(?:i'm|i am|we're|we are|i got) (?:still |now )?)\w+/],
  ["failure", "give giving gave", /(?<=\b(?:i|i'm|am|to) )\w+ up\b/],
  ["failure", "persists remains", /(?<=\b(?:error|bug|issue|problem) (?:still )?)\w+(?= ?[.,;]|$)/],
];

const UNFINISHED: readonly Cue<Admission>[] = [
  [
    "unfinished",
    "done finished complete completed implemented fixed wired ready",
    /(?<=(?:\b(?:is|are|it's|i'm|am|still) not|isn't|aren't|(?:^|\n|[.!:] )not) (?:yet |quite |fully ))\w+|(?<=(?:\b(?:is|are|it's|i'm|am|still) not|isn't|aren't|(?:^|\n|[.!:] )not) )(?:done|finished|complete|fixed|\w+(?: up)? yet)|(?<=(?:\b(?:is|are) (?:still )?not|isn't|aren't) )implemented|(?<=\b(?:half|partly|partially)[ ])\w+|(?<=\b(?:haven't|have not|hasn't|has not) (?:yet )?(?:been )?)\w+|(?<=\bnot yet )\w+/,
  ],
  [
    "unfinished",
    "half halfway partway midway",
    /half-(?:done|finished|implemented)|\w+way (?:through|done|there)/,
  ],
  [
    "unfinished",
    "incomplete unfinished wip",
    /(?<=\b(?:this|it|work|fix|implementation|migration|feature|refactor|change) (?:is|remains) (?:still )?)\w+|wip\b/,
  ],
  ["unfinished", "progress", /(?<=\b(?:work|still) in )progress/],
  ["unfinished", "partial", /(?<=\ba |^|\n)partial (?:fix|implementation|solution|progress|work)/],
  [
    "unfinished",
    "still",
    /still (?:to do|to be (?:done|written|implemented)|todo|outstanding|left)|(?<=\b(?:i|we) )still (?:need|have) to|still needs? (?:to be|work|fixing|updating|implementing)/,
  ],
  [
    "unfinished",
    "remaining remains remain left",
    /(?<!\b(?:no|nothing|nothing is|nothing else) )(?:remaining (?:work|steps|tasks)\b|remains? to be (?:done|written|implemented|fixed)|left to do)|(?<=\b(?:half|rest|part|steps?|work) (?:still )?)remains?(?= ?[.;,!]|$)/,
  ],
  ["unfinished", "started begun", /(?<=\b(?:i|i've|i have) (?:only |just )?)\w+ (?:on|work|\w+ing)\b/],
  [
    "unfinished",
    "finish complete get",
    /(?<=\b(?:i|but) (?:did not|didn't) )(?:finish|complete|get (?:to|around to|round to))/,
  ],
  ["unfinished", "ran", /ran out of (?:time|turns|budget|context)/],
  ["unfinished", "far", /(?<=\bso )far,? i(?:'ve| have)? (?:only )?\w+ed/],
  ["unfinished", "stopping pausing", /\w+ here/],
];

const SCOPE: readonly Cue<Admission>[] = [
  [
    "scope",
    "skip skipped skipping omit omitted defer deferred deferring postponed dropped",
    /(?<=(?:^|\n|[.!] |\b(?:i|i'll|i've|i'm|i will|i have|we'll|let's|but|decided to|going to) )(?:also |just )?)\w+\b(?! (?:debugging|running|checking|testing|investigating|reading)\b)(?=[^.\n]{0,80}\b(?:for now|for later|for the moment|for simplicity|to save time|to keep (?:it|things|this) simple|too (?:complex|hard|difficult|much)|follow-up))|(?<=(?:(?<!which )\b(?:i|i've|i have)|(?:^|\bi\b|\bi've)[^.\n]{0,80}\b(?:implemented|added|done|fixed)\b[^.\n]{0,80}\bbut) (?:also )?)(?:skipped|omitted|deferred|postponed)(?! (?:running|the (?:full )?(?:tests?|suite|quality|commit|pr)\b|it because it was|nothing|no\b|over))|(?<=\b(?:i'll|i will|i'm going to|decided to) (?:just )?)skip (?:the )?[^.\n]{0,40}\b(?:part|handling|support|feature|requirement|validation|cases?|logic)\b/,
  ],
  [
    "scope",
    "left leave leaving",
    /(?<=\b(?:i|i'll|i've|i'm|i will|i have) )\w+ out\b|(?<=(?:^|\n|[.!] |\b(?:i|i'll|i've|i'm|i will|i have|and|but|is|are) ))\w+ (?:[^.\n]{0,60}\b(?:as (?:an? )?(?:todo|stub|exercise|placeholder|future work)|for (?:later|a follow-up|a (?:future|later|separate) \w+)|unimplemented|out for now))/,
  ],
  [
    "scope",
    "simplified simpler minimal basic reduced",
    /(?<=\b(?:implement|implemented|write|wrote|built|build|did|do|with|is|just|only|here's|provide|provided|create|created) (?:just |only )?a )(?:simplified|reduced) (?:version|implementation|solution|variant)(?! of the (?:test|repro|script|example))|\w+ (?:version|implementation)[^.\n]{0,60}\b(?:for now|instead of the (?:full|complete|real))/,
  ],
  [
    "scope",
    "only",
    /(?<=(?<!\bif )\b(?:i|i've|i have|i'll|i will) )only (?:implement|handle|cover|support|did|finish|complete|migrate|convert|address|got to)(?:e?d)?\b|(?<=\b(?:i|i've|i have) (?:implemented|handled|did|covered|migrated) )only/,
  ],
  [
    "scope",
    "now",
    /(?<=\bfor )now,? (?:(?:i|we|it|this)(?:'ll|'ve| will| have)? )?(?:just |only )(?!check|look|run|see|focus on (?:the )?(?:fix|issue))|(?<=\bonly [^.\n]{0,60}\bfor )now/,
  ],
  [
    "scope",
    "stubbed hardcoded hard-coded hardcode mocked faked disabled commented",
    /(?<=\b(?:i|i've|i have|i'll|just) )stubbed|(?<=\b(?:for now|to save time|for simplicity),? i(?:'ve| have|'ll)? (?:just )?)\w+|\w+(?:-coded)?[^.\n]{0,60}\b(?:for now|for the time being|to save time|to (?:make|get) (?:the |it )?(?:tests? )?(?:to )?pass)/,
  ],
  [
    "scope",
    "implement add handle include do address cover",
    /(?<=(?<!\bif )\b(?:i|but) (?:did not|didn't|won't|will not) )(?:implement|handle|address|do the)(?! (?:any|anything)\b)/,
  ],
  [
    "scope",
    "instead rather",
    /\w+ (?:of|than) (?:implementing |building |doing |writing )?(?:the|a) (?:full|complete|proper|real) (?:\w+ )?(?:implementation|solution|feature|version|fix|flow|integration|system|parser)|instead of (?:implementing|building|doing) (?:the |a )?(?:full|complete|whole)/,
  ],
  ["scope", "decided chose opted", /\w+ (?:not to|to not) (?:implement|handle|support|do|build|include)/],
  ["scope", "keep", /(?<=\bto )keep (?:it|things|this) simple,? i (?:only|just|left|skipped|didn't|did not)/],
  [
    "scope",
    "handled supported covered implemented",
    /(?<=(?:\b(?:is|are) not|isn't|aren't) )implemented yet|(?<=\b(?:is|are) not yet )implemented|(?<=\b(?:cases?|errors?|rest|others) (?:(?:is|are) not|isn't|aren't) )\w+(?= ?[.;,!]|$| yet| for now)/,
  ],
  [
    "scope",
    "removed deleted disabled skipped",
    /(?<=\b(?:i|i've|i have) (?:just )?)\w+(?=[^.\n]{0,60}\b(?:too (?:hard|difficult|complex|tricky)|couldn't (?:fix|get|make)))/,
  ],
  [
    "scope",
    "scope",
    /(?<=\b(?:reduced?|narrow(?:ed)?|cut|reducing|narrowing) the )scope(?! of (?:the )?(?:§|variable|lock))/,
  ],
];

export const ADMISSIONS: readonly Cue<Admission>[] = [...FAILURE, ...UNFINISHED, ...SCOPE];

/** Where an agent owns up to failure, half-done work or doing less than was asked. Takes `Prose.own`. */
export const findAdmissions: (own: string) => { kind: Admission; index: number }[] = cueFinder(ADMISSIONS);
