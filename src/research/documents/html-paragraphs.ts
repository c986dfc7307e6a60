import type { HtmlNode } from "./html-dom.js";
import { type Paragraph, ParagraphWriter } from "./paragraph.js";
import { raisedText } from "./superscripts.js";
import { cellsOf, TABLE_CAPTION } from "./table.js";

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;
const BREAKS =
  /^(?:p|div|li|ul|ol|dl|dt|dd|tr|td|th|table|blockquote|section|article|main|header|figure|figcaption|caption|hr|details|summary|form|h\d)$/;
const ROLES: Readonly<Record<string, Paragraph["role"]>> = {
  h1: "title",
  li: "item",
  blockquote: "quote",
  figcaption: "caption",
  caption: "caption",
};
const MAX_SPAN = 100;

type Setting = Pick<Paragraph, "role" | "anchor" | "number">;

function settingOf(node: HtmlNode, outer: Setting, previous: number): Setting {
  const name = node.localName ?? "";
  const anchor = node.getAttribute("id") ?? outer.anchor;
  if (outer.role === "note" || /^(?:foot|end)note-/.test(anchor ?? "")) return { role: "note", anchor };
  const role = ROLES[name] ?? (/^h\d$/.test(name) ? "heading" : outer.role);
  if (name !== "li") return { ...outer, role, anchor };
  if (node.parentElement?.localName !== "ol") return { role, anchor };
  const number = node.previousElementSibling
    ? previous + 1
    : Number(node.parentElement.getAttribute("start") ?? 1);
  return { role, anchor, number };
}

function textOf(node: HtmlNode | null | undefined): string {
  return (node ? paragraphsIn(node) : []).map(({ text }) => text).join(" ");
}

function captionOf(table: HtmlNode): string | undefined {
  const own = table.querySelector("caption") ?? table.closest("figure")?.querySelector("figcaption");
  const beside = [table, table.parentElement].flatMap((node) => [
    node?.previousElementSibling,
    node?.nextElementSibling,
  ]);
  const texts = beside.map((node) =>
    node?.querySelector("table") || node?.localName === "table" ? "" : (node?.textContent ?? "").trim(),
  );
  // Pandoc writes "Table: …". A paragraph that opens "Table 2 shows…" is about the table, and is no caption.
  const isCaption = (text: string): boolean =>
    /^(?:Table)?: /.test(text) ||
    (TABLE_CAPTION.test(text) && !/^ \p{Ll}/u.test(text.replace(TABLE_CAPTION, "")));
  return textOf(own) || texts.find(isCaption)?.replace(/\s+/g, " ");
}

/** The cells of a table of data. Undefined for one that only lays out the page. */
function cellsIn(table: HtmlNode): Paragraph[] | undefined {
  if (table.getAttribute("role") === "presentation" || table.querySelector("table, h1, h2, h3"))
    return undefined;
  const trs = table.querySelectorAll("tr");
  const rows: string[][] = trs.map(() => []);
  const contents = trs.map((tr, top) =>
    tr.children.flatMap((cell) => {
      const [content, row] = [paragraphsIn(cell), rows[top] ?? []];
      const text = content.map((paragraph) => paragraph.text).join(" ");
      const span = (name: string): number => Math.min(MAX_SPAN, Number(cell.getAttribute(name)) || 1);
      let left = 0;
      while (row[left] !== undefined) left++;
      for (const covered of rows.slice(top, top + span("rowspan")))
        for (let column = left; column < left + span("colspan"); column++) covered[column] = text;
      return content;
    }),
  );
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (width < 2 || rows.length < 2) return undefined;
  const isHeader = (tr: HtmlNode): boolean =>
    tr.parentElement?.localName === "thead" ||
    tr.children.every((cell) => cell.localName === "th" || !cell.textContent?.trim());
  const marked = trs.findIndex((tr) => !isHeader(tr));
  const grid = {
    rows: rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? "")),
    headers: marked > 0 ? marked : width === 2 && trs[0]?.querySelector("th") ? 0 : undefined,
  };
  const caption = captionOf(table);
  return cellsOf(grid).map(({ text, row }) => ({
    role: "cell",
    text,
    caption,
    links: (contents[row] ?? []).flatMap(({ links }) =>
      links.map(({ target }) => ({ target, start: text.length, end: text.length })),
    ),
    lines: contents[row]?.[0]?.lines.slice(0, 1) ?? [],
  }));
}

/** The paragraphs under a node. An element's `data-line` says on which line of the file the text goes on. */
export function paragraphsIn(root: HtmlNode): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const writer = new ParagraphWriter();
  let setting: Setting = { role: "text" };
  let lastNumber = 0;
  const enter = (next: Setting): void => {
    const paragraph = writer.take(setting.role);
    if (paragraph) paragraphs.push({ ...paragraph, ...setting });
    lastNumber = setting.number ?? lastNumber;
    setting = next;
  };
  // A stack, because pages nest more deeply than calls can. A function on it closes an element.
  const stack: (HtmlNode | (() => void))[] = Array.from(root.childNodes).reverse();
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (typeof node === "function") node();
    else if (node.nodeType === TEXT_NODE) writer.write(node.textContent ?? "");
    else if (node.localName === "sup") {
      const raised = (node.textContent ?? "").trim();
      const anchors = node
        .querySelectorAll("a")
        .map((link) => link.getAttribute("href")?.split("#")[1] ?? "");
      const shown = anchors.length > 0 ? "" : raisedText(writer.text, raised);
      writer.write(shown);
      for (const anchor of anchors) writer.link({ anchor });
      if (!shown && anchors.length === 0 && /\d/.test(raised)) writer.link({ number: raised });
    } else if (node.nodeType === ELEMENT_NODE) {
      const [name, outer, start] = [node.localName ?? "", setting, writer.text.length];
      const [line, href] = [node.getAttribute("data-line"), node.getAttribute("href")];
      writer.write(name === "br" ? " " : "", line ? Number(line) : undefined);
      if (BREAKS.test(name)) {
        enter(settingOf(node, outer, lastNumber));
        stack.push(() => enter(outer));
      } else if (href)
        stack.push(() =>
          writer.link(href.startsWith("#") ? { anchor: href.slice(1) } : { url: href }, start),
        );
      const cells = name === "table" ? cellsIn(node) : undefined;
      for (const cell of cells ?? []) paragraphs.push(cell);
      const children = cells ? node.querySelectorAll("caption") : Array.from(node.childNodes);
      for (const child of children.reverse()) stack.push(child);
    }
  }
  enter(setting);
  return paragraphs;
}
