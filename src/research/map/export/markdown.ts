import type { MindMap } from "../../types.js";
import { type Branch, markOf, outlineOf, referencesOf, STANCE_WORDS, whereFrom } from "./outline.js";

function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|]|&(?=#?\w+;)|^[#+=-]|(?<=^\d+)[.)](?= )/g, "\\$&");
}

export function toMarkdown(map: MindMap): string {
  const references = referencesOf(map);
  function item(node: Branch, indent: string): string[] {
    const details = [
      ...(node.claim?.citations ?? []).map(
        (citation) =>
          `${STANCE_WORDS[citation.stance]}: "${plain(citation.quote)}" (${plain(whereFrom(citation))}) [${references.get(citation.doc)?.number}]`,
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
      ...(items.length > 0 ? [items.join("\n")] : []),
      ...node.children.filter(isHeading).flatMap((child) => section(child, level + 1)),
    ];
  }
  const entries = [...references.values()].map(({ number, entry }) => `${number}. ${plain(entry)}`);
  return `${[...section(outlineOf(map), 1), ...(entries.length > 0 ? ["## References", entries.join("\n")] : [])].join("\n\n")}\n`;
}
