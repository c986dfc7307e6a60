const ITEM = /^(\s{0,8})(?:[-*+•]|\(?\d{1,2}[.)]|\([a-z]\))\s+(?:\[([ xX])\]\s+)?(.+)/;
const NOT_WANTED =
  /reproduc|\bsteps\b|environment|version|background|context|\bnotes?\b|\btried\b|current|actual|out of scope|non-goals?|example|option(?:s|al)|alternative|references?|either|one of|later|future/i;
const ASKS =
  /^(?:also )?(?:add|allow|change|convert|create|delete|deprecate|describe|document|don't|do not|drop|emit|ensure|export|expose|extend|fix|handle|implement|include|keep|log|make|mention|migrate|move|never|print|raise|refactor|reject|remove|rename|replace|return|set|show|support|throw|update|use|validate|write)\b|\b(?:must|should|needs? to)\b/i;
const HEADS_REQUIREMENTS =
  /requirement|acceptance|criteria|done (?:when|means)|to-?do|checklist|deliverable|following|please|\bmust\b|\bshould\b/i;
const MAX_REQUIREMENTS = 100;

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
export function requirementsOf(task: string | null): string[] {
  const requirements: string[] = [];
  let heading = "";
  let inCode = false;
  for (const line of (task ?? "").split(/\r?\n/).flatMap(withInlineListsBroken)) {
    if (/^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
    if (inCode || !line.trim()) continue;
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
  return requirements.slice(0, MAX_REQUIREMENTS);
}

function isWanted(item: string, heading: string): boolean {
  if (/\((?:optional|nice to have)\)|^optional/i.test(item)) return false;
  if (ASKS.test(heading.replace(/^#+ /, "")) && !/reproduc|either|one of/i.test(heading)) return true;
  return !NOT_WANTED.test(heading) && (HEADS_REQUIREMENTS.test(heading) || ASKS.test(item));
}
