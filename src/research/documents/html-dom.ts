import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom";

/** The little of the DOM that is used. */
export interface HtmlNode {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  childNodes: ArrayLike<HtmlNode>;
  children: HtmlNode[];
  parentElement: HtmlNode | null;
  previousElementSibling: HtmlNode | null;
  nextElementSibling: HtmlNode | null;
  getAttribute(name: string): string | null;
  closest(selector: string): HtmlNode | null;
  querySelector(selector: string): HtmlNode | null;
  querySelectorAll(selector: string): HtmlNode[];
  remove(): void;
}

const MAX_DEPTH = 5_000;
const MAX_RULES = 500;
const UNSEEN = "script, style, noscript, template, del, s, strike, [hidden], [aria-hidden=true]";
const HIDES =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:opacity|font-size)\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?\s*(?:[;!]|$)|color\s*:\s*transparent|(?:left|top|text-indent)\s*:\s*-\d{4,}|text-decoration(?:-line)?\s*:[^;]{0,40}line-through)/i;
const WHITE = /(?:^|[;\s])color\s*:\s*(?:white|#fff(?:fff)?|rgb\(255, ?255, ?255\))\s*(?:[;!]|$)/i;
/** A background that white text could be read on. */
const TINT = /background(?:-color|-image)?\s*:(?!\s*(?:white|#fff(?:fff)?\b|none|transparent))/i;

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

export function parsePage(html: string): HtmlNode {
  refuseDeepNesting(html);
  return (parseHTML(html) as unknown as { document: HtmlNode }).document;
}

/** The plain selectors of a style sheet's rules that hold on every screen, with their declarations. */
function rulesOf(css: string): [selector: string, style: string][] {
  const rules: [string, string][] = [];
  let [depth, selectors] = [0, ""];
  for (const [, text = "", brace] of css.replace(/\/\*[^*]{0,2000}\*\//g, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{" && depth++ === 0) selectors = text.slice(text.lastIndexOf(";") + 1);
    if (brace === "}" && --depth === 0)
      for (const selector of selectors.split(",")) rules.push([selector.trim(), text]);
  }
  return rules.filter(
    ([selector]) => selector.length < 200 && /^(?:[.#]?[a-z_][\w-]*\b ?)+$/i.test(selector),
  );
}

/** Takes out what a reader would not see, or would see as deleted. Style sheets in other files are not fetched. */
export function removeUnseen(page: HtmlNode): void {
  const css = page
    .querySelectorAll("style:not([media=print])")
    .map((style) => style.textContent)
    .join("\n");
  const mayBeDark = TINT.test(css) || page.querySelector("link[rel=stylesheet], [bgcolor]") !== null;
  const onWhite = (node: HtmlNode | null): boolean => {
    for (let at = node; at; at = at.parentElement)
      if (TINT.test(at.getAttribute("style") ?? "")) return false;
    return !mayBeDark;
  };
  const hide = (node: HtmlNode, style: string): void => {
    // A page that hides the whole of itself shows it again from a script.
    if (node.localName === "body" || node.localName === "html") return;
    if (HIDES.test(style) || (WHITE.test(style) && onWhite(node))) node.remove();
  };
  const rules = rulesOf(css).filter(([, style]) => HIDES.test(style) || WHITE.test(style));
  for (const [selector, style] of rules.slice(0, MAX_RULES))
    for (const node of page.querySelectorAll(selector)) hide(node, style);
  for (const node of page.querySelectorAll("[style]")) hide(node, node.getAttribute("style") ?? "");
  for (const node of page.querySelectorAll(UNSEEN)) node.remove();
}
