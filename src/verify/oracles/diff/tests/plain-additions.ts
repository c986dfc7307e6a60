// Most changes to tests only add plain ones. Seeing that from the text saves loading a parser.
// Anything that is not plainly so gets the full comparison.
import type { Tests } from "../../../../languages/language.js";
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import type { Edit } from "../edit.js";

const IMPORT = /^(?:(?:import|from|use|using) [^"']|const \{[\w, ]+\} = require\()/;
const RISKY = /skip|only|todo|\/\*|"""|'''|\|\||\bor\b|\btrue\b/i;
/** An assertion about a call, or about a variable and a value. */
const ASSERTS =
  /(?:assert[\w.]*!?[ (]|expect\()(?:.*\b(?<!\.)(?!assert|expect)\w[\w.]*\(|[a-z][\w.]*(?:, | == |\)\.\w+\()[-\d"'[{])/;

const indentOf = (line: string): number => line.search(/\S/);

/** Each test asserts something, and nothing skips, focuses or mocks. */
function arePlainTests(lines: readonly string[], idioms: Tests): boolean {
  const { opener, failure, skip, focus, mock, hook } = idioms;
  let isOpen = false;
  for (const line of lines) {
    const forms = line.length > 300 ? null : [line.trim(), line.replaceAll(" ", "")];
    if (!forms || [RISKY, skip, focus, mock, hook].some((risk) => forms.some((form) => risk?.test(form))))
      return false;
    if (isOpen && opener?.test(line)) return false;
    isOpen = (isOpen || !!opener?.test(line)) && !ASSERTS.test(line) && !failure.test(line);
  }
  return !isOpen && lines.some((line) => opener?.test(line));
}

export function onlyAddsPlainTests({ language, status, hunks, before }: Edit): boolean {
  const idioms = language?.tests;
  if (!idioms?.opener || (status !== "added" && status !== "modified")) return false;
  const opens = (line: string): boolean => !!idioms.opener?.test(line);
  return hunks.every(({ removed, added }) => {
    const lines = added.filter((line) => line.trim());
    if (status === "added") return arePlainTests(lines, idioms);
    if ([...removed, ...lines].every((line) => IMPORT.test(line)))
      return [...wordsIn(removed.join(" "))].every((word) => lines.some((line) => wordsIn(line).has(word)));
    const [first = ""] = lines;
    // Beside the tests' own first lines there may only be their heads and their closing brackets.
    const isInside = (line: string, index: number): boolean =>
      indentOf(line) > indentOf(first) ||
      (indentOf(line) === indentOf(first) &&
        (opens(line)
          ? !(idioms.redefinable && before?.includes(line.split("(")[0] ?? ""))
          : opens(lines[index - 1] ?? "") || wordsIn(line).size === 0));
    return removed.length === 0 && opens(first) && arePlainTests(lines, idioms) && lines.every(isInside);
  });
}
