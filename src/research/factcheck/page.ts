import { basename } from "node:path";
import { escapeXml as h } from "../map/export/outline.js";
import type { Citation } from "../types.js";
import { summaryOf, VERDICT_WORDS } from "./report.js";
import type { DraftClaim, FactCheck } from "./types.js";
import type { Verdict } from "./verdicts.js";

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif; }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
header { border-bottom: 1px solid #8886; margin-bottom: 1.5rem; } h1 { margin-bottom: 0; font-size: 1.5rem; }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 0 2rem; margin-bottom: .75rem; }
section > p, section > h2 { margin: 0; font-family: Georgia, serif; } section > p { font-size: 1.1rem; }
.item, .quote, .cell { padding-left: 1.25rem; } .note, .caption { font-size: .95rem; }
.good { --hue: #2a9d5c; } .doubt { --hue: #d99a00; } .bad { --hue: #e0483a; }
section > p a { color: inherit; text-decoration: none; border-bottom: 2px solid var(--hue); }
section > p a:not(.good) { background: color-mix(in srgb, var(--hue) 20%, transparent); }
mark { background: color-mix(in srgb, var(--hue) 50%, transparent); color: inherit; font-weight: 600; }
details { border-left: 4px solid var(--hue); padding: .1rem .75rem; margin-bottom: .4rem; font-size: .9rem; }
details:target { outline: 2px solid var(--hue); } details p { margin: .25rem 0; } summary { cursor: pointer; }
blockquote { margin: .4rem 0; padding: .25rem .6rem; background: #8882; }
@media (max-width: 48rem) { section { grid-template-columns: 1fr; gap: .5rem; } }`;
const SIDES: Readonly<Record<Citation["stance"], string>> = {
  supported: "For",
  contradicted: "Against",
  unsupported: "Nearest",
};

function toneOf(verdict: Verdict): string {
  if (verdict === "supported") return "good";
  return verdict === "contradicted" || verdict === "number-differs" || verdict === "retracted"
    ? "bad"
    : "doubt";
}

/** The text with the first of these parts that it has marked. */
function marked(text: string, parts: readonly (string | undefined)[]): string {
  const part = parts.find((each) => each && text.includes(each)) ?? "";
  const at = text.indexOf(part);
  return part ? `${h(text.slice(0, at))}<mark>${h(part)}</mark>${h(text.slice(at + part.length))}` : h(text);
}

function sentence({ text, verdict, facts = [] }: DraftClaim, id: number): string {
  const weak = facts.filter(({ stance }) => stance !== "supported");
  const parts = weak.flatMap((fact) => [
    fact.number?.claimed,
    fact.missing,
    weak.length < facts.length ? fact.text : undefined,
  ]);
  return `<a class="${toneOf(verdict)}" href="#s${id}" title="${VERDICT_WORDS[verdict]}">${marked(text, parts)}<sup> ${id}</sup></a>`;
}

function note({ verdict, line, score, reason, citations, facts = [] }: DraftClaim, id: number): string {
  const numbers = facts.map(({ number }) => number?.found);
  const quotes = citations.map(({ stance, source, page, quote, link, retracted, also = [] }) => {
    const where = h(`${source}${page ? `, p. ${page}` : ""}${retracted ? " (retracted)" : ""}`);
    const more = also.map(
      (other) =>
        `<p>“${h(other.quote)}”${other.page && other.page !== page ? ` (p. ${other.page})` : ""}</p>`,
    );
    return `<blockquote><b>${SIDES[stance]}:</b> ${link ? `<a href="${h(link)}">${where}</a>` : where}<p>“${marked(quote, numbers)}”</p>${more.join("")}</blockquote>`;
  });
  return `<details id="s${id}" class="${toneOf(verdict)}"${verdict === "supported" ? "" : " open"}><summary><b>${id}. ${VERDICT_WORDS[verdict]}</b> · line ${line} · score ${score}</summary><p>${h(reason)}</p>${quotes.join("")}</details>`;
}

/** The draft with what was found beside each paragraph. It is one file, and has no script. */
export function toPage(check: FactCheck): string {
  const byParagraph = new Map<number, [DraftClaim, number][]>();
  for (const [index, claim] of check.claims.entries())
    byParagraph.set(claim.place.paragraph, [
      ...(byParagraph.get(claim.place.paragraph) ?? []),
      [claim, index + 1],
    ]);
  const sections = check.paragraphs.map(({ role, text }, index) => {
    if (role === "title" || role === "heading") return `<section><h2>${h(text)}</h2></section>`;
    const claims = byParagraph.get(index) ?? [];
    const body = claims.map(
      ([claim, id], at) =>
        h(text.slice(claims[at - 1]?.[0].place.end ?? 0, claim.place.start)) + sentence(claim, id),
    );
    const rest = h(text.slice(claims.at(-1)?.[0].place.end ?? 0));
    return `<section><p class="${role}">${body.join("")}${rest}</p><div>${claims.map(([claim, id]) => note(claim, id)).join("")}</div></section>`;
  });
  const title = h(`Fact check of ${basename(check.file)}`);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head>
<body><header><h1>${title}</h1>${[summaryOf(check), ...check.warnings].map((line) => `<p>${h(line)}</p>`).join("")}</header>
<main>${sections.join("\n")}</main></body></html>
`;
}
