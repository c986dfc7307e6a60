import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { paragraphsOfHtml } from "./html.js";
import type { Paragraph } from "./paragraph.js";
import { parsePlainText } from "./plain-text.js";

/** The parser's time and memory grow faster than its input, so a long file is read a part at a time. */
const PART_CHARS = 30_000;
const PART_ROWS = 300;
const MAX_BRACKETED_CHARS = 20_000;
const MAX_NESTING = 100;
/** As on GitHub these are shown as text, since one that is left open would take in the rest of the file. */
const SWALLOWS = /<(?=\/?(?:title|textarea|xmp|iframe|noembed|noframes|plaintext)\b)/gi;
const ROW = /^(?![\s>#]|[-*+] )[^|]*\|/;
const DELIMITER_ROW = /^(?=.*\|)[|: ]*-[-|: ]*$/;
const TAGS: Partial<Record<Nodes["type"], string>> = {
  paragraph: "p",
  blockquote: "blockquote",
  listItem: "li",
  delete: "del",
  table: "table",
  tableRow: "tr",
  tableCell: "td",
};

interface Part {
  text: string;
  /** The lines before it. */
  offset: number;
  /** It goes on with the table that ends the part before, and so starts with a copy of that table's head. */
  continues: boolean;
}

/** Cuts at blank lines that are outside code, comments and lists, and between the rows of a long table. */
function partsOf(source: string): Part[] {
  const parts: Part[] = [];
  const lines = source.split("\n");
  let [start, size, rows, closer] = [0, 0, 0, ""];
  // The head of the table that is open here, and of the one that was open at `start`.
  let [head, carried]: [string[], string[]] = [[], []];
  const cut = (end: number): void => {
    const text = [...carried, ...lines.slice(start, end)].join("\n");
    parts.push({ text, offset: start - carried.length, continues: carried.length > 0 });
    [start, size, rows, carried] = [end, 0, 0, head];
  };
  lines.forEach((line, index) => {
    const before = lines[index - 1] ?? "";
    rows = ROW.test(line) ? rows + 1 : 0;
    if (rows === 0) head = [];
    const isDue = rows > PART_ROWS || (size > PART_CHARS && !before.trim());
    if (isDue && !closer && /^\S/.test(line)) cut(index);
    if (!closer && head.length === 0 && ROW.test(before) && DELIMITER_ROW.test(line)) head = [before, line];
    size += line.length + 1;
    if (closer) closer = line.includes(closer) ? "" : closer;
    else if (line.includes("<!--")) closer = line.includes("-->") ? "" : "-->";
    else closer = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1] ?? "";
  });
  cut(lines.length);
  return parts;
}

/** At each word inside a bracket, the parser looks back to where it opened. */
function staysOpen(block: string): boolean {
  const open: number[] = [];
  for (const { 0: mark, index } of block.matchAll(/[[\]]|$/g)) {
    if (index - (open[0] ?? index) > MAX_BRACKETED_CHARS) return true;
    if (mark === "[") open.push(index);
    else open.pop();
  }
  return false;
}

/** No prose has fifty lists within each other, a thousand columns, or thousands of marks in one paragraph, and the parser would take minutes over them. */
function isTangled({ text }: Part): boolean {
  if (/^(?:[ \t]{0,4}(?:>|[-*+] |\d{1,9}[.)] )){50}|^[ \t]{200,}[-*+\d]/m.test(text)) return true;
  if (/^(?:[^|\n]*\|){1000}/m.test(text)) return true;
  return text
    .split(/\n[ \t]*(?:\n|[-*+|] |\d+\. )/)
    .some(
      (block) =>
        block.length > 2000 &&
        (block.length > 20 * PART_CHARS ||
          (block.match(/[[\]*_~<>`]/g)?.length ?? 0) > 2000 ||
          staysOpen(block)),
    );
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Markdown may hold any HTML, so it is turned into HTML and read as that, with marks for its lines. */
function toHtml(root: Nodes, offset: number, urls: ReadonlyMap<string, string>): string {
  function render(node: Nodes, depth: number): string {
    if (depth > MAX_NESTING) throw new Error(`its lists or quotations nest more than ${MAX_NESTING} deep`);
    const line = offset + (node.position?.start.line ?? 1);
    const inner = "children" in node ? node.children.map((child) => render(child, depth + 1)).join("") : "";
    const lined = (value: string, write: (part: string) => string): string =>
      value
        .split("\n")
        .map((part, index) => `<wbr data-line="${line + index}">${write(part)}`)
        .join("\n");
    switch (node.type) {
      case "text":
        return lined(node.value, (part) =>
          escapeHtml(part)
            .replace(
              /!?\[\[([^[\]|]{1,200})(?:\|([^[\]]{1,200}))?\]\]/g,
              (_, note, words) => `<a href="${note}">${words ?? note}</a>`,
            )
            .replace(/\[\^([^[\]\s]{1,30})\]/g, '<sup><a href="#footnote-$1"></a></sup>')
            .replace(/\^([-−]?\d{1,3})\^/g, "<sup>$1</sup>")
            .replace(/==(?=\S)([^=]{1,500})==/g, "$1"),
        );
      case "inlineCode":
        return lined(node.value, escapeHtml);
      case "html":
        return `<wbr data-line="${line}">${node.value.replace(SWALLOWS, "&lt;")}`;
      case "break":
        return " ";
      case "heading":
        return `<h${node.depth}>${inner}</h${node.depth}>`;
      case "list":
        return node.ordered ? `<ol start="${node.start ?? 1}">${inner}</ol>` : `<ul>${inner}</ul>`;
      case "link":
        return `<a href="${escapeHtml(node.url)}">${inner}</a>`;
      case "linkReference":
        return `<a href="${escapeHtml(urls.get(node.identifier) ?? "")}">${/^\d+$/.test(node.identifier) && node.referenceType === "shortcut" ? `[${inner}]` : inner}</a>`;
      case "footnoteReference":
        return `<sup><a href="#footnote-${escapeHtml(node.label ?? "")}"></a></sup>`;
      case "footnoteDefinition":
        return `<div id="footnote-${escapeHtml(node.label ?? "")}">${inner}</div>`;
      default:
        return TAGS[node.type] ? `<${TAGS[node.type]}>${inner}</${TAGS[node.type]}>` : inner;
    }
  }
  return render(root, 0);
}

function htmlOf({ text, offset }: Part, definitions: string): string {
  const tree = fromMarkdown(`${text}\n\n${definitions}`, {
    // A lone tilde means "about" far more often than it strikes out.
    extensions: [gfm({ singleTilde: false })],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const urls = new Map(
    tree.children.flatMap((node) =>
      node.type === "definition" ? [[node.identifier, node.url] as const] : [],
    ),
  );
  return toHtml(tree, offset, urls);
}

export function* parseMarkdown(source: string): Generator<Paragraph> {
  const parts = partsOf(source);
  // Links are mostly defined at the end of the file, and each part needs them.
  const defined =
    parts.length > 1 ? (source.match(/^\[[^[\]^]{1,100}\]: +\S+$/gm) ?? []).slice(0, 1000).join("\n") : "";
  // A table's rows are joined again, so that all of them keep its caption.
  let held: string[] = [];
  for (const part of parts) {
    const html = isTangled(part) ? null : htmlOf(part, defined);
    const last = held.at(-1);
    if (part.continues && html?.startsWith("<table>") && last?.endsWith("</table>")) {
      held.splice(
        -1,
        1,
        last.slice(0, -"</table>".length),
        html.slice(html.indexOf("</tr>") + "</tr>".length),
      );
      continue;
    }
    if (last) yield* paragraphsOfHtml(held.join(""));
    held = html === null ? [] : [html];
    if (html === null) yield* parsePlainText(part.text, part.offset);
  }
  yield* paragraphsOfHtml(held.join(""));
}
