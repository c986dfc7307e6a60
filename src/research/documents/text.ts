import { setImmediate } from "node:timers/promises";
import type { DocumentReader } from "./document.js";
import { splitFrontMatter } from "./front-matter.js";
import { metadataFrom } from "./metadata.js";
import { blocksOf, type Paragraph, titleOf } from "./paragraph.js";
import { readSource } from "./source-text.js";

const PAUSE_EVERY = 200;

/** Gathers paragraphs with pauses, in which Ctrl-C can be heard. */
export async function collect(parsed: Iterable<Paragraph>, signal?: AbortSignal): Promise<Paragraph[]> {
  const paragraphs: Paragraph[] = [];
  for (const paragraph of parsed) {
    if (paragraphs.push(paragraph) % PAUSE_EVERY === 0) await setImmediate();
    signal?.throwIfAborted();
  }
  return paragraphs;
}

/** A reader for a format of text that may open with front matter. */
export function textReader(parse: (source: string) => Iterable<Paragraph>): DocumentReader {
  return async function* (path, { signal }) {
    const { fields, body, problem } = splitFrontMatter(await readSource(path));
    const paragraphs = await collect(parse(body), signal);
    yield {
      document: {
        metadata: metadataFrom({ title: titleOf(paragraphs), ...fields }),
        blocks: blocksOf(paragraphs),
      },
    };
    if (problem) yield { problem: { reason: problem } };
  };
}
