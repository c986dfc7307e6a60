import { CredenceError, isCredenceError, messageOf } from "../../platform/errors.js";
import { splitFrontMatter } from "../documents/front-matter.js";
import type { Paragraph } from "../documents/paragraph.js";
import { decodeSource } from "../documents/source-text.js";
import { collect } from "../documents/text.js";
import type { Draft } from "./types.js";

/** A long book has less. */
const MAX_TEXT_CHARS = 5_000_000;

function textOf(bytes: Uint8Array): string {
  const text = decodeSource(bytes);
  if (text.length <= MAX_TEXT_CHARS) return text;
  throw new CredenceError(
    "file-too-large",
    `It is over the limit of ${MAX_TEXT_CHARS / 1e6} million characters. Check it a chapter at a time.`,
  );
}

async function withFrontMatter(
  bytes: Uint8Array,
  parse: (source: string) => Iterable<Paragraph>,
  signal?: AbortSignal,
): Promise<Draft> {
  const { fields, body, problem } = splitFrontMatter(textOf(bytes));
  const bibliographies = [fields.bibliography].flat().filter((file) => typeof file === "string");
  return {
    paragraphs: await collect(parse(body), signal),
    bibliographies,
    warnings: problem ? [problem] : [],
  };
}

const FORMATS: readonly { name: RegExp; read(bytes: Uint8Array, signal?: AbortSignal): Promise<Draft> }[] = [
  {
    name: /\.(?:md|markdown|mdx|qmd|rmd)$/i,
    read: async (bytes, signal) =>
      withFrontMatter(bytes, (await import("../documents/markdown.js")).parseMarkdown, signal),
  },
  {
    name: /\.(?:txt|text|rst)$|(?:^|\/)[^./]*$/i,
    read: async (bytes, signal) =>
      withFrontMatter(bytes, (await import("../documents/plain-text.js")).parsePlainText, signal),
  },
  {
    name: /\.(?:tex|ltx|latex)$/i,
    read: async (bytes) => (await import("./latex.js")).parseLatex(textOf(bytes)),
  },
  {
    name: /\.docx$/i,
    async read(bytes) {
      const { paragraphs } = await (await import("../documents/docx.js")).parseDocx(bytes);
      return { paragraphs, bibliographies: [], warnings: [] };
    },
  },
];

/** The ending of `name` tells the format. */
export async function readDraft(name: string, bytes: Uint8Array, signal?: AbortSignal): Promise<Draft> {
  const format = FORMATS.find((each) => each.name.test(name));
  if (!format)
    throw new CredenceError(
      "bad-input",
      `${name} is not a kind of draft that is read. Save it as Markdown, text, LaTeX or DOCX.`,
    );
  try {
    return await format.read(bytes, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    const why = isCredenceError(cause)
      ? cause.message
      : `It could not be parsed (${messageOf(cause).slice(0, 200)}). Mend it, or save it as text.`;
    throw new CredenceError(isCredenceError(cause) ? cause.code : "bad-input", `${name}: ${why}`, { cause });
  }
}
