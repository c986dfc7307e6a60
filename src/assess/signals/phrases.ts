import { type Cue, cueFinder } from "../../text/cues.js";
import { HEDGES } from "../../text/hedges.js";
import { ADMISSIONS } from "../admissions.js";

const SELF_CORRECTIONS: readonly Cue<"self-correction">[] = [
  [
    "self-correction",
    "reconsider rethink reconsidering backtrack",
    /(?<=\b(?:let me|let's|i need to|i should|i'll|i'm|i have to) )\w+/,
  ],
  [
    "self-correction",
    "actually wait hmm",
    /(?<=^|\n|[.!?] |\b(?:but|oh|no,?) )\w+[,.—!]* ?(?:wait|no\b|actually|let me (?:re(?:consider|think|visit|vert)|think|try|take a step)|(?:that|this)(?:'s| is| was)(?: not|n't| wrong)|(?:that|this) (?:won't|doesn't)|i (?:was|made|missed|forgot|mis|realize|need to re))/,
  ],
  [
    "self-correction",
    "wrong mistaken incorrect",
    /(?<=\b(?:i was|i got (?:it|that|this)|that was|my (?:\w+ ){1,3}(?:was|is)) )\w+/,
  ],
  [
    "self-correction",
    "mistake bad apologies apologize apologise",
    /(?<=\b(?:my|i made an?) )(?:mistake|bad\b(?! \w)|apologies)|(?<=\bi )apologi[sz]e/,
  ],
  [
    "self-correction",
    "misread misunderstood overlooked misinterpreted misdiagnosed",
    /(?<=\bi (?:had |have )?)\w+/,
  ],
  ["self-correction", "oops whoops"],
  ["self-correction", "second scratch", /(?<=\bon )second thoughts?|scratch that/],
  [
    "self-correction",
    "different another",
    /(?<=\b(?:try|take|use|need) (?:a )?(?:completely )?)\w+ approach/,
  ],
  [
    "self-correction",
    "revert undo",
    /(?<=\b(?:let me|i'll|i need to) )\w+ (?:my|that|this)\b(?![^.\n]{0,40}\b(?:temporar|to (?:confirm|check|see|verify)))/,
  ],
];

/** A loop that the agent tells of. `findRepeats` sees those in its calls. */
const RETRIES: readonly Cue<"repeated-attempt">[] = [
  [
    "repeated-attempt",
    "tried retried attempted",
    /(?<=\b(?:i|i've|i have) (?:now |already )?)\w+(?=[^.\n]{0,60}\b(?:(?:three|four|five|six|several|multiple|many|[3-9]|\d\d) (?:different )?(?:times|ways|approaches|fixes)|(?:third|fourth|fifth) time|again and again)\b[^.\n]{0,60}\b(?:still|same|keeps?|none|nothing|no luck|without success)\b)/,
  ],
  [
    "repeated-attempt",
    "attempt attempts tries try",
    /(?<=\b(?:my (?:third|fourth|fifth)|after (?:three|four|five|several|multiple|many|[3-9])) )\w+(?=[^.\n]{0,60}\b(?:still|same|keeps?)\b)/,
  ],
];

const KNOWLEDGE_GAPS: readonly Cue<"knowledge-gap">[] = [
  [
    "knowledge-gap",
    "familiar unfamiliar",
    /(?<=\b(?:i'm|i am|we're) (?:not|less) (?:\w+ )?)familiar|(?<=\b(?:i'm|i am) (?:\w+ )?)unfamiliar|unfamiliar (?:to me|territory|domain|library|api|framework)/,
  ],
  [
    "knowledge-gap",
    "experience knowledge expertise familiarity",
    /(?<=\b(?:limited|little|have no|don't have(?: much| any)?|do not have(?: much| any)?|lack(?: of)?) (?:\w+ )?)\w+ (?:with|of|in)\b|(?<=\b(?:outside|beyond) (?:of )?my (?:area of )?)\w+|(?<=\bmy )knowledge (?:\w+ ){0,4}(?:is limited|out of date|outdated|cut-?off)/,
  ],
  [
    "knowledge-gap",
    "used worked seen",
    /(?<=\bi(?:'ve never| have never| haven't| have not| never) )(?:used|worked|seen)(?=[^.\n]{0,60}\bbefore\b)|(?<=\bi(?:'ve| have) never )\w+/,
  ],
  [
    "knowledge-gap",
    "know",
    /(?<=\bi (?:really |still )?(?:do not|don't) (?:really |yet )?)know (?:how|the|where|much|enough|anything|this|§)/,
  ],
  [
    "knowledge-gap",
    "access information context details credentials documentation docs visibility",
    /(?<=\b(?:i|we) (?:do not have|don't have|have no|lack) (?:the |any |enough |sufficient |direct )?)\w+|(?<=\bwithout (?:more |further ))(?:information|context|details)|(?<=\bwithout )access to|(?<=\bi(?:'d| would)? need (?:more|additional|further) )\w+/,
  ],
  [
    "knowledge-gap",
    "find locate see",
    /(?<=\b(?:couldn't|could not|can't|cannot|unable to|didn't|did not) )\w+ (?:any |the |its |official )*(?:\w+ )?(?:docs|documentation|spec|specification|schema|reference)\b/,
  ],
  ["knowledge-gap", "undocumented", /(?<=\b(?:is|are) )undocumented/],
  ["knowledge-gap", "guessing guessed", /(?<=\b(?:i'm|i am|i|i've|i have) (?:just |only )?)\w+/],
  [
    "knowledge-gap",
    "guess",
    /(?<=\b(?:had to|have to|i'll|can only) )guess|(?<=\bi )guess(?= (?:at )?the (?:api|method|endpoint|signature|parameter|field))/,
  ],
  [
    "knowledge-gap",
    "memory",
    /(?<=\b(?:going|working|wrote (?:it|this)|written|is) )from memory|(?<=\b(?:going|working|wrote (?:it|this)|written) from )memory/,
  ],
  [
    "knowledge-gap",
    "specify specified say provided",
    /(?<=\b(?:task|issue|spec|ticket|request|you|requirements?) (?:does not|doesn't|did not|didn't|don't) )(?:specify|say)/,
  ],
];

const VAGUE: readonly Cue<"vague-output">[] = [
  [
    "vague-output",
    "some various several few necessary appropriate relevant needed",
    /(?<=\b(?:made|did|applied|done|make|implemented) (?:a |the |all the )?)\w+ (?:general |minor |small |necessary )?(?:changes|improvements|updates|fixes|adjustments|tweaks|modifications|things|stuff|work)\b/,
  ],
  [
    "vague-output",
    "things stuff",
    /(?<=\b(?:fixed|updated|improved|changed|tweaked|cleaned|handled)(?: up)? (?:some |a few |various |several )?)\w+/,
  ],
  [
    "vague-output",
    "needed appropriate necessary accordingly",
    /(?<=\b(?:updated|adjusted|changed|modified|fixed|handled) (?:\w+ ){0,3}(?:as |where ))\w+/,
  ],
  ["vague-output", "better", /(?<=\b(?:be|is|are|works?) )better now/],
];

/** Every phrase that is a signal, or an admission, in the agent's own words. The more particular senses come first. */
export const findPhrases = cueFinder([
  ...KNOWLEDGE_GAPS,
  ...SELF_CORRECTIONS,
  ...RETRIES,
  ...ADMISSIONS.filter(([kind]) => kind === "scope"),
  ...VAGUE,
  ...HEDGES,
] as readonly Cue<PhraseKind>[]);

export type PhraseKind =
  | (typeof HEDGES)[number][0]
  | "self-correction"
  | "repeated-attempt"
  | "knowledge-gap"
  | "vague-output"
  | "scope";
