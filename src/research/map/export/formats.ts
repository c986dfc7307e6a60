import { CredenceError } from "../../../platform/errors.js";
import type { ResearchContext } from "../../context.js";
import { EXPORT_FORMATS, type ExportFormat, type MapExport, type MindMap } from "../../types.js";
import { getMap } from "../maps.js";
import { toHtml } from "./html.js";
import { toMarkdown } from "./markdown.js";
import { type Branch, escapeXml, labelOf, outlineOf, STANCE_WORDS, whereFrom } from "./outline.js";

function toMermaid(map: MindMap): string {
  const lines = (node: Branch, indent: string): string[] => [
    `${indent}${node.id}["${labelOf(node).replace(/["#&<>`%]/g, (char) => `#${char.charCodeAt(0)};`)}"]`,
    ...node.children.flatMap((child) => lines(child, `${indent}  `)),
  ];
  return `mindmap\n${lines(outlineOf(map), "  ").join("\n")}\n`;
}

function toOpml(map: MindMap): string {
  function outline(node: Branch, indent: string): string {
    const quotes = node.claim?.citations.map(
      (c) => `${STANCE_WORDS[c.stance]}: "${c.quote}" (${whereFrom(c)})`,
    );
    const note = (quotes ?? node.gap?.suggestions ?? []).map(escapeXml).join("&#10;");
    const open = `${indent}<outline text="${escapeXml(labelOf(node))}"${note && ` _note="${note}"`}`;
    if (node.children.length === 0) return `${open}/>\n`;
    return `${open}>\n${node.children.map((child) => outline(child, `${indent}  `)).join("")}${indent}</outline>\n`;
  }
  const head = `<head><title>${escapeXml(map.name)}</title></head>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n  ${head}\n  <body>\n${outline(outlineOf(map), "    ")}  </body>\n</opml>\n`;
}

export const FORMATS: Readonly<
  Record<ExportFormat, Omit<MapExport, "content"> & { render(map: MindMap): string }>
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
};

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
  return { content: render(await getMap(context, options)), ...type };
}
