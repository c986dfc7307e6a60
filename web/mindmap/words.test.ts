import { expect, it } from "vitest";
import { pastedName } from "../drafts/pasted-name.js";
import { inPageWords } from "./advice.js";

it.each([
  ['Add documents on "bees", with `credence kb add`.', 'Add documents on "bees" under Documents.'],
  [
    "Read the evidence on n4 (`credence map show n4 --map a`), then soften it.",
    "Read the evidence on n4, then soften it.",
  ],
  ['Go deeper: `credence research "Expand n2" --map a`.', 'Go deeper: ask "Expand n2".'],
  ["A paper says to run `make all`.", "A paper says to run `make all`."],
])("puts %s into the page's words", (advice, expected) => {
  expect(inPageWords(advice)).toBe(expected);
});

it.each([
  ["# Why a/b tests mislead\n\nText.", "Why a b tests mislead.md"],
  ["\\documentclass{article}\n\\section{On tides}\nThey rise \\cite{a}.", "On tides.tex"],
  ["12 + 30", "Draft.md"],
])("names the pasted text %j", (text, name) => {
  expect(pastedName(text)).toBe(name);
});
