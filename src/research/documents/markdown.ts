import { parse } from "yaml";
import { readTextFile } from "../../platform/files.js";
import type { Block, Document, ReadResult } from "./document.js";
import { metadataFrom } from "./metadata.js";
import { isBackMatter } from "./sections.js";

const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const LIST_ITEM = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/;
const NOT_TEXT = /^\s*(?:[-*_=|:+ ]{3,}|\[[^\]^]{1,100}\]:\s*\S+.*)$/;

/** Leaves the words of inline Markdown. */
function plain(text: string): string {
  return text
    .replace(/!\[[^[\]]{0,300}\]\([^()]{0,500}\)|\[\^[^[\]]{1,30}\]:?|<\/?[a-z][^<>]{0,300}>/gi, "")
    .replace(/\[\[(?:[^[\]|]{1,200}\|)?([^[\]]{1,200})\]\]|\[([^[\]]{1,300})\]\([^()]{0,500}\)/g, "$1$2")
    .replace(/(?<![\w*])(\*{1,3}|_{1,3}|==|`)(?=\S)(.{1,500}?)(?<=\S)\1(?![\w*])/g, "$2")
    .replace(/\s+/g, " ")
    .trim();
}

function frontMatter(yaml: string | undefined): Record<string, unknown> | undefined {
  try {
    const data: unknown = parse(yaml ?? "", { logLevel: "error" });
    return typeof data === "object" && data !== null ? (data as Record<string, unknown>) : {};
  } catch {
    return undefined;
  }
}

function parseMarkdown(
  source: string,
  fields: Record<string, unknown>,
  clean: (text: string) => string,
): Document {
  const blocks: Block[] = [];
  let title: string | undefined;
  let section: string | undefined;
  let paragraph: string[] = [];
  let fence: string | undefined;
  const flush = (): void => {
    const text = clean(paragraph.join(" "));
    if (text && !isBackMatter(section)) blocks.push({ text, section });
    paragraph = [];
  };
  const heading = (text: string, isTop: boolean): void => {
    section = clean(text);
    if (isTop && blocks.length === 0) title ??= section;
  };
  for (const raw of source.split("\n")) {
    const line = raw.replace(/^(?:\s?>)+\s?/, "");
    const marker = /^\s*(`{3,}|~{3,}|<!--)/.exec(line)?.[1];
    if (fence || marker) {
      flush();
      const closer = fence ?? (marker === "<!--" ? "-->" : marker) ?? "";
      fence = line.includes(closer, fence ? 0 : line.indexOf(marker ?? "") + (marker?.length ?? 0))
        ? undefined
        : closer;
    } else if (/^(?:={3,}|-{3,})\s*$/.test(line) && paragraph.length === 1)
      heading(paragraph.pop() ?? "", line.startsWith("="));
    else if (/^#{1,6}\s/.test(line) || (paragraph.length === 0 && isBackMatter(line))) {
      flush();
      heading(line.replace(/^#+|\s#+$/g, ""), line.startsWith("# "));
    } else if (!line.trim() || NOT_TEXT.test(line)) flush();
    else {
      const isRow = line.trimStart().startsWith("|");
      if (isRow || LIST_ITEM.test(line)) flush();
      paragraph.push(line.replace(LIST_ITEM, ""));
      if (isRow) flush();
    }
  }
  flush();
  return { metadata: metadataFrom({ title, ...fields }), blocks };
}

async function* read(path: string, clean: (text: string) => string): AsyncGenerator<ReadResult> {
  const source = await readTextFile(path);
  if (source.includes("\0"))
    return yield {
      problem: { reason: "It holds binary data, not text. Give it the extension of its real format." },
    };
  const [header = "", yaml] = FRONT_MATTER.exec(source) ?? [];
  const fields = frontMatter(yaml);
  yield { document: parseMarkdown(source.slice(header.length), fields ?? {}, clean) };
  if (!fields)
    yield {
      problem: {
        reason:
          "Its front matter is not valid YAML, so it was added without metadata. Put quotes around values that hold a colon.",
      },
    };
}

export function readMarkdown(path: string): AsyncGenerator<ReadResult> {
  return read(path, plain);
}

/** Plain text shares Markdown's paragraphs, lists and headings, but its asterisks and brackets are its own. */
export function readPlainText(path: string): AsyncGenerator<ReadResult> {
  return read(path, (text) => text.replace(/\s+/g, " ").trim());
}
