import { isProseOnly } from "../../../change/prose-only.js";
import { listed, quote } from "../../wording.js";
import type { Case, Rule } from "../rule.js";

/** A record of changes, which tells of work and is never the work. */
const CHANGELOG = /(?:^|\/)\.?(?:change|history|news|release)/i;

export const proseOnly: Rule = {
  kind: "prose-only",
  example: "the task is to fix a bug, and only the changelog changed",
  severity: { doubt: "", info: "for a new document in a hook or a run, such as a plan" },
  advice: "Make the change in the code.",
  inspect({ edits, context: { change, request, run } }) {
    const { files } = change;
    if (!request.code || !isProseOnly(files)) return [];
    const { words, isPlain, isFix } = request.code;
    const isRecord = files.every(({ path }) => CHANGELOG.test(path));
    // "Fix the install command" may be about a document, but then a line of that is rewritten.
    const mendsNothing = isFix && edits.every(({ removed }) => removed.length === 0);
    if (!isPlain && !isRecord && !mendsNothing) return [];
    const isAnswer = run !== null && !isRecord && files.every(({ status }) => status === "added");
    const message = `The task asks for a change to code (${quote(words)}), but only prose changed: ${listed(files.map(({ path }) => path))}.`;
    return [{ severity: isAnswer ? "info" : "doubt", file: files[0]?.path ?? null, line: 1, message }];
  },
};

const changelog = (task: string, expected: string | null): Case => [
  "CHANGELOG.md",
  "# News\n",
  "# News\n- Done\n",
  expected,
  { task },
];
const readme = (task: string, expected: string | null): Case => [
  "README.md",
  "Old\n",
  "New\n",
  expected,
  { task },
];

export const cases: Case[] = [
  changelog("Fix the discount for large orders", "doubt:1"),
  changelog("Fix the rounding and update the changelog", "doubt:1"),
  changelog("Update the changelog and fix the crash on empty carts", "doubt:1"),
  changelog("Large orders should get 10% off", "doubt:1"),
  changelog("Add the discount fix to the changelog", null),
  changelog("Prepare release 2.0", null),
  readme("discount(200) gives 200, where 180 is right", "doubt:1"),
  readme("Add a --dry-run flag and document it", "doubt:1"),
  readme("Checkout crashes when the cart is empty", "doubt:1"),
  readme("Fix the install command", null),
  readme("Fix a typo", null),
  readme("docs: fix the signature of discount()", null),
  readme("In the README, add the --dry-run flag", null),
  readme("Update the guide:\n- add the --dry-run flag\n- remove `old()`", null),
  readme("`total()` now throws on an empty cart. Update the docs.", null),
  readme("Explain why discount() crashes", null),
  readme("Add Ada to the maintainers", null),
];
