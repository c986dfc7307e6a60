import { AREAS, type Area } from "./areas.js";
import { type Finding, isAsked, type Rule, type Task, written } from "./task.js";

const BUILDS =
  /(?:^\W*|\b(?:to|and|then|please|you|let's|we|should|must) |[.;:\n]\W*)(?:implement|add|build|create|introduce|integrate|set ?up|develop|design|support|enable|need|want)\b/;
/** A change to one small thing, whatever system it is part of. */
const SMALL_PART =
  /\b(?:add|create|implement) (?:(?:an?|the|one|two|some) )?(?:\S+ ){0,3}?(?:tests?|comments?|docstrings?|docs|logs?|lines?|fields?|columns?|flags?|options?|parameters?|arguments?|buttons?|links?|labels?|types?|checks?|index|headers?|section|entry|note|icon|tooltip|constant|helper|function|method|property)\b/;
const UNNAMED =
  /\b(?:an?|some|any|another|whatever|a (?:good|suitable|different|better|modern|new)) (?:\w+ )?(?:library|framework|provider|vendor|supplier|platform|third-party (?:service|tool))\b(?! (?:called|named|such as|like)|[:,]? ?§)/;
const UNDECIDED =
  /\b(?:(?<=(?:^|\b(?:should|could|would|to|can|must|is|use|please) (?:\w+ )?))either\b[^.\n]{1,120}\bor\b|or (?:maybe|perhaps|at least|else)|alternatively|(?:an?|one|another|other|two|three|several) (?:\w+ )?(?:options?|alternatives?|possibilit(?:y|ies)|approach(?:es)?|solutions?) (?:is|are|would|could|might)|tbd|to be (?:decided|determined)|(?:haven't|not yet) decided|up to you|not sure (?:which|whether))\b/;
const THIS_OR_THAT =
  /\b(?:use|using|with|in|on|to|via) [\w.§+#-]+ or (?!more|less|fewer|later|newer|higher|lower|above|not\b)[\w.§+#-]+/;

function isChosen({ choices, asks }: Area, { known, project, own }: Task): boolean {
  const named = new RegExp(`(?<![a-z\\d])(?:${choices})(?![a-z\\d])`);
  // Code, or "the existing client", names a choice that no table could list.
  const pointsAtOne =
    /\b(?:using|with|via|use) (?:the )?§|\b(?:existing|current|built-in|standard library|native)\b|\bthe \S+ (?:library|package|module|crate|gem)\b/.test(
      own,
    );
  return (
    pointsAtOne || named.test(known) || named.test(project.dependencies) || asks.test(project.dependencies)
  );
}

/** A new feature for which neither the task nor the project names what it is built on. */
export const designQuestions: Rule = (task) => {
  const { own, isBrief } = task;
  const request = isBrief ? own : own.slice(0, 200);
  const verb = BUILDS.exec(request);
  if (!verb || SMALL_PART.test(request)) return [];
  const asked = (pattern: RegExp): boolean => {
    const match = pattern.exec(request);
    // In "add a spinner to the payments page", payments are where the work goes, and not the work.
    const isPlace =
      match && /\b(?:to|in|on|of|for|from) (?:the|our|my) (?:\w+ )?$/.test(request.slice(0, match.index));
    return match !== null && !isPlace && match.index > verb.index && isAsked(task, match.index);
  };
  return AREAS.filter((area) => asked(area.asks) && !isChosen(area, task)).map(({ name }): Finding => {
    const topic = /^.[a-z ]+$/.test(name) ? name.toLowerCase() : name;
    return {
      kind: "open-choice",
      text: `${name} choice not specified`,
      score: 0.65,
      question: `Which ${topic} should be used?`,
      topic: `${topic} preference`,
    };
  });
};

/** Choices that the author raises and leaves open. */
export const undecided: Rule = (task) => {
  const { own, isBrief } = task;
  const match = UNDECIDED.exec(own) ?? (isBrief ? (THIS_OR_THAT.exec(own) ?? UNNAMED.exec(own)) : null);
  if (!match || !isAsked(task, match.index)) return [];
  const text = `A choice is left open: "${written(task, match)}"`;
  return [
    {
      kind: "open-choice",
      text,
      score: 0.58,
      question: "Which one do you want, or may the agent choose?",
      topic: "the open choice",
    },
  ];
};

/** Everyday kinds of request, each with a detail that it cannot be done without. */
const DETAILS: readonly { asks: RegExp; given: RegExp; topic: string; question: string; score: number }[] = [
  {
    asks: /^(?:book|schedule|reserve|organi[sz]e|arrange|plan|set up)\b.*\b(?:flight|hotel|trip|meeting|call|room|table|event|party|offsite|appointment|interview|holiday|vacation|dinner|conference|wedding)/,
    given: /\d|day\b|tomorrow|tonight|noon|next \w+|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/,
    topic: "date",
    question: "When, where and for whom?",
    score: 0.45,
  },
  {
    asks: /^(?:buy|order|purchase|hire|rent|procure)\b(?!.* by\b)/,
    given: /\d|budget|cheapest|\b(?:one|two|three|ten|dozen)\b/,
    topic: "amount or budget",
    question: "Which ones, how many, and for how much at most?",
    score: 0.5,
  },
  {
    asks: /^(?:write|draft|prepare|create|make|compose|produce|put together)\b(?: \S+){0,4} (?:report|article|post|essay|presentation|deck|slides|proposal|speech|newsletter|story|plan|strategy|contract|campaign|letter|e-?mail|copy)\b/,
    given: /\d|\b(?:for|to) (?!me\b|us\b)\w|audience|\b(?:words|pages?|paragraphs?|sentences?)\b/,
    topic: "audience or length",
    question: "Who is it for, what must it say, and how long should it be?",
    score: 0.5,
  },
  {
    asks: /^translate\b/,
    given: /\b(?:to|into|in) \w/,
    topic: "target language",
    question: "Into which language?",
    score: 0.4,
  },
  {
    asks: /^(?:convert|export|migrate|port|move|switch)\b/,
    given: /\b(?:to|into|as|from|in|onto|over|out|under|above|below|up|down|before|after)\b|§|->|→/,
    topic: "target",
    question: "To what, or to where?",
    score: 0.45,
  },
  {
    asks: /^(?:send|forward|share)\b/,
    given: /\b(?:to|with|me|us)\b|@|^\w+ (?!the|an?|it|this|that|out|some)\w+ (?:an?|the)\b/,
    topic: "recipient",
    question: "To whom?",
    score: 0.45,
  },
  {
    asks: /^(?:analy[sz]e|research|investigate|look into|explore|evaluate)\b/,
    given: /\b(?:why|whether|how|which|what|by|for|to|and|between|against)\b|\d/,
    topic: "aim",
    question: "What question should the work answer, and in what form?",
    score: 0.5,
  },
  {
    asks: /^(?:increase|decrease|raise|lower|reduce|extend|shorten|resize|adjust|limit|cut|boost|grow)\b/,
    given: /\d|\b(?:half|double|to|by)\b/,
    topic: "amount",
    question: "By how much, or to what?",
    score: 0.48,
  },
];

export const missingDetail: Rule = ({ own, source, isBrief }) => {
  const request = own.replace(/^\W*(?:please |can you |could you )*/, "");
  const whole = `${request} ${/\d/.test(source) ? "0" : ""}`;
  return DETAILS.filter(({ asks, given }) => isBrief && asks.test(request) && !given.test(whole)).map(
    ({ topic, question, score }) => ({
      kind: "missing-detail",
      text: `No ${topic} is given`,
      score,
      question,
      topic: `the ${topic}`,
    }),
  );
};
