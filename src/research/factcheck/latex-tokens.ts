export interface Token {
  kind: "command" | "text" | "break" | "{" | "}" | "[" | "]" | "$";
  /** A command's name, without its backslash and star. */
  text: string;
  line: number;
}

const TOKEN =
  /\\begin\{(?<block>verbatim|lstlisting|minted|comment|Verbatim)\*?\}[\s\S]*?(?:\\end\{\k<block>\*?\}|$)|\\verb\*?(?<fence>[^a-z\s]).{0,500}?\k<fence>|\\(?:url|href)\{(?<url>[^{}\n]{0,2000})\}|%.*\n?[ \t]*|\\(?<command>[a-zA-Z@]+|[\s\S])\*?|(?<gap>\n[ \t]*\n\s*)|(?<mark>[{}[\]]|\$\$?)|(?<text>[^\\%{}[\]$\n]+|\n)/g;

/** LaTeX as a flat list, without comments and verbatim text. A draft need not compile, so nothing has to balance. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: whole, index, groups = {} } of source.matchAll(TOKEN)) {
    const { url, command, gap, mark, text } = groups;
    const push = (kind: Token["kind"], value: string): number => tokens.push({ kind, text: value, line });
    if (url !== undefined) {
      push("command", whole.startsWith("\\url") ? "url" : "href");
      push("text", url.replaceAll("\\", ""));
    } else if (command) push("command", command);
    else if (gap || (whole.startsWith("%") && source[index + whole.length] === "\n")) push("break", "");
    else if (mark) push(mark[0] as Token["kind"], mark);
    else if (text) push("text", text);
    line += whole.split("\n").length - 1;
  }
  return tokens;
}

/** Reads tokens in order. */
export class TokenReader {
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  next(): Token | undefined {
    return this.tokens[this.at++];
  }

  /** Takes the tokens before the first that passes the test, and drops that one. */
  until(test: (token: Token) => boolean): Token[] {
    const taken: Token[] = [];
    for (let token = this.next(); token && !test(token); token = this.next()) taken.push(token);
    return taken;
  }

  /** What stands in the brackets that come next, if they do. */
  argument(open: "{" | "[" = "{"): Token[] | undefined {
    const spaced = open === "{" && this.tokens[this.at]?.text === " " ? 1 : 0;
    if (this.tokens[this.at + spaced]?.kind !== open) return undefined;
    this.at += spaced + 1;
    let depth = 0;
    return this.until(({ kind }) => {
      if (depth === 0 && kind === (open === "{" ? "}" : "]")) return true;
      depth += Number(kind === "{") - Number(kind === "}");
      return false;
    });
  }

  /** The next argument in braces, past any optional ones. */
  required(): Token[] {
    while (this.argument("["));
    return this.argument() ?? [];
  }

  /** Drops every argument that comes next. */
  skipArguments(): void {
    while (this.argument("[") ?? (this.tokens[this.at]?.kind === "{" && this.argument()));
  }
}
