import type { Clause } from "./clauses.js";
import { phraseAt, phrases, type Token, tokenize } from "./tokens.js";

/** A value that the task wants to see: "170" in "it should give 170", and not in "it gives 170". */
export interface WantedValue {
  text: string;
  /** A plain word is weak evidence: "error" in "handle the error" is no new expected value. */
  isPlainWord: boolean;
  isPercent: boolean;
  clause: Clause;
}

const REJECTS = phrases("not never no from instead_of rather_than in_place_of because");
const RESUMES = phrases("to with , :");
const SIGNS: Readonly<Record<string, string>> = {
  underscore: "_",
  hyphen: "-",
  dash: "-",
  comma: ",",
  dot: ".",
  period: ".",
  plus: "+",
  slash: "/",
  colon: ":",
  semicolon: ";",
};

/** What is to be fixed, or replaced, is the old value. The new one comes after "to", "so" or "with". */
function wantedPart({ mood, action, rest }: Clause): Token[] {
  if (mood === "spec") return rest;
  if (action === "set" || action === "add" || action === "update") return rest;
  const from = action === "fix" ? rest.findIndex(({ key }) => key === "to" || key === "so") : -1;
  return from === -1 ? [] : rest.slice(from);
}

function valuesOf(clause: Clause): WantedValue[] {
  const tokens = wantedPart(clause);
  let isRejected = clause.tokens.some(({ key }) => key === "replace");
  return tokens.flatMap((token, at) => {
    if (phraseAt(tokens, at, REJECTS)) isRejected = true;
    else if (phraseAt(tokens, at, RESUMES)) isRejected = false;
    if (isRejected || (token.kind === "sign" && !/\p{Sc}/u.test(token.text))) return [];
    const sign = Object.entries(SIGNS).find(
      ([name]) => token.key === name || token.key === `${name}s` || token.key === `${name}es`,
    );
    // In `"USD"` the backticks mark code, and the quotation marks a string.
    const inner = token.kind === "code" ? tokenize(token.text) : [];
    const text =
      sign?.[1] ?? (inner.length === 1 && inner[0]?.kind === "quoted" ? inner[0].text : token.text);
    const isPercent = ["%", "percent", "per"].includes(tokens[at + 1]?.key ?? "");
    return [{ text, isPlainWord: token.kind === "word" && !sign, isPercent, clause }];
  });
}

export function wantedValuesOf(clauses: readonly Clause[]): WantedValue[] {
  return clauses.filter(({ negated }) => !negated).flatMap(valuesOf);
}
