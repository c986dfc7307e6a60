import type { Metadata, ReadResult } from "./document.js";
import { type HtmlNode, parsePage, removeUnseen } from "./html-dom.js";
import { paragraphsIn } from "./html-paragraphs.js";
import { metadataFrom } from "./metadata.js";
import { blocksOf, type Paragraph } from "./paragraph.js";
import { readSource } from "./source-text.js";

const FURNITURE = `svg, nav, aside, footer, button, select, pre, iframe, title, [role=navigation], [role=banner], [role=dialog],
  [role=doc-bibliography], body > header, .references, .ref-list, .reference, .sidebar, .cookie-banner`;

function metadataOf(page: HtmlNode): Metadata {
  const tags = page.querySelectorAll("meta").map((tag) => ({
    name: (tag.getAttribute("name") ?? tag.getAttribute("property"))?.toLowerCase(),
    content: tag.getAttribute("content"),
  }));
  const all = (...names: string[]): string[] =>
    names
      .map((name) => tags.filter((tag) => tag.name === name).map((tag) => tag.content ?? ""))
      .find((found) => found.length > 0) ?? [];
  const [venue] = all("citation_journal_title", "citation_conference_title");
  return metadataFrom({
    title:
      all("citation_title", "dc.title", "og:title")[0] ??
      (page.querySelector("title")?.textContent?.trim() || page.querySelector("h1")?.textContent),
    author: all("citation_author", "dc.creator", "author"),
    date: all("citation_publication_date", "citation_date", "dc.date", "article:published_time", "date")[0],
    doi: all("citation_doi", "dc.identifier")[0],
    arxiv: all("citation_arxiv_id")[0],
    url: all("og:url")[0] ?? page.querySelector("link[rel=canonical]")?.getAttribute("href"),
    venue,
    type: venue && "article",
  });
}

/** The visible paragraphs of the HTML that another format was turned into. */
export function paragraphsOfHtml(body: string): Paragraph[] {
  const page = parsePage(`<html><body>${body}</body></html>`);
  removeUnseen(page);
  for (const node of page.querySelectorAll("pre, svg")) node.remove();
  return paragraphsIn(page);
}

/** The main text of a page, without its menus, scripts and reference list. */
export async function* readHtml(path: string): AsyncGenerator<ReadResult> {
  const page = parsePage(await readSource(path));
  const metadata = metadataOf(page);
  removeUnseen(page);
  for (const node of page.querySelectorAll(FURNITURE)) node.remove();
  const articles = page.querySelectorAll("article");
  const main =
    page.querySelector("main, [role=main]") ?? (articles.length === 1 ? articles[0] : undefined) ?? page;
  yield { document: { metadata: { kind: "web", ...metadata }, blocks: blocksOf(paragraphsIn(main)) } };
}
