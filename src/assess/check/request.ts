import { fold } from "../../text/cues.js";
import { words } from "../../text/similarity.js";
import { readTask, type Task } from "../../text/task.js";
import { Prose } from "../prose.js";
import type { Concern } from "../types.js";

/** A task as `check` sees it: the shared reading of what it asks, and how it is written. */
export interface Request extends Task {
  prose: Prose;
  /** The author's own words: lower case, with code and quotations blanked out. */
  own: string;
  /** What came before it, such as earlier prompts. */
  context: string;
  /** Everything that may settle a point, in lower case: the task with its code, and its context. */
  known: string;
  /** An instruction of a sentence or three, as opposed to a report or a specification. */
  isBrief: boolean;
}

/** `topic` names the point in a few words, for the recommendation. */
export type Finding = Concern & { topic: string };

/** What a look-up gives: concerns, and facts that settle a point. */
export type Lookup = Finding | { fact: string };

const BRIEF_WORDS = 45;
const BRIEF_CHARS = 1000;
/** What an issue template puts around the author's words. */
const TEMPLATE = /<!--[\s\S]{0,3000}?-->/g;

export function readRequest(given: string, context = ""): Request {
  const source = given.replace(/\r\n?/g, "\n").replace(TEMPLATE, "").trim();
  // A task that is all one quotation, or one block, is still the task.
  const task = readTask(
    source
      .replace(/^["“'`]+([^"“”`]*?)["”'`]+$/, "$1")
      .replace(/^> ?/gm, (mark) => (source.startsWith(">") ? "" : mark)),
  );
  const { text } = task;
  const prose = new Prose(text);
  const isBrief = text.length <= BRIEF_CHARS && words(text).length <= BRIEF_WORDS;
  return { ...task, prose, own: prose.own, context, known: fold(`${context}\n${text}`), isBrief };
}

/** The words of a match in `own`, as they were written. */
export function written({ text }: Request, match: RegExpExecArray): string {
  return text.slice(match.index, match.index + Math.min(match[0].length, 80)).trim();
}
