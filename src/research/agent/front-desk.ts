import { splitSentences } from "../../text/sentences.js";
import { isStopWord, stem, terms } from "../../text/similarity.js";
import { isGeneric } from "../kb/query.js";
import { capitalised } from "../wording.js";
import type { Meter } from "./meter.js";
import { planQuestions } from "./model-roles.js";

export type Plan = { questions: string[] } | { clarify: string };

const MAX_QUESTIONS = 6;

const ASKS =
  "what|which|who|whom|when|where|why|how|whether|is|are|was|were|do|does|did|can|could|should|will";
const LEAD_IN = new RegExp(
  `^(?:(?:please|also|and|then|now|can you|could you|i(?: want| need| would like|'d like) to (?:know|understand|learn))[, ]+)*` +
    "(?:(?:tell me|find out|look (?:into|up)|research(?! (?:shows?|suggests?|methods?)\\b)|investigate|explore|explain|describe|summari[sz]e|map out|" +
    "give me an? (?:overview|summary) of|what (?:is known|do we know|do (?:the|my|these) \\w+ say|does (?:the|my|this) \\w+ say))\\b(?: more)?(?: about| on)?:? *)?",
  "i",
);
const NEXT_QUESTION = new RegExp(
  `;\\s*|,? and (?:also )?(?=(?:what|which|who|when|where|why|how|whether) )|, (?:and )?(?=(?:what|why|how) )|, and (?=(?:${ASKS}) )`,
  "i",
);
const OPENS_QUESTION = new RegExp(`^(?:${ASKS.replace("whether|", "")})\\b`, "i");
/** Sentences about the answer's form, or about the user, ask nothing of the documents. */
const ASIDE =
  /^(?:keep it|be (?:brief|concise|thorough|careful)|cite|answer (?:in|with|briefly)|do not|don't|thanks|thank you|i(?:'m| am) )/i;
const PRONOUN = /\b(?:it|they|them|its|their)\b/i;
const NO_SUBJECT = new Set(
  `anything analyse analyze article conclusion content detail dig everything explore file folder hello hey hi idea info information
  interesting investigate kb knowledge ok overview please point stuff subject summarise summarize summary takeaway thanks topic whatever`
    .split(/\s+/)
    .map(stem),
);

function isSubject(term: string): boolean {
  return !isGeneric(term) && !NO_SUBJECT.has(term);
}

/** The first run of words that name something, for a later question's "it" to stand for. */
function subjectOf(question: string): string | undefined {
  const tokens = question.replace(/[?.,]/g, "").split(" ");
  const names = tokens.map((token) => !isStopWord(token.toLowerCase()) && terms(token).some(isSubject));
  const start = names.indexOf(true);
  if (start === -1) return undefined;
  // A verb may follow without a break ("does caffeine delay sleep"), so only a run that a small word ends is taken whole.
  const end = names.indexOf(false, start);
  return tokens.slice(start, end !== -1 && end - start <= 2 ? end : start + 1).join(" ");
}

/** Cuts an instruction into questions that each stand alone. None means that it names no subject. */
export function questionsIn(instruction: string): string[] {
  const questions: string[] = [];
  const sentences = splitSentences(instruction, { lines: true }).map(({ text }) =>
    text.replace(/^(?:[-*•]|\d+[.)])\s+/, ""),
  );
  for (const part of sentences
    .filter((text) => !ASIDE.test(text))
    .flatMap((text) => text.split(NEXT_QUESTION))) {
    let text = part
      .replace(/\s+/g, " ")
      .replace(LEAD_IN, "")
      .replace(/[\s?.!:]+$/, "");
    const subject = questions[0] && subjectOf(questions[0]);
    if (subject && !text.includes(subject)) {
      if (PRONOUN.test(text))
        text = text.replace(PRONOUN, (word) => (/^(?:its|their)$/i.test(word) ? `${subject}'s` : subject));
      else if (!terms(text).some(isSubject)) continue;
    }
    if (terms(text).some(isSubject))
      questions.push(`${capitalised(text)}${OPENS_QUESTION.test(text) ? "?" : ""}`);
  }
  return [...new Set(questions)];
}

export async function frontDesk(meter: Meter, instruction: string): Promise<Plan> {
  const byRule = questionsIn(instruction);
  if (byRule.length === 0)
    return { clarify: "What would you like to find out? Name a subject, or ask a question." };
  const planned = await planQuestions(meter, instruction);
  if (planned?.clarify && planned.questions.length === 0) return { clarify: planned.clarify };
  // A weak model may echo its example, or wander off. Its questions must keep something of the instruction.
  const asked = new Set(terms(instruction).filter(isSubject));
  const onTopic =
    planned?.questions.filter((question) => terms(question).some((term) => asked.has(term))) ?? [];
  const questions = onTopic.length > 0 ? [...new Set(onTopic)] : byRule;
  if (questions.length > MAX_QUESTIONS)
    meter.warnings.add(
      `Only the first ${MAX_QUESTIONS} of ${questions.length} questions were taken up. Ask the rest in another instruction.`,
    );
  return { questions: questions.slice(0, MAX_QUESTIONS) };
}
