import { type Cue, type CueMatch, cueFinder, fold } from "./cues.js";

export type HedgeKind = "hedging" | "qualifier" | "uncertainty" | "assumption";

const HEDGING: readonly Cue<HedgeKind>[] = [
  [
    "hedging",
    "probably perhaps maybe presumably apparently seemingly arguably conceivably supposedly hopefully",
  ],
  [
    "hedging",
    "seem seems seemed putative tentatively speculate speculated hypothesize hypothesized hypothesise afaik afaict",
  ],
  ["hedging", "might", /(?<!\b(?:my|their|its|your) )might(?! as well)/],
  // Not the month, and not permission.
  [
    "hedging",
    "may",
    /(?<!\b(?:in|of|since|until|by|from|last|next|early|late|mid|during|before|after|for|on|to|april,?|\d{1,2}(?:st|nd|rd|th)) )may(?= [a-z*]|, )(?! (?:i|we|and|to|through|release|is|was|report|meeting|invoices?|data|now|proceed|optionally)\b)/,
  ],
  ["hedging", "likely unlikely probable"],
  ["hedging", "potentially", /potentially(?!-)/],
  [
    "hedging",
    "potential",
    /(?<=\b(?:a|one|another|as) )potential(?= (?:\w+ )?(?:issue|problem|cause|bug|role|mechanism|target|risk|concern|side|regression|explanation))/,
  ],
  [
    "hedging",
    "think believe suspect guess suppose reckon imagine expect hope feel",
    /(?<=\b(?:i|we)(?:'d| would)? (?:(?:do not|don't|do|also|still|now|strongly|really) )?)(?!\w+ (?:about|through|of|confident|§|to see)\b)(?!(?<=\bwe )expect)(?<!\b(?:what|as|than|way) (?:i|we) )\w+/,
  ],
  [
    "hedging",
    "thought believed suspected presumed postulated",
    /(?<=\b(?:is|are|was|were|been|widely|generally) )\w+(?= (?:to|that)\b)|(?<!\b(?:i|we|you) )\w+(?= to be\b)/,
  ],
  [
    "hedging",
    "propose proposed",
    /(?<=\b(?:we|been|is|was) (?:\w+ )?)\w+(?= (?:that|to be|to play|a (?:\w+ )?(?:model|mechanism)))/,
  ],
  ["hedging", "hypothesis", /(?<=\b(?:my|our|working|one) )hypothesis(?= is)|hypothesis(?= that)/],
  // What a person suggests is advice. What evidence suggests is an inference.
  [
    "hedging",
    "suggest suggests suggesting",
    /(?<!\b(?:i|i'd|would|you|they|to|user|issue|pr|description|ticket|hints?|comments?|author|reporter|reviewer?|agent|message|instructions?|task|name|docs|documentation|as|are|is) (?:\w+ly |also |even )?)\w+(?! (?:using|adding|changing|running|trying|removing|replacing|checking|making)\b|\b[:.,]| §)\b/,
  ],
  [
    "hedging",
    "suggested",
    /suggested(?= that| to be)(?<!\b(?:user|issue|pr|description|you) suggested)|(?<=\b(?:results|data|studies|findings|analys[ie]s|experiments) (?:have )?)suggested/,
  ],
  ["hedging", "indicate indicates indicated indicating imply implies implying", /(?<!\bto )\w+(?= that\b)/],
  [
    "hedging",
    "appear appears appeared",
    /\w+(?= (?:not )?to (?:be|have|\w+ )| that\b)(?! to the\b)|(?<=\bit )appears(?= (?:the|we|i|there|this)\b)/,
  ],
  [
    "hedging",
    "looks sounds",
    /(?<=(?:^|[.!?:,—-] |\n|\bso |\bbut )(?:it )?)\w+ (?:like|as if)(?= (?:the|there|we|i|it|this|that|they|you|my|§)(?:\b|§))/,
  ],
  // "Could" of what is so, and not of what someone is or was able to do.
  [
    "hedging",
    "could",
    /(?<!\b(?:i|we|you|one|they|nobody) )could(?= (?:also |still |well |possibly |potentially )?(?:be (?!\w+ed\b|seen|found|done|written|run\b)|be (?:caus|relat|explain|involv|mediat|affect|us)ed|have been|cause|lead|break|fail|explain|mean|affect|result|indicate|play|contribute|account|represent|reflect|provide|happen|introduce|work|help))/,
  ],
  // "Should" of a hoped-for outcome, and not of a requirement or a plan.
  [
    "hedging",
    "should",
    /(?<!\b(?:i|we|you|how|what|whether|says?|said|states?|requires?|spec|requirements?:?|expect(?:s|ed|ation)(?: is)?:?)\b[^.,;\n]{0,25})should(?:n't)?(?= (?:now|hopefully|in theory)\b| (?:also |still |all |just |not )?(?:work(?! (?:with|on|like|as|for|when|in|without|offline|across|even|regardless)\b)|fix|resolve|solve|suffice|help|do (?:it|the trick|the job)|matter|pass(?= now|[.!]|$)|be (?:fine|ok|okay|safe|enough|sufficient|good|alright|harmless|all set|fixed now|working|an? (?:issue|problem)))\b)/,
  ],
  [
    "hedging",
    "should",
    /(?<=\b(?:this|that)(?: change| fix| patch)? )should(?= (?:also )?(?:prevent|cover|address|take care|ensure|make|stop|get|improve|speed|reduce|eliminate)\b)/,
  ],
  [
    "hedging",
    "ought",
    /ought to (?:work|fix|do|resolve|solve|help|cover|take care|suffice|be (?:fine|enough|safe|ok))/,
  ],
  ["hedging", "far", /(?<=\bas )far as i (?:can tell|can see|know|understand|am aware)/],
  ["hedging", "theory", /(?<=\bin )theory/],
  ["hedging", "knowledge", /(?<=\bto (?:the best of )?(?:my|our) )knowledge/],
  ["hedging", "sure confident certain", /(?<=\b(?:pretty|fairly|reasonably|somewhat|mostly|almost) )\w+/],
  ["hedging", "guess", /(?<=\b(?:my|best|educated|just a|only a|is a) )guess/],
];

const QUALIFIERS: readonly Cue<HedgeKind>[] = [
  ["qualifier", "typically generally usually", /(?<!\bmore )\w+(?! available)\b/],
  [
    "qualifier",
    "normally",
    /(?<!\b(?:works?|worked|runs?|ran|exits?|behaves?|proceeds?|continues?|\w+ed|\w+ing) )normally(?= [a-z]|(?<=^normally|[.!] normally),)(?! distributed)/,
  ],
  [
    "qualifier",
    "most many some",
    /(?<=\b(?:in|for) )\w+ (?:cases|situations|circumstances|scenarios|setups)|(?<=\bfor the )most part|most of the time/,
  ],
  ["qualifier", "general", /(?<=\bin )general(?=[,.]|$)/],
  ["qualifier", "mostly", /mostly(?= (?:works?|working|correct|right|fine|done|complete|ok)\b)/],
  ["qualifier", "more", /more or less/],
  ["qualifier", "tend tends", /\w+ to\b/],
];

const UNCERTAINTY: readonly Cue<HedgeKind>[] = [
  ["uncertainty", "possibly", /(?<!\b(?:not|can't|cannot|couldn't) )possibly/],
  [
    "uncertainty",
    "unsure uncertain unclear doubtful",
    /(?<!\b(?:not|longer|nothing(?: is| was)?|anything(?: is)?|never|n't) |n't )\w+/,
  ],
  [
    "uncertainty",
    "sure certain confident convinced positive",
    /(?<=(?:\bnot|n't(?: be| say for)?|\bcannot (?:be|say for)|\bless than) (?:\w+ly |quite |yet |so |too |very |at all |100% )?)(?:sure|certain(?! (?:types|cases))|confident|convinced|positive(?= (?:that|this|it)\b))/,
  ],
  [
    "uncertainty",
    "clear obvious known understood",
    /(?<=(?:\b(?:is|was|are|it's|remains?) (?:still )?not|isn't|wasn't) (?:\w+ly |yet |well |quite )?)(?:known(?= (?:whether|if|how|why|what|which)|[.,])|(?!known)\w+\b(?! (?:the|it|§)))/,
  ],
  [
    "uncertainty",
    "unknown",
    /(?<=\b(?:remains?|still|largely|currently) )unknown|(?<=\bis )unknown(?= (?:whether|if|how|why)|\.)/,
  ],
  [
    "uncertainty",
    "know",
    /(?<=\b(?:i|we) (?:really |honestly |still )?(?:do not|don't) (?:really |yet )?)know(?= (?:if|whether|why|what|which|for sure)|[.,]|$)/,
  ],
  ["uncertainty", "idea clue", /(?<=\bno )\w+/],
  [
    "uncertainty",
    "tell say guarantee promise confirm verify",
    /(?<=\b(?:hard|difficult) to )(?:tell|say)|(?<=\b(?:i|we) (?:can't|cannot|can not) )(?:tell|say|guarantee|promise|(?:confirm|verify)(?= (?:that|whether|if)))/,
  ],
  ["uncertainty", "wonder doubt", /(?<=\b(?:i|we) )\w+/],
  ["uncertainty", "wrong mistaken", /(?<=\bi (?:could|might|may) be )\w+/],
  [
    "uncertainty",
    "possible",
    /(?<=\b(?:it is|it's|is it) (?:also |still |quite |\w+ly )?)possible(?! (?:to|for)\b)|(?<=\b(?:a|one|another|the|its|their) )possible(?= (?:\w+ )?(?:cause|reason|explanation|role|mechanism|involvement|issue|link|function))/,
  ],
  [
    "uncertainty",
    "possibility chance",
    /(?<=\b(?:the|a|one|another) (?:\w+ )?)\w+(?= (?:is )?that\b| (?:this|it)\b)/,
  ],
  [
    "uncertainty",
    "whether",
    /(?<=\b(?:to (?:investigate|examine|assess|address|determine)|(?:investigat|examin|ask|test|determin|explor)ed|question(?: of| is| as to)?) )whether/,
  ],
  ["uncertainty", "remains remain", /\w+ to be (?:seen|determined|established|elucidated|confirmed)/],
];

const ASSUMPTIONS: readonly Cue<HedgeKind>[] = [
  // The speaker's own assumption: "the parser assumes UTF-8" states a fact about the parser.
  [
    "assumption",
    "assuming presuming",
    /(?<=^|[\n(*]|[.!?:;,—-] |\b(?:i'm|i am|we're|we are|and|but|so|works?|fine|correct|safe|it|§) |§ )\w+/,
  ],
  [
    "assumption",
    "assume assumed presume presumed",
    /(?<=\b(?:i|we|let's|let me)(?:'ll|'ve|'d| will| have| would| am going to|'m going to)? (?:just |also |simply |have to |had to |can only )?)(?<!\bif (?:i|we) )\w+|(?<=\b(?:is|are) )assumed(?= (?:to|that)\b)/,
  ],
  [
    "assumption",
    "assumption",
    /(?<=\b(?:my|our|working) )assumption(?= (?:is|here)\b(?! (?:wrong|correct)))|(?<=\b(?:on|under) the )assumption|(?<=(?:^|\n)[-* ]{0,4})assumption(?=\**:)/,
  ],
  [
    "assumption",
    "understand understood read remember recall",
    /(?<=\bif i )\w+ (?:(?:you|this|it|that|the \w+) )?(?:correctly|right)|(?<=\b(?:as|from what) i )understand/,
  ],
  ["assumption", "understanding", /(?<=\bif my )understanding is|(?<=\bmy )understanding is that/],
  ["assumption", "mistaken", /(?<=\b(?:if i'm not|if i am not|unless i'm|unless i am) )mistaken/],
  ["assumption", "take", /(?<=\bi )take it(?= (?:that|you|the|this)\b)/],
  ["assumption", "premise presumption", /(?<=\b(?:on|under) the )\w+ that/],
  [
    "assumption",
    "provided supposing",
    /(?<=^|\n|[.!?,] )\w+(?= (?:that|the|you|it|this|there|we)\b(?:[^.,\n]{0,60}) (?:is|are|has|have|stays?|do|does)\b)/,
  ],
  ["assumption", "iirc iiuc"],
];

export const HEDGES: readonly Cue<HedgeKind>[] = [...HEDGING, ...QUALIFIERS, ...UNCERTAINTY, ...ASSUMPTIONS];

const find = cueFinder(HEDGES);

/** The hedges in English prose. It takes all the text as the writer's own: see `ownWords` for chat messages. */
export function findHedges(text: string): CueMatch<HedgeKind>[] {
  return find(fold(text));
}
