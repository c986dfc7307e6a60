import { tryJson } from "./fields.js";

/** A document that was cut off, closed after its last whole item. Undefined if there is none. */
export function salvageJson(text: string): unknown {
  const closers: string[] = [];
  let best: { end: number; closing: string } | undefined;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    if (inString) {
      if (char === "\\") index++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
    else if (char === "}" || char === "]") {
      closers.pop();
      const isItem = closers.length <= 2 && closers.indexOf("]") === closers.length - 1;
      if (isItem) best = { end: index + 1, closing: closers.toReversed().join("") };
    }
  }
  return best && tryJson(text.slice(0, best.end) + best.closing);
}
