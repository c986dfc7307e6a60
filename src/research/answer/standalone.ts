import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import type { Source } from "../kb/source.js";
import { tidy } from "../scoring/statements.js";
import { capitalised, continuing, quoted } from "../wording.js";
import type { Candidate } from "./candidates.js";
import { isAssertion } from "./sentence-kinds.js";

const MAX_WORDS = 80;
/** Openings that lean on an earlier sentence. Lifted out, such a claim would be about nothing. */
const LEANS_BACK =
  /^(?:(?:for|in|to|with|of|from|by|using|given|despite|after|among|under) )?(?:this|these|that|those|such|them|it|its|they|their|he|she|his|her|both|neither|then|the (?:authors|former|latter|same|other|rest))\b/i;
const EMPTY_IT = /^It (?:is|was|has been|can be|seems|appears) (?:\w+ ){0,2}(?:that|to)\b/;
const THIS_WORK = /\b(?:this|the present) (?:paper|study|work|review|trial|report|article)\b/i;
/** What every paper has one of. */
const UNNAMED =
  /^(?:The|All|Each|Most|Results)\b(?: [\p{Ll}-]+){0,2} ?(?:data(?:set)?|corpus|model|system|method|approach|algorithm|baseline|result|experiment|study|trial|sample|task|participant|patient|annotator|score)s?\b/u;

function leansBack(text: string): boolean {
  const opening = text.replace(THIS_WORK, "X");
  return (
    (LEANS_BACK.test(opening) || /^(?:\S+ ){1,4}(?:these|those)\b/.test(opening)) && !EMPTY_IT.test(text)
  );
}

/** `Lo et al. 2020`, or the title in quotation marks. */
function nameOf({ label, title }: Source): string {
  return title.startsWith(label.replace(/…$/, "")) ? quoted(label) : label;
}

/** The sentence after as many of those before it as it leans on. Which word "it" stands for is never guessed. */
function withAntecedent(passage: Passage, statement: Statement): string {
  let text = tidy(statement.text);
  for (const earlier of statementsOf(passage)
    .filter(({ end }) => end <= statement.start)
    .slice(-2)
    .reverse()) {
    const longer = `${tidy(earlier.text)} ${text}`;
    if (!leansBack(text) || !isAssertion(earlier.text) || longer.split(" ").length > MAX_WORDS) break;
    text = longer;
  }
  return text;
}

/** A document's sentence or cell as a claim that names its subject, and says nothing that the document does not. */
export function standalone({
  passage,
  statement,
  cell,
}: Pick<Candidate, "passage" | "statement" | "cell">): string {
  const name = nameOf(passage.source);
  if (cell)
    return `${statement.text} (${/^Table \S*\d/.exec(passage.section ?? "")?.[0] ?? "a table"} of ${name})`;
  const text = withAntecedent(passage, statement);
  const ours = /\b(?:[Ww]e|[Oo]urs?)\b/.test(text);
  if (THIS_WORK.test(text) && !ours) return capitalised(text.replace(THIS_WORK, () => name));
  if (!ours && !leansBack(text) && !UNNAMED.test(text)) return text;
  let mentions = 0;
  const impersonal = text.replace(/\b(?:[Ww]e(?!['’])|[Oo]ur)\b/g, (word) => {
    const forms = mentions++ === 0 ? ["the authors", "the authors'"] : ["they", "their"];
    const form = forms[word.length === 2 ? 0 : 1] ?? "";
    return /^[WO]/.test(word) ? capitalised(form) : form;
  });
  return `In ${name}, ${continuing(impersonal)}`;
}
