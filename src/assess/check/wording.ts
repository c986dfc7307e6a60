import { findHedges } from "../../text/hedges.js";
import { containment, isStopWord, terms, words } from "../../text/similarity.js";
import { type Finding, isAsked, type Rule, type Task, written } from "./task.js";

/** Words that could be said of any work at all. */
const EMPTY_WORDS = new Set(
  terms(`make do fix improve update change clean up tidy handle sort out deal look help work get go add write create
  build finish optimize optimise refactor polish enhance tweak check review take care figure need want please better good
  nice great fast faster right properly correct broken wrong thing stuff something everything anything whatever somehow
  code codebase app application project system product bug issue problem error feature performance quality bit little
  new asap now again like kind doesn isn don working usual best way one necessary`),
);
const REPLY =
  /^\W*(?:y|yes|yep|no|ok|okay|sure|thanks|thank you|continue|proceed|go|do (?:it|that|so)|fix (?:it|that|this|them)|try again|lgtm|sounds good|keep going|carry on|next)\b/;
const QUESTION =
  /^\W*(?:what|why|how|where|when|which|who|is|are|does|do (?:we|i|you)|explain|show|list|describe|tell me)\b/;

const VAGUE_GOAL =
  /\b(?:improve|optimi[sz]e|enhance|polish|moderni[sz]e|streamline|revamp|overhaul|redesign|rework|clean(?: (?:it|things))? ?up|tidy(?: up)?|speed (?:\w+ )?up|refactor|simplify|harden|tweak|spruce up|(?<=\b(?:make|be|look|feel|work|run|sound|load|get)s?\b[^.\n]{0,50})(?:better|nicer|cleaner|faster|prettier|simpler|smoother|good|nice|great|pop|modern|professional|scalable|robust|secure|user-friendly|intuitive|production[- ]ready|(?:more|less) \w+))\b/;
const MEASURED =
  /\d|\b(?:so that|so it|by \w+ing|to use|into|instead of|such that|until|extract\w*|replac\w+|remov\w+|renam\w+|unused|duplicated?)\b|: \S/;
const LOOSE =
  /\b(?:etc|and so on|and stuff|or something|somehow|as (?:needed|appropriate|necessary)|if (?:needed|necessary)|where (?:appropriate|needed|necessary)|appropriate(?:ly)?|properly|reasonabl[ey]|best practices|various|some (?:kind|sort) of|a bit|a few things|some (?:things|stuff|changes|improvements|features|tests)|things|stuff|(?:an?|some) (?:good|nice|decent|suitable|cool)|more (?:features|formats|options|tests)|soon|sometime|edge cases|whatever)\b/;

/** In a long text, only loose words that leave the extent of the work open. */
const OPEN_ENDED =
  /\b(?:etc|and so on|or something|somehow|as (?:needed|appropriate)|where (?:appropriate|possible)|some (?:kind|sort) of|and (?:possibly|maybe|probably) others?)\b/;

function vague(text: string, score: number, question: string, topic: string): Finding {
  return { kind: "vague-wording", text, score, question, topic };
}

/** A short answer that carries on a conversation. */
export function isReply({ own, hasContext }: Task): boolean {
  return hasContext && REPLY.test(own) && words(own).length <= 6;
}

export function isQuestion({ own, isBrief }: Task): boolean {
  return isBrief && QUESTION.test(own);
}

export const vagueWording: Rule = (task) => {
  const { own, source, isBrief, isExact } = task;
  const found: Finding[] = [];
  const content = terms(source).filter((term) => !EMPTY_WORDS.has(term));
  if (isBrief && !isExact && content.length === 0) {
    found.push(
      vague(
        "The task names nothing in particular",
        task.hasContext ? 0.45 : 0.3,
        "What exactly should change, and where?",
        "what is to be done",
      ),
    );
  }
  const goal = isBrief && !isQuestion(task) ? VAGUE_GOAL.exec(own) : null;
  if (goal && isAsked(task, goal.index) && !MEASURED.test(`${own} ${source.match(/\b\d/) ?? ""}`)) {
    const question = "What is wrong now, and what result would be good enough?";
    found.push(
      vague(`The goal has no measure: "${written(task, goal)}"`, isExact ? 0.52 : 0.42, question, "the goal"),
    );
  }
  const loose = (isBrief ? LOOSE : OPEN_ENDED).exec(own);
  if (loose)
    found.push(
      vague(
        `Loose wording: "${written(task, loose)}"`,
        isBrief ? 0.52 : 0.85,
        `What does "${written(task, loose)}" stand for here?`,
        "the loose wording",
      ),
    );
  return found;
};

const WONDERS =
  /\b(?:thoughts\?|what do you think|any (?:ideas|thoughts|suggestions)|(?:should|could|can|shall) we\b[^.\n]{0,150}\?|is (?:this|that|it) (?:intended|expected|intentional|a bug|by design)|open to|discuss(?:ion)?\b|we (?:could|might|may want)|(?:might|may) be (?:worth|better|nice|good)|consider(?:ing)?\b|figure out|decide\b)/;

const PROPOSES = /\b(?:should|we|want|need|better|add|support|allow)\b/;

/** The author is not sure what they want. */
export const tentative: Rule = (task) => {
  const { own, prose, isBrief } = task;
  const found: Finding[] = [];
  const hedges = findHedges(own).filter(
    ({ kind, cue }) =>
      (kind === "hedging" || kind === "uncertainty") &&
      !/^(?:should|seem|appear|look|suggest|indicat)/.test(cue),
  );
  // One guess at the cause of a bug is a help. A guess at what is wanted is not.
  const first = hedges.find(
    ({ index }) => isBrief || hedges.length > 1 || PROPOSES.test(prose.sentenceAt(index).text),
  );
  if (first && !isQuestion(task)) {
    const score = isBrief ? 0.58 : 0.7;
    found.push(
      vague(
        `The request is tentative: "${prose.quoteAt(first.index).slice(0, 100)}"`,
        score,
        "Is this settled, or still an idea?",
        "what is settled",
      ),
    );
  }
  const asks = WONDERS.exec(own) ?? (isBrief ? null : /\w\?(?=\s|$)/.exec(own));
  if (asks && !isQuestion(task)) {
    const text = `A question is left unanswered: "${prose.quoteAt(asks.index).slice(0, 100)}"`;
    found.push({
      kind: "open-choice",
      text,
      score: isBrief ? 0.55 : 0.7,
      question: "What is the answer, or who decides?",
      topic: "the open question",
    });
  }
  return found;
};

/** Pairs of wishes that pull against each other. */
const AT_ODDS: readonly (readonly [RegExp, RegExp])[] = [
  [
    /\b(?:rename|remove|change|redesign|replace|drop)\b[^.,;]{0,25}\b(?:public )?(?:api|interface|endpoints?|signatures?|schema)\b/,
    /\b(?:without (?:changing|breaking|touching)|(?:don't|do not) (?:change|break|touch)|keep)\b[^.,;]{0,20}\b(?:api|interface|endpoints?|signatures?|schema)\b/,
  ],
  [
    /\b(?:install|add|use)\b[^.,;]{0,25}\b(?:library|package|dependency)\b/,
    /\b(?:no|without(?: adding)?|(?:don't|do not) add) (?:any )?(?:new |external |extra )?(?:dependencies|libraries|packages)\b/,
  ],
  [
    /\b(?:fix|rewrite|refactor|implement|add|change|update|rename)\b/,
    /\b(?:without (?:changing|modifying|touching|editing)|(?:don't|do not) (?:change|modify|touch|edit)) (?:anything|any (?:of the )?(?:code|files?))\b(?! (?:else|other|outside|in|under|but|except|that))/,
  ],
  [
    /\b(?:brief|short|concise|minimal|simple)\b/,
    /\b(?:but|yet|and) (?:also )?(?:\w+ ){0,2}(?:comprehensive|exhaustive|detailed|in[- ]depth|every (?:detail|\w+ in detail)|everything)\b/,
  ],
  [
    /\bsynchronous(?:ly)?\b(?=.*\b(?:and|but) )/,
    /\b(?:and|but) (?:also |keep it |make it |be )*(?:asynchronous|async|non-blocking)\b/,
  ],
  [
    /\b(?:public|anonymous)\b/,
    /\b(?:and|but) (?:also |keep it |make it )*(?:private|confidential|secret)\b(?! \w)/,
  ],
  [/\b(?:required|mandatory)\b/, /\b(?:and|but) (?:also |keep it |make it )*optional\b(?! \w)/],
];
const FORBIDS = /\b(?:don't|do not|never|must not|should not|shouldn't|without) /;
const KEEPS = /\b(?:keep|preserve|retain|leave) /;
const REMOVES = /\b(?:remove|delete|drop) /;

/** A clause that asks for what another forbids. */
function opposedClauses({ source, isBrief }: Task): [string, string] | undefined {
  const clauses = source
    .slice(0, 4000)
    .split(/[.;](?:\s|$)|\n|,? (?:but|and|while|yet) |, | (?=without )/i)
    .slice(0, 60);
  const after = (clause: string, pattern: RegExp): string => clause.toLowerCase().split(pattern)[1] ?? "";
  const same = (a: string, b: string): boolean =>
    words(a).some((word) => !isStopWord(word)) && containment(a, b) >= 0.99 && containment(b, a) >= 0.6;
  for (const one of clauses) {
    const [forbidden, kept] = [
      after(one, FORBIDS),
      after(one, KEEPS).replace(/\b(?:working|intact|unchanged|as is|in place|available)\b/, ""),
    ];
    // A report often sets what happens with something beside what happens without it.
    if ((!forbidden && !kept) || (!isBrief && !/^\W*(?:don't|do not|never|keep|preserve)\b/i.test(one)))
      continue;
    const other = clauses.find(
      (clause) =>
        !FORBIDS.test(clause.toLowerCase()) &&
        ((terms(forbidden).length > 1 && same(forbidden, clause)) || same(kept, after(clause, REMOVES))),
    );
    if (other && other !== one) return [other, one];
  }
  return undefined;
}

export const conflicts: Rule = (task) => {
  const pairs = task.isBrief ? AT_ODDS.map(([wish, bar]) => [wish.exec(task.own), bar.exec(task.own)]) : [];
  const [wish, bar] =
    pairs.find(
      ([a, b]) => a && b && isAsked(task, a.index) && (a.index < b.index || a.index > b.index + b[0].length),
    ) ?? [];
  const sides = wish && bar ? [written(task, wish), written(task, bar)] : opposedClauses(task);
  if (!sides) return [];
  const text = `The wording conflicts: "${sides[0]?.trim().slice(0, 80)}" against "${sides[1]?.trim().slice(0, 80)}"`;
  return [
    {
      kind: "conflict",
      text,
      score: 0.4,
      question: "Which of the two matters more?",
      topic: "the conflicting wishes",
    },
  ];
};
