import type { Answer, Citation, MindMap } from "../../types.js";
import { whereFrom } from "../../wording.js";
import {
  ANSWER_WORDS,
  type Branch,
  escapeXml as h,
  labelOf,
  markOf,
  NOT_SAID,
  outlineOf,
  partsOf,
  referencesOf,
  rowsOf,
  STANCE_WORDS,
} from "./outline.js";

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
ul { list-style: none; margin: 0; padding-left: 1.25rem; border-left: 2px solid #8884; }
li { margin: .5rem 0; } summary { cursor: pointer; }
.question > details > summary { font-size: 1.15rem; font-weight: 600; }
.topic > details > summary { font-weight: 600; }
.mark { padding: .1rem .45rem; border-radius: .3rem; font-size: .85rem; font-weight: 600; color: #111; }
.well-supported { background: #9be3b4; } .solid { background: #b5d8f7; } .reach { background: #f7df94; } .flagged { background: #f7b0a8; }
table { border-collapse: collapse; } th, td { border: 1px solid #8884; padding: .3rem .6rem; text-align: left; vertical-align: top; } th { overflow-wrap: normal; }
blockquote { margin: .5rem 0; padding: .25rem .75rem; background: #8881; } .gap { font-style: italic; }`;

export function toHtml(map: MindMap): string {
  const references = referencesOf(map);
  function cite(citation: Citation): string {
    const number = references.get(citation.doc)?.number;
    const where = h(whereFrom(citation));
    return `${citation.link ? `<a href="${h(citation.link)}">${where}</a>` : where} <a href="#ref-${number}">[${number}]</a>`;
  }
  function answered(answer: Answer): string {
    const heads = answer.sides.map((side) => `<th scope="col">${h(side)}</th>`).join("");
    const rows = rowsOf(answer).map(
      ([name, cells]) =>
        `<tr><th scope="row">${h(name)}</th>${cells.map((cell) => `<td>${cell ? `${h(cell.text)} <small>(${h(cell.source)})</small>` : NOT_SAID}</td>`).join("")}</tr>`,
    );
    const table = rows.length > 0 ? `<table><tr><td></td>${heads}</tr>${rows.join("")}</table>` : "";
    return `<p><b>${ANSWER_WORDS[answer.status]}:</b> ${h(answer.text)}${answer.citation ? ` (${cite(answer.citation)})` : ""}</p>${table}`;
  }
  function quotation(citation: Citation): string {
    const { passage, quote, stance } = citation;
    const at = passage.indexOf(quote);
    const marked = `${h(passage.slice(0, at))}<mark>${h(quote)}</mark>${h(passage.slice(at + quote.length))}`;
    return `<blockquote><b>${STANCE_WORDS[stance]}:</b> ${cite(citation)}<br>${marked}</blockquote>`;
  }
  const list = (nodes: Branch[]): string =>
    nodes.length > 0 ? `<ul>${nodes.map(item).join("\n")}</ul>` : "";
  function item(node: Branch): string {
    const { claim, gap, answer, children } = node;
    const body = claim
      ? `<details><summary><span class="mark ${claim.band}">${markOf(node)}</span> ${h(node.text)}</summary><p>${h(claim.reason)} (${partsOf(node)})</p>${claim.citations.map(quotation).join("")}</details>${list(children)}`
      : `<details open><summary>${h(labelOf(node))}</summary>${answer ? answered(answer) : ""}${(gap?.suggestions ?? []).map((line) => `<p>${h(line)}</p>`).join("")}${list(children)}</details>`;
    return `<li class="${node.kind}">${body}</li>`;
  }
  const root = outlineOf(map);
  const entries = [...references.values()].map(
    ({ number, entry }) => `<li id="ref-${number}">${h(entry)}</li>`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${h(root.text)}</title><style>${STYLE}</style></head>
<body><main><h1>${h(root.text)}</h1>
${list(root.children)}
${entries.length > 0 ? `<h2>References</h2><ol>${entries.join("\n")}</ol>` : ""}
</main></body></html>
`;
}
