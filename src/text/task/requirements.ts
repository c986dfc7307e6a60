import { clausesOf } from "./clauses.js";

const ITEM = /^(\s{0,8})(?:[-*+•]|\(?\d{1,2}[.)]|\([a-z]\))\s+(?:\[([ xX])\]\s+)?(.+)/;
const NOT_WANTED =
  /reproduc|\bsteps\b|environment|version|background|context|\bnotes?\b|\btried\b|current|actual|out of scope|non-goals?|example|option(?:s|al)|alternative|references?|either|one of|later|future/i;
const HEADS_REQUIREMENTS =
  /requirement|acceptance|criteria|done (?:when|means)|to-?do|checklist|deliverable|following|please|\bmust\b|\bshould\b/i;
const MAX_REQUIREMENTS = 100;
const MAX_SUBJECT_WORDS = 6;

/** "Do these: (1) x, (2) y" is a list too. */
function withInlineListsBroken(line: string): string[] {
  const marks = line.match(/(?<=^|\s)\(?\d[.)] /g) ?? [];
  const counts = marks.length >= 2 && marks.every((mark, index) => mark.includes(String(index + 1)));
  return counts ? line.split(/\s(?=\(?\d[.)] )/) : [line];
}

/**
 * The items of a task's own list of things to do. Lists of another kind, such as steps to reproduce,
 * and boxes that are already ticked, are left out.
 */
export function requirementsOf(prose: string): string[] {
  const requirements: string[] = [];
  let heading = "";
  for (const line of prose.split("\n").flatMap(withInlineListsBroken)) {
    if (requirements.length === MAX_REQUIREMENTS) break;
    if (!line.trim()) continue;
    const [, , box, text] = ITEM.exec(line) ?? [];
    if (!text)
      heading =
        line
          .trim()
          .split(/(?<=[.!?])\s/)
          .at(-1) ?? "";
    else if (box === " " || (!box && isWanted(text, heading)))
      requirements.push(text.trim().replace(/(?:[,;]|,? and)$/, ""));
  }
  return requirements;
}

/** A changelog's "Fixed the parser" tells what was done, and orders nothing. */
function asks(line: string): boolean {
  const [first] = clausesOf(line);
  if (first?.mood === "spec") return first.tokens.length - first.rest.length <= MAX_SUBJECT_WORDS;
  return first?.mood === "order" && !first.tokens[0]?.key.endsWith("ed");
}

function isWanted(item: string, heading: string): boolean {
  if (/\((?:optional|nice to have)\)|^optional/i.test(item)) return false;
  if (asks(heading) && !/reproduc|either|one of/i.test(heading)) return true;
  return !NOT_WANTED.test(heading) && (HEADS_REQUIREMENTS.test(heading) || asks(item));
}
