import { fold } from "../../text/cues.js";
import { words } from "../../text/similarity.js";
import { Prose } from "../prose.js";
import type { Concern } from "../types.js";
import type { ProjectFacts } from "./project-facts.js";

/** A task, read once for all the rules. */
export interface Task {
  source: string;
  prose: Prose;
  /** The author's own words: lower case, with code and quotations blanked out. */
  own: string;
  /** Everything that may settle a point, in lower case: the task with its code, and what came before it. */
  known: string;
  /** Something came before the task, for "it" to refer to. */
  hasContext: boolean;
  /** An instruction of a sentence or three, as opposed to a report or a specification. */
  isBrief: boolean;
  /** It names something exact: code, a file, a number or a quotation. */
  isExact: boolean;
  project: ProjectFacts;
}

/** `topic` names the point in a few words, for the recommendation. */
export type Finding = Concern & { topic: string };

export type Rule = (task: Task) => Finding[];

const BRIEF_WORDS = 45;
const BRIEF_CHARS = 1000;
const EXACT = /[`"“\d]|\w[_./]\w|\w\(|\B--\w|\b[a-z]+[A-Z]\w|(?:^|\s)'\S.*'/;
/** What an issue template puts around the author's words. */
const TEMPLATE = /<!--[\s\S]{0,3000}?-->/g;

export function readTask(text: string, context: string, project: ProjectFacts): Task {
  const source = text.replace(/\r\n?/g, "\n").replace(TEMPLATE, "").trim();
  // A task that is all one quotation, or one block, is still the task.
  const bare = source
    .replace(/^["“'`]+([^"“”`]*?)["”'`]+$/, "$1")
    .replace(/^> ?/gm, (mark) => (source.startsWith(">") ? "" : mark));
  const prose = new Prose(bare);
  return {
    source: bare,
    prose,
    own: prose.own,
    known: fold(`${context}\n${bare}`),
    hasContext: context.trim() !== "",
    isBrief: bare.length <= BRIEF_CHARS && words(bare).length <= BRIEF_WORDS,
    isExact: EXACT.test(bare),
    project,
  };
}

/** The words of a match in `own`, as they were written. */
export function written({ source }: Task, match: RegExpExecArray): string {
  return source.slice(match.index, match.index + Math.min(match[0].length, 80)).trim();
}

/** False for a match that is forbidden or denied: "do not delete the table". */
export function isAsked({ own }: Task, index: number): boolean {
  return !/(?:\b(?:not|never|without|avoid|no|prevent|stop)|n't)\b[^.;,\n]{0,25}$/.test(
    own.slice(Math.max(0, index - 40), index),
  );
}
