import { stat } from "node:fs/promises";
import { codeOf, isCredenceError, messageOf } from "../../platform/errors.js";
import { unreadable } from "../../platform/files.js";
import type { DocumentReader, ReadOptions, ReadResult } from "./document.js";
import type { Paragraph } from "./paragraph.js";

const MAX_BYTES = 512 * 1024 * 1024;

async function textReader(parse: (source: string) => Iterable<Paragraph>): Promise<DocumentReader> {
  return (await import("./text.js")).textReader(parse);
}

/** Each reader is loaded when its first file comes. A streamed format has no size limit. */
const READERS: readonly { name: RegExp; streamed?: boolean; load(): Promise<DocumentReader> }[] = [
  { name: /\.pdf$/i, load: async () => (await import("./pdf/reader.js")).readPdf },
  {
    name: /\.(?:md|markdown|mdx|qmd|rmd)$/i,
    load: async () => textReader((await import("./markdown.js")).parseMarkdown),
  },
  {
    name: /\.(?:txt|text|rst)$/i,
    load: async () => textReader((await import("./plain-text.js")).parsePlainText),
  },
  { name: /\.x?html?$/i, load: async () => (await import("./html.js")).readHtml },
  { name: /\.docx$/i, load: async () => (await import("./docx.js")).readDocx },
  {
    name: /\.(?:jsonl|ndjson)(?:\.gz)?$/i,
    streamed: true,
    load: async () => (await import("./corpus.js")).readCorpus,
  },
];

export function isDocumentFile(path: string): boolean {
  return READERS.some(({ name }) => name.test(path));
}

/** The documents in a file, and whatever of it could not be read. Yields at least one result, and throws only when it is aborted. */
export async function* readDocuments(path: string, options: ReadOptions = {}): AsyncGenerator<ReadResult> {
  const reader = READERS.find(({ name }) => name.test(path));
  if (!reader)
    return yield {
      problem: {
        reason: "This kind of file is not read. Save it as PDF, Markdown, text, HTML, DOCX or JSON Lines.",
      },
    };
  try {
    const { size } = await stat(path);
    if (size > MAX_BYTES && !reader.streamed)
      return yield {
        problem: { reason: `It is larger than the limit of ${MAX_BYTES / 2 ** 20} MB. Split it into parts.` },
      };
    let said = false;
    for await (const result of (await reader.load())(path, options)) {
      if ("document" in result && result.document.blocks.length === 0) continue;
      said = true;
      yield result;
    }
    if (!said)
      yield { problem: { reason: "It holds no running text. Check that it is the file that you meant." } };
  } catch (error) {
    options.signal?.throwIfAborted();
    const isKnown = isCredenceError(error) || codeOf(error);
    yield {
      problem: {
        reason: isKnown
          ? unreadable(path, error).message
          : `It could not be read (${messageOf(error)}). Export it again.`,
      },
    };
  }
}
