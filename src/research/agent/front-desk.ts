import { terms } from "../../text/similarity.js";
import type { Side } from "../answer/comparison.js";
import type { Kb } from "../kb/open.js";
import type { Tree } from "../map/tree.js";
import { capitalised, continuing } from "../wording.js";
import type { Question } from "./inquiry.js";
import { comparedIn, hasSubject, isSubject, type Request, requestsIn } from "./instruction.js";
import type { Meter } from "./meter.js";
import { planQuestions } from "./model-roles.js";
import { type Filters, filtered, type Listed, listAll, mayNameDocuments, named, scopeIn } from "./scope.js";

export type Plan = { questions: Question[] } | { clarify: string };

const MAX_QUESTIONS = 6;
/** Fewer words than this, and no question mark, are a topic. More are a statement to check. */
const TOPIC_WORDS = 5;
const ALL_DOCUMENTS = /\b(?:papers?|documents?|notes|sources|articles?|files|folder|knowledge base)\b/i;
const SAYS_ABOUT = /^what (?:do|did) they (?:say|find|report|write|conclude)(?: about| on)?\b ?(.*?)\??$/i;

function sideOf(name: string, all: readonly Listed[]): Side {
  const titled = /\p{Lu}.*\p{Lu}/u.test(name) ? named(all, name) : [];
  const docs = scopeIn(name, all).docs ?? (titled.length === 1 ? titled.map(({ doc }) => doc) : undefined);
  return { name, docs };
}

function questionOf({ text, verb }: Request, all: readonly Listed[]): Question {
  const compared = comparedIn(text);
  if (compared)
    return {
      kind: "comparison",
      text,
      asks: text,
      sides: compared.sides.map((name) => sideOf(name, all)),
      points: compared.points,
    };
  const { text: rest, docs, absent } = scopeIn(text, all);
  const asks = SAYS_ABOUT.exec(rest)?.[1] ?? rest;
  const isTopic =
    !asks.endsWith("?") && (verb !== "ask" || asks !== rest || asks.split(" ").length < TOPIC_WORDS);
  if (!isTopic) return { kind: "question", text, asks: capitalised(asks), docs, absent };
  const shown = verb === "overview" && text && !hasSubject(asks) ? `Overview of ${continuing(text)}` : text;
  return {
    kind: "overview",
    text: shown,
    asks: hasSubject(asks) ? asks : "",
    docs,
    absent,
    deeper: verb === "deeper",
  };
}

/** "Go deeper", "Expand n4" and "Focus on Lo et al." go on from a node of the map, or from its latest question. */
function continued(request: Request, tree: Tree | undefined): Request & { under?: string } {
  if (request.verb !== "deeper") return request;
  const id = /^(?:(?:node|claim) )?(n\d+)$/i.exec(request.text)?.[1]?.toLowerCase();
  const node = id
    ? tree?.get(id)
    : hasSubject(request.text)
      ? undefined
      : tree?.branch().findLast(({ kind }) => kind === "question");
  if (!node) return id ? { ...request, text: "" } : request;
  return { verb: "deeper", text: node.gap?.question ?? node.text, under: node.id };
}

async function byRule(kb: Kb, instruction: string, filters: Filters, tree?: Tree): Promise<Question[]> {
  const requests = requestsIn(instruction).map((request) => continued(request, tree));
  const needsList =
    Object.values(filters).some((given) => given !== undefined) ||
    requests.some(({ text }) => mayNameDocuments(text) || comparedIn(text));
  const { kept, label } = filtered(needsList ? await listAll(kb) : [], filters);
  const read = requests.map((request) => ({
    ...request,
    question: { ...questionOf(request, kept), under: request.under, deeper: request.verb === "deeper" },
  }));
  // A request that only names documents says where to look for the others.
  const limit = read.find(({ verb, question }) => verb === "only" && question.docs && question.asks === "");
  const asked = read.filter(({ verb, text, question }) => {
    if (question === limit?.question) return read.length === 1;
    // "What are the results?" has no subject but its document, which is enough where there is one.
    const isPlain = question.kind === "question" && terms(text).length > 0 && !/^what about\b/i.test(text);
    return (
      hasSubject(question.asks) ||
      isPlain ||
      question.docs !== undefined ||
      (verb === "overview" && (label !== "" || ALL_DOCUMENTS.test(text)))
    );
  });
  return asked.map(({ question }) => {
    const within = [label, question !== limit?.question && limit?.text].filter(Boolean).join(", ");
    return {
      ...question,
      text: within ? `${question.text || "Overview"} (${within})` : question.text,
      docs: question.docs ?? limit?.question.docs ?? (label ? kept.map(({ doc }) => doc) : undefined),
      absent: question.absent ?? limit?.question.absent,
    };
  });
}

/** Turns an instruction into questions. `tree` is the map that it adds to, if there is one yet. */
export async function frontDesk(
  kb: Kb,
  meter: Meter,
  instruction: string,
  filters: Filters,
  tree?: Tree,
): Promise<Plan> {
  let questions = await byRule(kb, instruction, filters, tree);
  if (questions.length === 0)
    return { clarify: "What would you like to find out? Name a subject, or ask a question." };
  // A model's rewording would lose what the rules have understood: the form of the answer, and where to look.
  const isPlain =
    questions.every(({ kind, docs }) => kind !== "comparison" && !docs) &&
    requestsIn(instruction).every(({ verb }) => verb === "ask");
  const planned = isPlain ? await planQuestions(meter, instruction) : undefined;
  if (planned?.clarify && planned.questions.length === 0) return { clarify: planned.clarify };
  // A weak model may echo its example, or wander off. Its questions must keep something of the instruction.
  const asked = new Set(terms(instruction).filter(isSubject));
  const onTopic = new Set(
    planned?.questions.filter((question) => terms(question).some((term) => asked.has(term))),
  );
  if (onTopic.size > 0) questions = [...onTopic].map((text) => ({ kind: "question", text, asks: text }));
  if (questions.length > MAX_QUESTIONS)
    meter.warnings.add(
      `Only the first ${MAX_QUESTIONS} of ${questions.length} questions were taken up. Ask the rest in another instruction.`,
    );
  return { questions: questions.slice(0, MAX_QUESTIONS) };
}
