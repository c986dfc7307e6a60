// Most changes to tests only add plain ones. Seeing that from the text saves loading a parser.
// Anything that is not plainly so gets the full comparison.
import type { Hunk } from "../../../../evidence/diff-lines.js";
import type { Edit } from "../edit.js";

const OPENER = /^\s*(?:(?:it|test)\(["'`]|(?:async )?def test\w*\(|func Test\w+\(t |#\[test\]$|@Test$)/;
const FRAME = /^\s*(?:\}\)?;?|(?:async )?fn \w+\(\).*\{|(?:public )?void \w+\(\).*\{)$/;
const IMPORT = /^(?:import |from \S+ import |use |const \{[\w, ]+\} = require\()/;
const RISKY =
  /skip|only|todo|xfail|ignore|disabl|mock|patch|setattr|lambda|exit|fail(?:s|ing|ure)|fixme|\b[xf](?:it|describe|test)\b|TestMain|func init|pytest_|__test__|\/\*|"""|'''|\|\||\bor\b/i;
/** An assertion about a call, or about a variable and a value. */
const ASSERTS =
  /(?:assert[\w.]*!?[ (]|expect\()(?:.*\b(?<!\.)(?!assert|expect)\w[\w.]*\(|(?!true|True)[a-zA-Z][\w.]*(?:, | == |\)\.\w+\()[-\d"'[{])|^\s*t\.(?:Error|Fatal)/;

const indentOf = (line: string): number => line.search(/\S/);

function hasRealTests(lines: readonly string[]): boolean {
  let isOpen = false;
  for (const line of lines) {
    if (line.length > 500 || RISKY.test(line) || (isOpen && OPENER.test(line))) return false;
    isOpen = (isOpen || OPENER.test(line)) && !ASSERTS.test(line);
  }
  return !isOpen && lines.some((line) => OPENER.test(line));
}

function isPlain({ removed, added }: Hunk, before: string): boolean {
  const lines = added.filter((line) => line.trim());
  if ([...removed, ...lines].every((line) => IMPORT.test(line) && !/^import ["']/.test(line))) {
    const words = new Set(lines.join(" ").match(/[\w$./-]+/g));
    return (removed.join(" ").match(/[\w$./-]+/g) ?? []).every((word) => words.has(word));
  }
  const [first = ""] = lines;
  if (removed.length > 0 || !OPENER.test(first) || !hasRealTests(lines)) return false;
  return lines.every((line) => {
    if (indentOf(line) > indentOf(first)) return true;
    return (
      indentOf(line) === indentOf(first) &&
      (FRAME.test(line) ||
        (OPENER.test(line) && !(/def /.test(line) && before.includes(/def \w+\(/.exec(line)?.[0] ?? ""))))
    );
  });
}

export function onlyAddsPlainTests(edit: Edit): boolean {
  if (edit.status === "added") return hasRealTests(edit.added.map(({ text }) => text));
  return edit.status === "modified" && edit.hunks.every((hunk) => isPlain(hunk, edit.before ?? ""));
}
