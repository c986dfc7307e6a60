import { CredenceError } from "../../../platform/errors.js";
import type { ResearchContext } from "../../context.js";
import { exportReferences } from "../../kb/references.js";
import { EXPORT_FORMATS, type ExportFormat, type MapExport, type MindMap } from "../../types.js";
import { listed, whereFrom } from "../../wording.js";
import { getMap } from "../maps.js";
import { toHtml } from "./html.js";
import { toMarkdown } from "./markdown.js";
import {
  answerLine,
  type Branch,
  escapeXml,
  labelOf,
  outlineOf,
  referencesOf,
  STANCE_WORDS,
} from "./outline.js";

function toMermaid(map: MindMap): string {
  const shape = (id: string, label: string): string =>
    `${id}["${label.replace(/\s+/g, " ").replace(/["#&<>`%]/g, (char) => `#${char.charCodeAt(0)};`)}"]`;
  function lines(node: Branch, indent: string): string[] {
    const cited = (["supported", "contradicted"] as const).flatMap((stance) => {
      const sources =
        node.claim?.citations.filter((citation) => citation.stance === stance).map(whereFrom) ?? [];
      return sources.length > 0 ? [` (${STANCE_WORDS[stance]}: ${listed(sources)})`] : [];
    });
    return [
      indent + shape(node.id, labelOf(node) + cited.join("")),
      ...(node.answer ? [`${indent}  ${shape(`${node.id}a`, answerLine(node.answer))}`] : []),
      ...node.children.flatMap((child) => lines(child, `${indent}  `)),
    ];
  }
  return `mindmap\n${lines(outlineOf(map), "  ").join("\n")}\n`;
}

function toOpml(map: MindMap): string {
  function outline(node: Branch, indent: string): string {
    const quotes = node.claim?.citations.map(
      (c) => `${STANCE_WORDS[c.stance]}: "${c.quote}" (${whereFrom(c)})${c.link ? ` ${c.link}` : ""}`,
    );
    const note = (quotes ?? node.gap?.suggestions ?? []).map(escapeXml).join("&#10;");
    const open = `${indent}<outline text="${escapeXml(labelOf(node))}"${note && ` _note="${note}"`}`;
    const answer = node.answer ? `${indent}  <outline text="${escapeXml(answerLine(node.answer))}"/>\n` : "";
    const inside = answer + node.children.map((child) => outline(child, `${indent}  `)).join("");
    return inside === "" ? `${open}/>\n` : `${open}>\n${inside}${indent}</outline>\n`;
  }
  const head = `<head><title>${escapeXml(map.name)}</title></head>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n  ${head}\n  <body>\n${outline(outlineOf(map), "    ")}  </body>\n</opml>\n`;
}

export const FORMATS: Readonly<
  Record<
    ExportFormat,
    Omit<MapExport, "content"> & { render(map: MindMap, context: ResearchContext): string | Promise<string> }
  >
> = {
  markdown: { render: toMarkdown, mediaType: "text/markdown", extension: "md" },
  json: {
    render: (map) => `${JSON.stringify(map, null, 2)}\n`,
    mediaType: "application/json",
    extension: "json",
  },
  mermaid: { render: toMermaid, mediaType: "text/plain", extension: "mmd" },
  opml: { render: toOpml, mediaType: "text/x-opml", extension: "opml" },
  html: { render: toHtml, mediaType: "text/html", extension: "html" },
  bibtex: {
    render: (map, context) => exportReferences(context, { kb: map.kb, docs: [...referencesOf(map).keys()] }),
    mediaType: "application/x-bibtex",
    extension: "bib",
  },
};

/** A document's text may hold characters that steer a terminal, or turn the text after them around. */
function printable(text: string): string {
  return text.replace(/[\t\r\v\f]/g, " ").replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Before rendering too, since JSON would keep them as escapes. */
function withoutControls(map: MindMap): MindMap {
  return JSON.parse(JSON.stringify(map), (_key, value) =>
    typeof value === "string" ? printable(value) : value,
  );
}

export async function exportMap(
  context: ResearchContext,
  options: { map: string; format: ExportFormat },
): Promise<MapExport> {
  if (!EXPORT_FORMATS.includes(options.format))
    throw new CredenceError(
      "bad-input",
      `"${options.format}" is not a format. Use ${EXPORT_FORMATS.join(", ")}.`,
    );
  const { render, ...type } = FORMATS[options.format];
  return {
    content: printable(await render(withoutControls(await getMap(context, options)), context)),
    ...type,
  };
}
