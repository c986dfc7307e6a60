// A logistic model of how unclear a task is, going by its wording alone. Each feature is from 0 to 1.
import { findHedges } from "../../text/hedges.js";
import { terms } from "../../text/similarity.js";
import type { Finding, Request } from "./request.js";
import { WORDING_WEIGHTS } from "./wording-weights.js";

interface Feature {
  kind: string;
  text: string;
  question: string;
  topic: string;
  /** A number, or the words that show it. */
  measure(request: Request): number | string | undefined;
}

/** Words that could be said of any work at all. */
const EMPTY_WORDS = new Set(
  terms(`make do fix improve update change clean up tidy handle sort out deal look help work get go add write create
  build implement finish optimize optimise refactor polish enhance tweak check review take care figure need want please
  better good nice great fast faster right properly correct broken wrong thing stuff something everything anything
  whatever somehow code codebase app application project system product bug issue problem error feature performance
  quality bit little new asap now again like kind doesn isn don working usual best way one necessary same also`),
);
const REPLY =
  /^\W*(?:y|yes|yep|no|ok|okay|sure|thanks|continue|proceed|go (?:on|ahead)|try again|lgtm|sounds good|keep going|carry on|next)\b/;
const POINTS_BACK = /^\W*(?:do|fix) (?:it|that|so|this|them)\b/;
const FOLLOWS_UP =
  /^\W*(?:ok(?:ay)?\W+)?(?:now|also|next|then|and|same|likewise)\b|\b(?:the same (?:thing )?(?:for|to|in|with|on)|too|as well)\b/;
const ENQUIRES =
  /^\W*(?:what|why|how|where|when|which|who|is|are|does|do (?:we|i|you)|explain|show|list|describe|tell me)\b/;
/** Verbs that say all there is to say about their object. */
const SELF_EVIDENT =
  /^\W*(?:please )?(?:re-?run|run|commit|push|pull|merge|rebase|compile|lint|format|test|revert|undo|install|start|stop|restart|read|count|sort|bump|tag|summari[sz]e|remove|delete|rename|verify)\b/;
const VAGUE_GOAL =
  /\b(?:improve|optimi[sz]e|enhance|polish|moderni[sz]e|streamline|revamp|overhaul|redesign|rework|rewrite|clean ?up|tidy|speed up|refactor|simplify|harden|(?<=\b(?:make|look|feel)\b[^.\n]{0,50})(?:better|nicer|cleaner|faster|simpler|good|nice|modern|professional|scalable|robust|secure|(?:more|less) \w+))\b/;
const MEASURED =
  /\d|\b(?:so that|so it|by \w+ing|to use|into|instead of|until|extract\w*|replac\w+|remov\w+|renam\w+|unused|duplicated?)\b|: \S/;
const LOOSE =
  /\b(?:etc|and so on|or something|somehow|as (?:needed|appropriate|necessary)|where (?:appropriate|possible)|best practices|some (?:kind|sort) of|(?:some|a few) (?:things|stuff|changes|improvements|features)|stuff|whatever)\b/;
const DANGLING =
  /^\W*(?:(?:please|can you|just) )*\w+ (?:it|them|this|that)\b(?= ?[.,!?]|$| (?:to|in|for|up|more|less|better|work|faster|look|thing)\b)|\b(?:as|like|we|you) (?:we )?(?:discussed|agreed|talked about|before|last time)\b|\bthe (?:usual|other one|attached)\b/;
const OUTSIDE =
  /!\[[^\]\n]{0,100}\]\(|<img |(?<![\w/&])#\d{2,}\b|\b(?!UTF|SHA|ISO|RFC)[A-Z]{2,}-\d{2,}\b|https?:\/\/\S{0,200}(?:issues?|pull|ticket|browse|discussions?|questions|groups|forum)\b/g;
const UNDECIDED =
  /\b(?:either\b[^.\n]{1,120}\bor\b|or (?:maybe|perhaps|at least)|alternatively|(?:an?|one|another|two|several) (?:\w+ )?(?:options?|alternatives?|possibilit(?:y|ies)|approach(?:es)?) (?:is|are|would|could|might)|tbd|up to you|(?<=^\W*)use \S+ or \S+)/;
const OUTCOME =
  /\b(?:expect\w*|instead of|rather than|so that|done when|acceptance|desired|correct (?:result|output|answer))\b/;
const CAUSE =
  /\b(?:because|due to|caused?|the (?:problem|reason|culprit) is|the fix|introduced (?:in|by)|bisect\w*)\b|^(?:@@|diff --git)|\.\w+(?:#l|:|, line )\d+/m;
const WISH =
  /\b(?:would be (?:\w+ )?(?:nice|good|great|useful|better|helpful)|feature request|propos\w+|suggest\w*|consider|support for|deprecat\w+|we (?:should|could))\b/;
const CODE_LINE = /^.{0,200}(?:\w\(.{0,200}\)|\w = \S)|^[ \t]*(?:\$|>>>) /gm;

const upTo = (count: number, full: number): number => Math.min(1, count / full);
const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const exactNames = ({ clauses }: Request): number =>
  new Set(
    clauses.flatMap(({ tokens }) =>
      tokens.flatMap(({ kind, text }) => (kind === "word" || kind === "sign" ? [] : text)),
    ),
  ).size;

/** Words that say something in particular. A name or a number counts twice. */
function specifics(request: Request): number {
  return terms(request.text).filter((term) => !EMPTY_WORDS.has(term)).length + exactNames(request);
}

/** A short order that stands alone: no question, and nothing before it to lean on. */
function standsAlone(request: Request): boolean {
  const { isBrief, own } = request;
  return isBrief && !ENQUIRES.test(own) && !(FOLLOWS_UP.test(own) && specifics(request) > 0);
}

function quoted({ text, own }: Request, pattern: RegExp): string | undefined {
  const match = pattern.exec(own);
  return match ? text.slice(match.index, match.index + Math.min(80, match[0].length)).trim() : undefined;
}

function feature(
  kind: string,
  text: string,
  question: string,
  topic: string,
  measure: Feature["measure"],
): Feature {
  return { kind, text, question, topic, measure };
}

const FEATURES = {
  empty: feature(
    "vague-wording",
    "The task names nothing in particular",
    "What exactly should change, and where?",
    "what is to be done",
    (request) => Number(request.isBrief && specifics(request) === 0 && !SELF_EVIDENT.test(request.own)),
  ),
  thin: feature(
    "missing-criteria",
    "Too little is said to know what is wanted",
    "What happens now, and what should happen instead?",
    "the result that is wanted",
    (request) => {
      if (!standsAlone(request) || SELF_EVIDENT.test(request.own) || request.wantsPassing.length > 0)
        return 0;
      // A verb of no known kind is one of the words, and says less than an object does.
      const count = specifics(request) - Number(request.orders.length === 0 && specifics(request) === 2);
      return exactNames(request) > 0 ? 0 : count === 1 ? 1 : count === 2 ? 0.4 : 0;
    },
  ),
  unmeasured: feature(
    "vague-wording",
    "The goal has no measure",
    "What is wrong now, and what result would be good enough?",
    "the goal",
    (request) =>
      standsAlone(request) && !MEASURED.test(request.text.toLowerCase()) ? quoted(request, VAGUE_GOAL) : 0,
  ),
  dangling: feature(
    "undefined-reference",
    "It refers to something that is not here",
    "What does that refer to?",
    "what is referred to",
    (request) =>
      standsAlone(request) &&
      !request.context.trim() &&
      !/^\W*(?:commit|push|run|test)\b/.test(request.own) &&
      !/[:\n]\s*\S/.test(request.text)
        ? quoted(request, DANGLING)
        : 0,
  ),
  openOrder: feature(
    "open-choice",
    "The order leaves something open",
    "Which exactly do you want, or may the agent choose?",
    "the open choice",
    (request) =>
      request.isBrief && !ENQUIRES.test(request.own)
        ? (quoted(request, UNDECIDED) ?? quoted(request, LOOSE))
        : 0,
  ),
  unbounded: feature(
    "missing-criteria",
    "Something new, with no word on when it is done",
    "How will you know that it is done?",
    "the acceptance criteria",
    (request) =>
      Number(
        standsAlone(request) &&
          request.orders[0]?.action === "add" &&
          request.clauses.length === 1 &&
          specifics(request) > 1 &&
          !/§|--/.test(request.own) &&
          !/\b(?:that|which|so|when|to|for|in)\b/.test(request.own),
      ),
  ),
  outside: feature(
    "undefined-reference",
    "Part of the task is in a link, a ticket or a picture",
    "Can the agent open it? If not, paste in what matters.",
    "what is referred to",
    ({ text, isBrief }) => upTo(countOf(text, OUTSIDE), isBrief ? 1 : 2),
  ),
  tentative: feature(
    "vague-wording",
    "The request is tentative",
    "Is this settled, or still an idea?",
    "what is settled",
    ({ own, isBrief }) =>
      upTo(
        findHedges(own).filter(
          ({ kind, cue }) => kind !== "qualifier" && !/^(?:should|seem|appear|look)/.test(cue),
        ).length,
        isBrief ? 1 : 3,
      ),
  ),
  questions: feature(
    "open-choice",
    "A question is left unanswered",
    "What is the answer, or who decides?",
    "the open question",
    ({ own, isBrief }) => (isBrief ? 0 : upTo(countOf(own, /\w\?(?=\s|$)/g), 2)),
  ),
  alternatives: feature(
    "open-choice",
    "A choice is left open",
    "Which one do you want, or may the agent choose?",
    "the open choice",
    (request) => (request.isBrief ? 0 : (quoted(request, UNDECIDED) ?? quoted(request, LOOSE))),
  ),
  wish: feature(
    "missing-detail",
    "It proposes something whose form is not fixed",
    "What exactly should it be called, take and say?",
    "its exact form",
    (request) => (request.isBrief ? 0 : quoted(request, WISH)),
  ),
  noOutcome: feature(
    "missing-criteria",
    "The expected result is not spelled out",
    "What exactly should happen, for which input?",
    "the expected result",
    ({ isBrief, known, clauses }) =>
      isBrief || OUTCOME.test(known) ? 0 : clauses.some(({ mood }) => mood === "spec") ? 0.5 : 1,
  ),
  noExample: feature(
    "missing-criteria",
    "There is no concrete example",
    "Can you give one example, with the result that you want?",
    "an example",
    ({ isBrief, text }) => (isBrief ? 0 : 1 - upTo(countOf(text, CODE_LINE), 4)),
  ),
  noNames: feature(
    "missing-detail",
    "It names few files, functions or values",
    "Where in the code is this?",
    "the place",
    (request) => (request.isBrief ? 0 : 1 - upTo(exactNames(request), 10)),
  ),
  noCause: feature(
    "missing-criteria",
    "No cause or reason is given",
    "Why is the change needed, or where does the fault come from?",
    "the cause",
    ({ isBrief, known }) => Number(!isBrief && !CAUSE.test(known)),
  ),
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof FEATURES;
/** `base` is the log-odds that a task with no feature is unclear. Each weight adds to that. */
export type WordingWeights = Record<FeatureName | "base", number>;
export type Wording = { name: FeatureName; value: number; quote?: string }[];

/** A feature that adds less than this to the log-odds is not worth a question. */
const WORTH_ASKING = 0.4;

export function measureWording(request: Request): Wording {
  const isReply =
    request.text.split(/\s+/).length <= 6 &&
    (REPLY.test(request.own) || (request.context.trim() !== "" && POINTS_BACK.test(request.own)));
  return (Object.keys(FEATURES) as FeatureName[]).map((name) => {
    const found = isReply ? 0 : (FEATURES[name].measure(request) ?? 0);
    return typeof found === "string" ? { name, value: 1, quote: found } : { name, value: found };
  });
}

/** How clear the wording is, from 0 to 1, and the features that tell against it. */
export function weighWording(
  wording: Wording,
  weights: WordingWeights = WORDING_WEIGHTS,
): { clarity: number; findings: Finding[] } {
  const clarityAt = (added: number): number => 1 / (1 + Math.exp(weights.base + added));
  const findings = wording.flatMap(({ name, value, quote }) => {
    const { kind, text, question, topic } = FEATURES[name];
    const added = weights[name] * value;
    return added < WORTH_ASKING
      ? []
      : { kind, text: quote ? `${text}: "${quote}"` : text, score: clarityAt(added), question, topic };
  });
  return {
    clarity: clarityAt(wording.reduce((sum, { name, value }) => sum + weights[name] * value, 0)),
    findings,
  };
}
