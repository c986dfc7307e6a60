import type { SyntaxNode } from "./parse.js";

/** A piece of code, spelt the same however it was quoted or formatted. */
export interface Token {
  kind: "string" | "number" | "constant" | "word" | "sign";
  /** For a string, its content. */
  text: string;
  start: number;
}

export const STRING_TYPES: ReadonlySet<string> = new Set([
  "string",
  "template_string",
  "regex",
  "string_literal",
  "raw_string_literal",
  "interpreted_string_literal",
  "char_literal",
  "character_literal",
  "rune_literal",
]);
const CONSTANT = /^(?:true|false|null|undefined|None|True|False|nil|NaN)$/;
/** Formatters add and remove the brackets of these. */
const LOOSE_BRACKETS = /^(?:parenthesized_expression|formal_parameters|import_from_statement)$/;
/** Comments that Go's tools obey. */
const DIRECTIVE = /^\/\/(?:go:build| \+build| ?(?:unordered )?output:)/i;

function contentOf(literal: string): string {
  const quoted = /^[a-z]{0,2}#*("""|'''|["'`])(.*)\1#*$/is.exec(literal);
  return (quoted?.[2] ?? literal).replace(/\\(["'`])/g, "$1");
}

function leaf(text: string, start: number): Token {
  if (/^\.?\d/.test(text)) {
    const value = Number(
      text.replaceAll("_", "").replace(/^(?!0x)(.*?)(?:[iuf]\d+|[iu]size|[ldfn])$/i, "$1"),
    );
    return { kind: "number", text: Math.abs(value) < 2 ** 53 ? String(value) : text, start };
  }
  if (CONSTANT.test(text)) return { kind: "constant", text, start };
  return { kind: /^[\p{L}_$]/u.test(text) ? "word" : "sign", text, start };
}

/** The tokens of `node`, without comments, commas and semicolons. `text` is the whole file. */
export function tokensOf(node: SyntaxNode, text: string): Token[] {
  const tokens: Token[] = [];
  const cursor = node.walk();
  const open: string[] = [];
  let inDirective = false;
  for (;;) {
    const type = cursor.nodeType;
    const isComment = type.endsWith("comment");
    const isString = STRING_TYPES.has(type) && cursor.nodeIsNamed;
    if (!isComment && !isString && cursor.gotoFirstChild()) {
      open.push(type);
      continue;
    }
    const start = cursor.startIndex;
    const piece = text.slice(start, cursor.endIndex);
    inDirective = isComment && (inDirective || DIRECTIVE.test(piece));
    if (inDirective) tokens.push({ kind: "string", text: piece.slice(2).trim(), start });
    else if (isString) tokens.push({ kind: "string", text: contentOf(piece), start });
    else if (!isComment && !/^[,;\\]?\s*$/.test(piece)) {
      if (!/^[()]$/.test(piece) || !LOOSE_BRACKETS.test(open.at(-1) ?? "")) tokens.push(leaf(piece, start));
    }
    while (open.length > 0 && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      // Only indentation ends a block in Python.
      const isIndented = open.pop() === "block" && tokens.at(-1)?.text !== "}";
      if (isIndented) tokens.push({ kind: "sign", text: "}", start });
    }
    if (open.length === 0) break;
  }
  cursor.delete();
  return tokens;
}

export function isLiteral(token: Token): boolean {
  return token.kind !== "word" && token.kind !== "sign";
}

export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.filter((token) => token.kind === "word").map((token) => token.text);
}

/** Equal for two pieces of code that differ only in layout. */
export function keyOf(tokens: readonly Token[]): string {
  return tokens.map((token) => (token.kind === "string" ? JSON.stringify(token.text) : token.text)).join(" ");
}

/** The code with no needless space and with its strings emptied, so that a pattern cannot match text. */
export function codeOf(tokens: readonly Token[]): string {
  let code = "";
  let afterWord = false;
  for (const { kind, text } of tokens) {
    const isWord = kind !== "sign" && kind !== "string";
    code += kind === "string" ? '""' : isWord && afterWord ? ` ${text}` : text;
    afterWord = isWord;
  }
  return code;
}
