// Apart from the rest of the reading, so that an idle hook loads no more than this.
import type { Prose } from "./prose.js";

const DONE_VERB =
  "(?:fixed|implemented|added|updated|completed?|finished|resolved|done|created|changed|refactored|removed|renamed|replaced|wrote|written|made|built|migrated|patched|applied|corrected|addressed|moved|deleted|solved|committed)";
const DONE = new RegExp(
  [
    `(?:^|[\\n.!:—] ?)[^\\w\\n]{0,6}(?:all |successfully )?${DONE_VERB}\\b(?! (?:nothing|no)\\b)`,
    `\\b(?:i|we)(?:'ve| have|'m| am)? (?:(?:also|now|just|successfully) )?${DONE_VERB}\\b(?! (?:nothing|no)\\b)`,
    "\\b(?:is|are|has been|have been|it's|that's|should be) (?:now |all |fully )?(?:fixed|implemented|complete|completed|finished|resolved|done|ready|in place|working|updated|added)\\b",
    "\\b(?:now works|works now|works (?:as expected|correctly)|everything works|all set|good to go|ready (?:to|for) (?:submit|merge|review|ship|use)|(?:this|that|it) (?:should )?(?:fix(?:es)?|resolves?|solves?) (?:it|the))\\b",
    "\\b(?:here's|here is) the (?:final |complete )?(?:fix|patch|diff)|\\bnow (?!lets|needs|fails|is|has\\b)[a-z]{2,}s\\b|\\b(?:task|work|implementation|fix) (?:completed?|done)\\b|\\bfiles? (?:changed|modified):",
  ].join("|"),
);

/** Each way to match `DONE` holds one of these. To compile it takes longer than all else that an idle hook reads. */
const HINTS = [
  ...DONE_VERB.slice(3, -1).replace("d?", "").split("|"),
  ...["ready", "in place", "work", "all set", "good to go", "fix", "solve", "patch", "diff", "now "],
];
/** The verbs of a claim about the change that do not by themselves say "done". */
const CHANGE_WORDS = ["modified", "edited", "rewr", "saved", "repaired", "solved"];

export function saysDone({ own }: Prose): boolean {
  // "Let me know" closes many an answer.
  const text = own.replaceAll("know", "");
  return HINTS.some((word) => text.includes(word)) && DONE.test(own);
}

/** False only for a message that neither says "done" nor claims a change. */
export function mayClaimWork(prose: Prose): boolean {
  const { own } = prose;
  return (
    CHANGE_WORDS.some((word) => own.includes(word)) ||
    (own.includes("new ") && own.includes("test")) ||
    saysDone(prose)
  );
}
