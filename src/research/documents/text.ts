import type { DocumentReader } from "./document.js";
import { splitFrontMatter } from "./front-matter.js";
import { metadataFrom } from "./metadata.js";
import { blocksOf, type Paragraph, titleOf } from "./paragraph.js";
import { readSource } from "./source-text.js";

/** A reader for a format of text that may open with front matter. */
export function textReader(parse: (source: string) => Paragraph[]): DocumentReader {
  return async function* (path) {
    const { fields, body, problem } = splitFrontMatter(await readSource(path));
    const paragraphs = parse(body);
    yield {
      document: {
        metadata: metadataFrom({ title: titleOf(paragraphs), ...fields }),
        blocks: blocksOf(paragraphs),
      },
    };
    if (problem) yield { problem: { reason: problem } };
  };
}
