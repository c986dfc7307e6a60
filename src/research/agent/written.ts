import { type Draft, draftOf } from "../answer/draft.js";
import { ANSWERS, MAY_ANSWER } from "../answer/find.js";
import { cellOf, isTable } from "../kb/passages.js";
import { overlap } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import { sameWords } from "../scoring/statements.js";
import type { Inquiry } from "./inquiry.js";
import type { Meter } from "./meter.js";
import { writeClaims } from "./model-roles.js";

const SURE = 0.9;

/** The sentence that a quote is from, and the quote as it is spelled there. The two may differ in spacing, case and punctuation, but in no word. */
function locate(
  quote: string,
  passages: readonly Passage[],
): { passage: Passage; statement: Statement; basis: string } | undefined {
  if (quote.split(" ").length < 3) return undefined;
  for (const passage of passages) {
    const at = passage.text.indexOf(quote);
    const statement = statementsOf(passage).find(({ text, end }) =>
      at === -1 ? sameWords(text, quote) : end > at,
    );
    if (statement) return { passage, statement, basis: at === -1 ? statement.text : quote };
  }
  return undefined;
}

/** Level 3: the claims that a language model draws from the passages. Undefined if it gave no reply that could be read. */
export async function writtenClaims(
  meter: Meter,
  inquiry: Inquiry,
  passages: readonly Passage[],
): Promise<Draft[] | undefined> {
  const reply = await writeClaims(meter, inquiry, passages);
  return reply?.claims.map(({ text, quote, point, side }) => {
    const found = locate(quote, passages);
    const place = {
      point: inquiry.kind === "question" ? undefined : (point ?? "Main points"),
      side: inquiry.sides?.find(({ name }) => sameWords(name, side ?? ""))?.name,
    };
    if (!found)
      meter.warnings.add(
        "The model gave quotes that are in no passage. They were discarded, and those claims scored without them.",
      );
    if (!found || (inquiry.sides && !place.side)) return { text, confidence: 0 };
    // If the model does not say whether this is the answer, the passage must at least speak to the question.
    const byWords =
      inquiry.kind !== "question" || overlap(inquiry.query, found.passage.around) >= 0.7
        ? ANSWERS
        : MAY_ANSWER;
    const confidence = reply.answered === undefined ? byWords : reply.answered ? SURE : MAY_ANSWER;
    const cell = isTable(found.passage) ? cellOf(found.statement.text) : undefined;
    return {
      text,
      basis: found.basis,
      confidence,
      cell,
      ...place,
      source: draftOf({ ...found, cell, confidence, merit: 0 }, place),
    };
  });
}
