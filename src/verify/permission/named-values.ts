// Whether a task names the new value that a test now expects.
import { containment, termSet } from "../../text/similarity.js";
import { isNumber } from "../../text/task/tokens.js";
import type { WantedValue } from "../../text/task/values.js";
import type { Task } from "../../text/task.js";
import type { Subject } from "../oracles/oracle.js";

/** Any broken function may give these, and any task may hold them. */
const BOOLEANS = ["true", "false"];
const EMPTIES = ["0", "1", "-1", "null", "nil", "none", "undefined"];

const piecesOf = (value: string): string[] => value.match(/\d+(?:\.\d+)?|\p{L}+|\S/gu) ?? [];

function isSame(a: string, b: string): boolean {
  return isNumber(a) && isNumber(b) ? Number(a) === Number(b) : a.trim() === b.trim();
}

/** 15% may be written 0.15, 0.85, 1.15, 85 or 115. The form that is nearest to the old literal is the one meant. */
function asWritten({ text, isPercent }: WantedValue, old: string): string {
  if (!isPercent || !isNumber(text) || !isNumber(old)) return text;
  const percents = [Number(text), 100 - Number(text), 100 + Number(text)];
  const distance = (form: number): number => Math.abs(form - Number(old));
  const forms = [...percents, ...percents.map((percent) => percent / 100)];
  return String(forms.toSorted((a, b) => distance(a) - distance(b))[0]);
}

/** The values of the task that can be about this subject, and not a coincidence. */
function candidates(
  task: Task,
  { tests = [], identifiers = [], inputs = [], oldValues = [] }: Subject,
  needsTopic: boolean,
): WantedValue[] {
  const topic = termSet([...tests, ...identifiers].join(" ").replace(/_|(?<=[a-z])(?=[A-Z])/g, " "));
  const oldPieces = oldValues.flatMap(piecesOf);
  return task.values.filter(({ text, isPlainWord, clause }) => {
    const word = text.toLowerCase();
    // Broken code often hands back what it was given.
    if (BOOLEANS.includes(word) || inputs.some((input) => isSame(input, text))) return false;
    if (EMPTIES.includes(word) || isNumber(text)) return containment(topic, clause.sentence) > 0;
    if (needsTopic && containment(topic, clause.sentence) === 0) return false;
    // A plain word is a value only where it is set against the old one: "count in place of n".
    return (
      !isPlainWord ||
      clause.tokens.some(
        (token) => token.text !== text && token.kind === "word" && oldPieces.includes(token.text),
      )
    );
  });
}

function namer(
  value: string,
  old: readonly string[],
  wanted: readonly WantedValue[],
): WantedValue | undefined {
  const whole = wanted.find((each) => isSame(asWritten(each, old[0] ?? ""), value));
  if (whole || isNumber(value)) return whole;
  // Of "$12.50" and "€12.50", the task need name only what is new.
  const known = new Set(old.flatMap(piecesOf));
  const fresh = piecesOf(value).filter((piece) => !known.has(piece));
  const namers = fresh.map((piece) =>
    wanted.find(({ text }) => value.includes(text.trim()) && piecesOf(text).includes(piece)),
  );
  return old.length > 0 && namers.every(Boolean) ? namers[0] : undefined;
}

/**
 * The task's words that name every new value: those that the test now expects, or those that the code got
 * where nothing else in it changed.
 */
export function wordsNamingValues(task: Task, subject: Subject, needsTopic = false): string | undefined {
  const { oldValues = [], newValues = [], replacedLiterals = [] } = subject;
  const wanted = candidates(task, subject, needsTopic);
  const ways = [
    newValues.map((value) => namer(value, oldValues, wanted)),
    replacedLiterals.map(({ before, after }) => namer(after, [before], wanted)),
  ];
  return ways.find((namers) => namers.length > 0 && namers.every(Boolean))?.[0]?.clause.words;
}
