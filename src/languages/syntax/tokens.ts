import type { SyntaxNode } from "../language.js";
import { sourceOf, typesOf } from "./nodes.js";

/** A piece of code, spelt the same however it was quoted or formatted. */
export interface Token {
  kind: "string" | "number" | "constant" | "name" | "keyword" | "sign";
  /** For a string, its content. */
  text: string;
  start: number;
  end: number;
}

const CONSTANTS = new Set("true false null nullptr undefined none nil nan".split(" "));
const LAYOUT = new Set(["", ",", ";", "\\"]);
const LITERAL = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`\n]*)`|(?<![\w.])(\d[\d_]*(?:\.\d+)?)/g;
/** Longer lines are minified or data, and would only slow the patterns down. */
export const MAX_LINE = 2000;

const unescaped = (content: string): string => content.replace(/\\(["'`])/g, "$1");

function contentOf(literal: string): string {
  const [opening = "", quote = ""] = /^[a-z@$]{0,2}#*("""|'''|["'`])/i.exec(literal) ?? [];
  return unescaped(quote ? literal.slice(opening.length, literal.lastIndexOf(quote)) : literal);
}

function leaf(text: string, isNamed: boolean): Pick<Token, "kind" | "text"> {
  if (/^\.?\d/.test(text)) {
    const value = Number(text.replaceAll("_", "").replace(/(?<!^0x.*)(?:[iuf]\d+|[iu]size|[ldfn])$/i, ""));
    return { kind: "number", text: Math.abs(value) < 2 ** 53 ? String(value) : text };
  }
  if (CONSTANTS.has(text.toLowerCase())) return { kind: "constant", text };
  // A name may begin with a sigil, as in `@total` and `:total`.
  return { kind: /^[@:`]{0,2}[\p{L}_$]/u.test(text) ? (isNamed ? "name" : "keyword") : "sign", text };
}

const remembered = new WeakMap<SyntaxNode, Token[]>();

/** The tokens of `node`, without comments, commas, semicolons and the brackets that a formatter adds. */
export function tokensOf(node: SyntaxNode): Token[] {
  const tokens = remembered.get(node) ?? readTokens(node);
  remembered.set(node, tokens);
  return tokens;
}

function readTokens(node: SyntaxNode): Token[] {
  const source = sourceOf(node);
  const [strings, blocks] = [typesOf(source, "string"), typesOf(source, "block")];
  const loose = [...typesOf(source, "parentheses"), ...typesOf(source, "import")];
  const tokens: Token[] = [];
  const cursor = node.walk();
  const open: string[] = [];
  let inDirective = false;
  do {
    const type = cursor.nodeType;
    const isComment = type.endsWith("comment");
    const isString = strings.includes(type) && cursor.nodeIsNamed;
    if (!isComment && !isString && cursor.gotoFirstChild()) {
      open.push(type);
      continue;
    }
    const [start, end] = [cursor.startIndex, cursor.endIndex];
    const text = source.text.slice(start, end);
    const directive = isComment && source.language.syntax.directive?.exec(text)?.[0];
    inDirective = isComment && (inDirective || !!directive);
    const isSigil = text === "$" && !cursor.nodeIsNamed;
    const isLoose = isSigil || ((text === "(" || text === ")") && loose.includes(open.at(-1) ?? ""));
    if (directive) tokens.push({ kind: "sign", text: directive, start, end });
    if (isString || inDirective) tokens.push({ kind: "string", text: contentOf(text), start, end });
    else if (!isComment && !isLoose && !LAYOUT.has(text.trim()))
      tokens.push({ ...leaf(text, cursor.nodeIsNamed), start, end });
    while (open.length > 0 && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      // Only indentation may end a block.
      if (blocks.includes(open.pop() ?? "") && tokens.at(-1)?.text !== "}")
        tokens.push({ kind: "sign", text: "}", start: end, end });
    }
  } while (open.length > 0);
  cursor.delete();
  return tokens;
}

export function isLiteral({ kind }: Token): boolean {
  return kind === "string" || kind === "number" || kind === "constant";
}

export function namesOf(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind }) => kind === "name").map(({ text }) => text);
}

/** Equal for two pieces of code that differ only in layout. */
export function keyOf(tokens: readonly Token[]): string {
  return tokens.map((token) => (token.kind === "string" ? JSON.stringify(token.text) : token.text)).join(" ");
}

/** The code with no needless space and with its strings emptied, so that a pattern cannot match text. */
export function codeOf(tokens: readonly Token[]): string {
  const isWord = (token?: Token): boolean => !!token && token.kind !== "sign" && token.kind !== "string";
  return tokens
    .map((token, index) =>
      token.kind === "string"
        ? '""'
        : isWord(token) && isWord(tokens[index - 1])
          ? ` ${token.text}`
          : token.text,
    )
    .join("");
}

/** The strings and numbers of a line, spelt as `tokensOf` spells them. Reading so needs no parse. */
export function literalsIn(line: string): string[] {
  return [...line.slice(0, MAX_LINE).matchAll(LITERAL)].map(([, double, single, raw, number]) =>
    number ? String(Number(number.replaceAll("_", ""))) : unescaped(double ?? single ?? raw ?? ""),
  );
}

/** Whatever in some text could be a name, in code or not. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}

/** `parseURLList` and `parse_url_list` both give "parse url list". */
export function spaced(name: string): string {
  return name.replace(/_|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ").toLowerCase();
}
