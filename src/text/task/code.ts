// Whether a task is about the code, or about what is written around it.
import type { Clause } from "./clauses.js";
import { type Token, wordSet } from "./tokens.js";

/** The words with which a task asks for a change that may be to code. */
export interface CodeWanted {
  words: string;
  /** They speak of code or of its faults, and can hardly mean a document. */
  isPlain: boolean;
  isFix: boolean;
}

const PROSE =
  wordSet(`readme changelog changelogs doc docs documentation document documents documenting describe
  mention guide guides manual tutorial faq wiki page section paragraph sentence heading chapter typo typos spelling
  grammar wording reword prose instructions example examples link links badge badges note notes entry licence license
  copyright authors contributors contributing markdown comment comments docstring docstrings plan proposal rfc adr
  summary write-up news`);
const PROSE_FILE = /\.(?:md|markdown|rst|adoc|txt)$|^docs?\//i;
const FAULTS = wordSet(
  "bug bugs crash crashes exception traceback regression panic panics hangs leak leaks throws raises",
);
const CODE = wordSet("implement refactor function method endpoint flag class returns");
const DOCS_PREFIX = /^\W*docs?(?:\([^()\n]*\))?!?:/i;

const has = ({ tokens }: Clause, words: ReadonlySet<string>): boolean =>
  tokens.some(({ key }) => words.has(key));
const isCall = ({ kind, text }: Token): boolean => kind === "code" && /\w\(.*\)$|^--\w|Error$/.test(text);

export function isAboutProse(clause: Clause): boolean {
  return has(clause, PROSE) || clause.tokens.some(({ text }) => PROSE_FILE.test(text));
}

/** It errs towards null. */
export function codeWantedBy(text: string, clauses: readonly Clause[]): CodeWanted | null {
  const live = clauses.filter(({ negated, mood }) => !(negated && mood === "order"));
  const isAside = (clause: Clause): boolean => isAboutProse(clause) || clause.action === "other";
  const [lead] = live;
  if (!lead || DOCS_PREFIX.test(text)) return null;
  // "In the README, add the flag": what comes first says where the work is.
  const isProseLed = isAboutProse(lead);
  // "`f()` now throws. Update the docs": the rest is background to that order.
  const hasOtherOrder = live.some((clause) => clause.mood === "order" && isAside(clause));
  const asking = live.filter((clause) => {
    if (isAside(clause)) return false;
    if (isProseLed) return clause.action === "fix" && has(clause, FAULTS);
    return clause.mood === "order" || (!hasOtherOrder && !clause.sentence.endsWith("?"));
  });
  const plain = asking.find(
    (clause) => has(clause, FAULTS) || has(clause, CODE) || clause.tokens.some(isCall),
  );
  const clause = plain ?? asking.find(({ mood }) => mood !== "report");
  return clause ? { words: clause.words, isPlain: clause === plain, isFix: clause.action === "fix" } : null;
}
