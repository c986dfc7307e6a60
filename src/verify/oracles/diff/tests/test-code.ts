import type { Source, SyntaxNode, Tests } from "../../../../languages/language.js";
import { type Assertion, assertionsOf } from "../../../../languages/syntax/assertions.js";
import { is, lineOf } from "../../../../languages/syntax/nodes.js";
import type { TestDefinition } from "../../../../languages/syntax/tests.js";
import {
  codeOf,
  isLiteral,
  keyOf,
  namesOf,
  type Token,
  tokensOf,
} from "../../../../languages/syntax/tokens.js";

/** Failure messages and the like: they change with a rename, and say nothing about what is tested. */
const MESSAGE = /%[-+#.\d]{0,9}[vsdqfxtT]\b|\{\w{0,40}(?::[#?]+)?\}|\b(?:want|got|expected|should)\b/i;

/** Shorter strings are not worth a look at where they stand. */
const MIN_DOCUMENTATION = 20;

interface Reading {
  tokens: Token[];
  key: string;
  /** One line for each node, so that a pattern can anchor on a mark. */
  code: string;
  /** Its inputs and expected values. */
  values: string[];
  names: string[];
}

/** A test, or the code around the tests of a file. It is read into tokens only when it must be compared. */
export class TestCode {
  #reading: Reading | undefined;
  #assertions: Assertion[] | undefined;
  readonly text: string;
  /** With its suites. */
  readonly title: string;
  readonly idioms: Tests;

  constructor(
    readonly source: Source,
    readonly nodes: readonly SyntaxNode[],
    readonly test: TestDefinition | null = null,
  ) {
    this.text = nodes.map((node) => source.text.slice(node.startIndex, node.endIndex)).join("\n");
    this.title = test ? [...test.suites, test.name].join(" > ") : "";
    this.idioms = source.language.tests;
  }

  get read(): Reading {
    if (this.#reading) return this.#reading;
    const isDocumentation = ({ kind, start, end }: Token): boolean =>
      kind === "string" &&
      end - start > MIN_DOCUMENTATION &&
      is(this.source.root.descendantForIndex(start, end)?.parent, "statement");
    const parts = this.nodes.map((node) => tokensOf(node).filter((token) => !isDocumentation(token)));
    const tokens = parts.flat();
    const isReported = (index: number): boolean =>
      tokens[index - 1]?.text === "(" &&
      this.idioms.failure.test(codeOf(tokens.slice(Math.max(0, index - 4), index)));
    const values = tokens.filter(
      (token, index) => isLiteral(token) && !MESSAGE.test(token.text) && !isReported(index),
    );
    this.#reading = {
      tokens,
      key: keyOf(tokens),
      code: parts.map(codeOf).join("\n"),
      values: values.map(({ text }) => text),
      names: namesOf(tokens),
    };
    return this.#reading;
  }

  get assertions(): Assertion[] {
    this.#assertions ??= this.nodes.flatMap(assertionsOf);
    return this.#assertions;
  }

  /** The line of the last word of `match`, or else of the first token that `old` lacks. */
  lineOfChange(old: TestCode, match = ""): number | undefined {
    const word = match.match(/[a-z]\w*/gi)?.findLast((each) => each !== "true" && each !== "false");
    const { tokens } = this.read;
    const token =
      tokens.find(({ kind, text }) => kind === "name" && text === word) ??
      tokens.find(({ text }, index) => text !== old.read.tokens[index]?.text);
    return (
      token && lineOf(this.source.root.descendantForIndex(token.start, token.start + 1) ?? this.source.root)
    );
  }
}

const vocabularies = new WeakMap<readonly Token[], Set<string>>();

function vocabularyOf(tokens: readonly Token[]): Set<string> {
  const words =
    vocabularies.get(tokens) ?? new Set(tokens.filter(({ kind }) => kind !== "sign").map(({ text }) => text));
  vocabularies.set(tokens, words);
  return words;
}

/** The share of tokens that two pieces of code have in common, from 0 to 1. */
export function likeness(a: readonly Token[], b: readonly Token[]): number {
  const [left, right] = [vocabularyOf(a), vocabularyOf(b)];
  let shared = 0;
  for (const text of left) if (right.has(text)) shared++;
  return shared / Math.max(1, left.size + right.size - shared);
}
