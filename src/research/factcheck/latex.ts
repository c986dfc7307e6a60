import { type Paragraph, ParagraphWriter } from "../documents/paragraph.js";
import { type Token, TokenReader, tokensOf } from "./latex-tokens.js";
import type { Draft } from "./types.js";

const HEADING = /^(?:title|part|chapter|(?:sub)*section|(?:sub)?paragraph)$/;
const CITE = /^(?:[a-zA-Z]*cite[a-zA-Z]*|Cite[a-z]*)$/;
/** These put the authors into the sentence. */
const NARRATIVE = /^(?:[cC]itet|[tT]extcite|[cC]iteauthor|newcite|citeA)$/;
/** With their arguments, these print nothing that the draft claims. */
const SILENT =
  /^(?:label|index|nocite|todo|sout|st|xout|deleted|phantom|author|date|thanks|affil\w*|address|email|keywords|documentclass|usepackage|bibliographystyle|printbibliography|includegraphics|[vh]space|color|set\w+|pagestyle|thispagestyle|hypersetup|graphicspath|newtheorem|newenvironment|definecolor|marginpar|captionsetup)$/;
const NO_PROSE =
  /^(?:equation|align|gather|multline|eqnarray|displaymath|tabular[xy]?|longtable|tikzpicture|algorithm\w*|CCSXML)\*?$/;
const ACCENTS: Readonly<Record<string, string>> = {
  "'": "\u0301",
  "`": "\u0300",
  '"': "\u0308",
  "^": "\u0302",
  "~": "\u0303",
  c: "\u0327",
  v: "\u030c",
  H: "\u030b",
};
const SYMBOLS = new Map(
  Object.entries({
    ...{
      times: "×",
      pm: "±",
      sim: "~",
      approx: "≈",
      leq: "≤",
      le: "≤",
      geq: "≥",
      ge: "≥",
      cdot: "·",
      circ: "°",
    },
    ...{ textdegree: "°", percent: "%", ldots: "…", dots: "…", ss: "ß", o: "ø", LaTeX: "LaTeX", TeX: "TeX" },
    ...{
      alpha: "α",
      beta: "β",
      mu: "μ",
      kappa: "κ",
      etal: "et al.",
      eg: "e.g.",
      ie: "i.e.",
      euro: "€",
      pounds: "£",
    },
    ...{
      "%": "%",
      "&": "&",
      $: "$",
      "#": "#",
      _: "_",
      " ": " ",
      "\n": " ",
      "\\": " ",
      ",": " ",
      ";": " ",
      quad: " ",
    },
  }),
);
const MAX_DEPTH = 50;
const MAX_EXPANDED = 1_000_000;

function plain(tokens: readonly Token[]): string {
  return tokens
    .flatMap(({ kind, text }) => (kind === "text" || text === "_" ? text : []))
    .join("")
    .trim();
}

function typeset(text: string): string {
  return text
    .replace(/~/g, " ")
    .replace(/``/g, "“")
    .replace(/''/g, "”")
    .replace(/---/g, "—")
    .replace(/--/g, "–");
}

/** The prose of a LaTeX file, with its citations as links. Macros without arguments are expanded. */
export function parseLatex(source: string): Draft {
  const draft: Draft = { paragraphs: [], bibliographies: [], warnings: [] };
  const macros = new Map<string, Token[]>();
  let writer = new ParagraphWriter();
  let setting: Pick<Paragraph, "role" | "anchor" | "number"> = { role: "text" };
  let [entries, expanded, accent] = [0, 0, ""];
  const close = (next: typeof setting = { role: "text" }): void => {
    const paragraph = writer.take(setting.role);
    if (paragraph) draft.paragraphs.push({ ...paragraph, ...setting });
    setting = next;
  };

  /** Reads an argument as a paragraph of its own, while the one around it waits. */
  function aside(tokens: Token[], own: typeof setting, depth: number): void {
    const outer = [writer, setting] as const;
    [writer, setting] = [new ParagraphWriter(), own];
    read(tokens, depth + 1);
    close();
    [writer, setting] = outer;
  }

  function cite(name: string, keys: string[], line: number): void {
    const start = writer.text.length;
    const marks = keys.map((key) => `@${key}`).join("; ");
    writer.write(NARRATIVE.test(name) ? marks : `[${marks}]`, line);
    for (const key of keys) writer.link({ key }, start);
  }

  function command({ text: name, line }: Token, reader: TokenReader, depth: number): void {
    const start = writer.text.length;
    if (/^(?:(?:re)?newcommand|providecommand|def)$/.test(name)) {
      const [defined] = reader.argument() ?? [reader.next()];
      const takesArguments = reader.argument("[") !== undefined;
      const body =
        name === "def"
          ? (reader.argument() ?? (reader.next() && reader.required() && []))
          : reader.required();
      if (defined && body && !takesArguments) macros.set(defined.text, body);
    } else if (macros.has(name)) {
      const body = macros.get(name) ?? [];
      expanded += body.length;
      if (expanded < MAX_EXPANDED)
        read(
          body.map((token) => ({ ...token, line })),
          depth + 1,
        );
    } else if (SILENT.test(name)) reader.skipArguments();
    else if (CITE.test(name))
      cite(
        name,
        plain(reader.required())
          .split(/\s*,\s*/)
          .filter(Boolean),
        line,
      );
    else if (HEADING.test(name) || name === "caption") {
      close();
      aside(reader.required(), { role: name === "title" || name === "caption" ? name : "heading" }, depth);
    } else if (name === "footnote") {
      const anchor = `footnote-${draft.paragraphs.length}`;
      aside(reader.required(), { role: "note", anchor }, depth);
      writer.link({ anchor });
    } else if (name === "url" || name === "href") {
      const url = reader.next()?.text ?? "";
      if (name === "url") writer.write(url, line);
      else read(reader.required(), depth + 1);
      writer.link({ url }, start);
    } else if (name === "begin" || name === "end") {
      const environment = plain(reader.required());
      close();
      if (name === "end") return;
      let previous = "";
      const isEnd = ({ kind, text }: Token): boolean => {
        const ends = previous === "end" && text === environment;
        if (kind !== "{") previous = text;
        return ends;
      };
      if (NO_PROSE.test(environment)) reader.until(isEnd);
      else if (/^(?:thebibliography|minipage|subfigure|wrap\w+|multicols)$/.test(environment))
        reader.skipArguments();
      else reader.argument("[");
      if (environment === "thebibliography")
        aside([{ kind: "text", text: "References", line }], { role: "heading" }, depth);
    } else if (name === "bibitem")
      close({ role: "item", anchor: plain(reader.required()), number: ++entries });
    else if (name === "item" || name === "par") {
      close({ role: name === "item" ? "item" : "text" });
      reader.argument("[");
    } else if (name === "bibliography" || name === "addbibresource")
      draft.bibliographies.push(
        ...plain(reader.required())
          .split(/\s*,\s*/)
          .map((file) => file.replace(/(?<!\.bib)$/, ".bib")),
      );
    else if (/^(?:input|include|subfile)$/.test(name))
      draft.warnings.push(
        `Line ${line} takes in ${plain(reader.required())}, which was not checked. Check that file by itself.`,
      );
    else if (/^(?:eq|auto|page|[cC])?ref$/.test(name)) writer.write(reader.required() && "§", line);
    else if (name === "iffalse")
      reader.until(({ kind, text }) => kind === "command" && /^(?:fi|else)$/.test(text));
    else if (name === "[") reader.until(({ kind, text }) => kind === "command" && text === "]");
    else if (name === "textcolor") reader.required();
    else if (name === "textsuperscript") writer.write("^", line);
    else if (Object.hasOwn(ACCENTS, name)) accent = ACCENTS[name] ?? "";
    else writer.write(SYMBOLS.get(name) ?? "", line);
  }

  function read(tokens: readonly Token[], depth: number): void {
    const reader = new TokenReader(depth < MAX_DEPTH ? tokens : []);
    for (let token = reader.next(); token; token = reader.next()) {
      const { kind, text, line } = token;
      if (kind === "command") command(token, reader, depth);
      else if (kind === "break") close();
      else if (text === "$$") reader.until((other) => other.text === "$$");
      else if (kind === "text" || kind === "[" || kind === "]") {
        writer.write(
          typeset(accent ? text.trimStart().replace(/^./u, `$&${accent}`).normalize("NFC") : text),
          line,
        );
        accent = "";
      }
    }
  }

  const tokens = tokensOf(source);
  const at = (name: string): number =>
    tokens.findIndex(({ text }, index) => text === name && tokens[index + 2]?.text === "document");
  const [begin, end] = [at("begin"), at("end")];
  // The preamble is read for its macros, title and bibliography, and what else it seems to print is dropped.
  read(tokens.slice(0, Math.max(0, begin)), 0);
  close();
  draft.paragraphs = draft.paragraphs.filter(({ role }) => role === "title");
  read(tokens.slice(Math.max(0, begin), end === -1 ? undefined : end), 0);
  close();
  return draft;
}
