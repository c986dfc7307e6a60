import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom";
import { readTextFile } from "../../platform/files.js";
import type { Block, Document, ReadResult } from "./document.js";
import { metadataFrom } from "./metadata.js";
import { isBackMatter } from "./sections.js";

/** The little of the DOM that is used. */
interface HtmlNode {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  childNodes: ArrayLike<HtmlNode>;
  getAttribute(name: string): string | null;
  querySelector(selector: string): HtmlNode | null;
  querySelectorAll(selector: string): HtmlNode[];
  remove(): void;
}

const TEXT_NODE = 3;
const MAX_DEPTH = 5_000;
const FURNITURE = `script, style, noscript, template, svg, nav, aside, footer, button, select, pre, iframe, title, [hidden],
  [aria-hidden=true], [role=navigation], [role=banner], [role=dialog], [role=doc-bibliography], body > header,
  .references, .ref-list, .reference, .sidebar, .cookie-banner, [style*='display:none'], [style*='display: none']`;
const BREAKS =
  /^(?:p|div|li|ul|ol|dl|dt|dd|tr|table|blockquote|section|article|main|header|figure|figcaption|caption|hr|details|summary|form)$/;

function tidy(text: string | null | undefined): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

function blocksOf(root: HtmlNode): Block[] {
  const blocks: Block[] = [];
  let section: string | undefined;
  let pending = "";
  const flush = (): void => {
    const text = tidy(pending);
    if (isBackMatter(text)) section = text;
    if (text && !isBackMatter(section)) blocks.push({ text, section });
    pending = "";
  };
  // A stack, because pages nest more deeply than calls can. Null marks the end of a block.
  const stack: (HtmlNode | null)[] = [root];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    const name = node?.localName ?? "";
    if (node === null || BREAKS.test(name) || /^h\d$/.test(name)) flush();
    if (node === null) continue;
    if (node.nodeType === TEXT_NODE) pending += node.textContent;
    else if (/^h\d$/.test(name)) section = tidy(node.textContent);
    else if (name !== "sup" || !node.querySelector("a")) {
      if (/^(?:br|td|th)$/.test(name)) pending += name === "br" ? " " : " | ";
      if (BREAKS.test(name)) stack.push(null);
      for (const child of Array.from(node.childNodes).reverse()) stack.push(child);
    }
  }
  flush();
  return blocks;
}

/** The parser's time grows with the square of the nesting, so a first pass stops at the limit. */
function refuseDeepNesting(html: string): void {
  let depth = 0;
  new Parser({
    onopentagname() {
      if (++depth > MAX_DEPTH) throw new Error(`its elements nest more than ${MAX_DEPTH} deep`);
    },
    onclosetag() {
      depth--;
    },
  }).end(html);
}

/** The main text of a page, without its menus, scripts and reference list. */
export function parseHtml(html: string): Document {
  refuseDeepNesting(html);
  const page = (parseHTML(html) as unknown as { document: HtmlNode }).document;
  const tags = page.querySelectorAll("meta").map((tag) => ({
    name: (tag.getAttribute("name") ?? tag.getAttribute("property"))?.toLowerCase(),
    content: tag.getAttribute("content"),
  }));
  const all = (...names: string[]): string[] =>
    names
      .map((name) => tags.filter((tag) => tag.name === name).map((tag) => tag.content ?? ""))
      .find((found) => found.length > 0) ?? [];
  const [venue] = all("citation_journal_title", "citation_conference_title");
  const metadata = metadataFrom({
    title:
      all("citation_title", "dc.title", "og:title")[0] ??
      (tidy(page.querySelector("title")?.textContent) || page.querySelector("h1")?.textContent),
    author: all("citation_author", "dc.creator", "author"),
    date: all("citation_publication_date", "citation_date", "dc.date", "article:published_time", "date")[0],
    doi: all("citation_doi", "dc.identifier")[0],
    arxiv: all("citation_arxiv_id")[0],
    url: all("og:url")[0],
    venue,
    type: venue && "article",
  });
  for (const node of page.querySelectorAll(FURNITURE)) node.remove();
  const articles = page.querySelectorAll("article");
  const main =
    page.querySelector("main, [role=main]") ?? (articles.length === 1 ? articles[0] : undefined) ?? page;
  return { metadata, blocks: blocksOf(main) };
}

export async function* readHtml(path: string): AsyncGenerator<ReadResult> {
  const { metadata, blocks } = parseHtml(await readTextFile(path));
  yield { document: { metadata: { kind: "web", ...metadata }, blocks } };
}
