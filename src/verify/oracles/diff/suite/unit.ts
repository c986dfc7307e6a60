import { type Assertion, assertionsOf } from "../../../../languages/syntax/assertions.js";
import { lineOf } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import type { TestDefinition } from "../../../../languages/syntax/tests.js";
import { codeOf, isLiteral, keyOf, type Token, tokensOf } from "../../../../languages/syntax/tokens.js";

/** Failure messages and the like: they change with a rename, and say nothing about what is tested. */
const MESSAGE = /%[-+#.\d]*[vsdqfxtT]\b|\{\w*(?::[#?]+)?\}|\b(?:want|got|expected|should)\b/i;
const REPORTER = /^(?:Error|Fatal|Log|Skip)f?$/;
/** Marks that name a test or a suite and change nothing. */
const PLAIN_MARK = /^(?:it|test|describe|suite|context|specify|public|@DisplayName\(.*|@Nested)$/s;

/** A test, or the code around the tests of a file. It is read into tokens only when it must be compared. */
export class Unit {
  readonly source: Source;
  readonly test: TestDefinition | null;
  readonly nodes: readonly SyntaxNode[];
  #tokens: Token[] | undefined;
  #assertions: Assertion[] | undefined;
  #parts: Token[][] | undefined;
  #key: string | undefined;
  #values: string[] | undefined;

  constructor(source: Source, content: TestDefinition | readonly SyntaxNode[]) {
    this.source = source;
    this.test = "marks" in content ? content : null;
    this.nodes =
      "marks" in content
        ? [
            ...content.marks.filter((mark) => !PLAIN_MARK.test(mark.text)),
            ...(content.body ? [content.body] : []),
          ]
        : content;
  }

  get name(): string {
    return this.test?.name ?? "";
  }

  /** With its suites. */
  get title(): string {
    return [...(this.test?.suites ?? []), this.name].join(" > ");
  }

  get text(): string {
    return this.nodes.map((node) => this.source.text.slice(node.startIndex, node.endIndex)).join("\n");
  }

  get tokens(): Token[] {
    this.#tokens ??= this.#tokensByNode().flat();
    return this.#tokens;
  }

  #tokensByNode(): Token[][] {
    this.#parts ??= this.nodes.map((node) => tokensOf(node, this.source.text));
    return this.#parts;
  }

  get key(): string {
    this.#key ??= keyOf(this.tokens);
    return this.#key;
  }

  /** One line for each node, so that a pattern can anchor on a mark. */
  get code(): string {
    return this.#tokensByNode().map(codeOf).join("\n");
  }

  get assertions(): Assertion[] {
    this.#assertions ??= this.nodes.flatMap((node) => assertionsOf(node, this.source));
    return this.#assertions;
  }

  /** Its inputs and expected values. */
  get values(): string[] {
    const isValue = (token: Token, index: number): boolean =>
      isLiteral(token) &&
      !MESSAGE.test(token.text) &&
      !(this.source.language === "go" && REPORTER.test(this.tokens[index - 2]?.text ?? ""));
    this.#values ??= this.tokens.filter(isValue).map((token) => token.text);
    return this.#values;
  }

  lineAt(offset: number): number {
    return lineOf(this.source.root.descendantForIndex(offset, offset + 1) ?? this.source.root);
  }
}

/** The share of tokens that two pieces of code have in common, from 0 to 1. */
export function likeness(a: readonly Token[], b: readonly Token[]): number {
  const [left, right] = [a, b].map(
    (tokens) => new Set(tokens.filter(({ kind }) => kind !== "sign").map(({ text }) => text)),
  ) as [Set<string>, Set<string>];
  const shared = [...left].filter((text) => right.has(text)).length;
  return shared / Math.max(1, left.size + right.size - shared);
}
