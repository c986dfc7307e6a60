import type { Answer, Citation, MindMap } from "../../types.js";
import { whereFrom } from "../../wording.js";
import {
  ANSWER_WORDS,
  type Branch,
  markOf,
  NOT_SAID,
  outlineOf,
  referencesOf,
  rowsOf,
  STANCE_WORDS,
} from "./outline.js";

function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|]|&(?=#?\w+;)|^[#+=-]|(?<=^\d+)[.)](?= )/g, "\\$&");
}

export function toMarkdown(map: MindMap): string {
  const references = referencesOf(map);
  function cite(citation: Citation): string {
    const where = plain(whereFrom(citation));
    const link = citation.link?.replace(
      /[()<>\s\\]/g,
      (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
    );
    return `(${link ? `[${where}](${link})` : where}) [${references.get(citation.doc)?.number}]`;
  }
  function answered(answer: Answer): string[] {
    const line = `**${ANSWER_WORDS[answer.status]}:** ${plain(answer.text)}${answer.citation ? ` ${cite(answer.citation)}` : ""}`;
    const rows = rowsOf(answer).map(([name, cells]) =>
      [name, ...cells.map((cell) => (cell ? `${cell.text} (${cell.source})` : NOT_SAID))].map(plain),
    );
    const head = ["", ...answer.sides.map(plain)];
    const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
    return rows.length > 0 ? [line, table.join("\n")] : [line];
  }
  function item(node: Branch, indent: string): string[] {
    const details = [
      ...(node.answer ? answered(node.answer).slice(0, 1) : []),
      ...(node.claim?.citations ?? []).map(
        (citation) => `${STANCE_WORDS[citation.stance]}: "${plain(citation.quote)}" ${cite(citation)}`,
      ),
      ...(node.gap?.suggestions ?? []).map(plain),
    ];
    const mark = node.claim ? ` **(${markOf(node)})**` : "";
    return [
      `${indent}- ${node.gap ? `**Gap (${node.gap.kind}):** ` : ""}${plain(node.text)}${mark}`,
      ...details.map((line) => `${indent}  - ${line}`),
      ...node.children.flatMap((child) => item(child, `${indent}  `)),
    ];
  }
  function section(node: Branch, level: number): string[] {
    const isHeading = (child: Branch): boolean =>
      level < 3 && (child.kind === "question" || (child.kind === "topic" && child.children.length > 0));
    const items = node.children.filter((child) => !isHeading(child)).flatMap((child) => item(child, ""));
    return [
      `${"#".repeat(level)} ${plain(node.text)}`,
      ...(node.answer ? answered(node.answer) : []),
      ...(items.length > 0 ? [items.join("\n")] : []),
      ...node.children.filter(isHeading).flatMap((child) => section(child, level + 1)),
    ];
  }
  const entries = [...references.values()].map(({ number, entry }) => `${number}. ${plain(entry)}`);
  return `${[...section(outlineOf(map), 1), ...(entries.length > 0 ? ["## References", entries.join("\n")] : [])].join("\n\n")}\n`;
}
