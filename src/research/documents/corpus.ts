import { isUtf8 } from "node:buffer";
import { decodeText } from "../../platform/encoding.js";
import { MAX_LINE_MB, readLines } from "../../platform/lines.js";
import type { Block, Document, ReadResult } from "./document.js";
import { metadataFrom } from "./metadata.js";
import { isHeading } from "./paragraph.js";
import { parsePlainText } from "./plain-text.js";

const OWN_KEYS: ReadonlySet<string> = new Set(["id", "_id", "doc_id", "title", "text", "sentences"]);
const MAX_LISTED = 10;

/** JSON.parse rounds a whole number past 2^53, and two such ids would become one. */
function numberAsWritten(line: string, id: number): string {
  if (Number.isSafeInteger(id)) return String(id);
  const written = [...line.matchAll(/"(?:id|_id|doc_id)"\s*:\s*(-?\d+)\s*[,}]/g)].map((match) => match[1]);
  return written.find((digits) => Number(digits) === id) ?? String(id);
}

/** The text is cut into paragraphs, but stays as it is, so that a quote can be found in the record. */
function blocksIn(text: string): Block[] {
  if (!text.includes("\n")) return [{ text }];
  const lines = text.replaceAll("\r\n", "\n").split("\n");
  let section: string | undefined;
  return parsePlainText(lines.join("\n")).flatMap((paragraph): Block[] => {
    if (isHeading(paragraph)) section = paragraph.text;
    const own = paragraph.lines.map(([, line]) => lines[line - 1]).join("\n");
    return isHeading(paragraph) ? [] : [section ? { text: own, section } : { text: own }];
  });
}

function documentOf(line: string): Document | undefined {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line) ?? {};
  } catch {
    return undefined;
  }
  const id = record.id ?? record._id ?? record.doc_id;
  const body = record.text || record.sentences || record.abstract || record.contents || record.title;
  const text = Array.isArray(body) ? body.join(" ") : body;
  if ((typeof id !== "string" && typeof id !== "number") || typeof text !== "string") return undefined;
  const { title } = record;
  // Most lines carry a title and no more, and reading metadata would be most of their cost.
  const isBare =
    Object.keys(record).every((key) => OWN_KEYS.has(key)) &&
    typeof title === "string" &&
    !/^\W*(?:retracted|withdrawn)/i.test(title);
  const metadata = isBare
    ? { title: title || undefined }
    : metadataFrom({ ...record, ...(record.metadata as object) });
  return { id: typeof id === "number" ? numberAsWritten(line, id) : id, metadata, blocks: blocksIn(text) };
}

/** A JSON Lines corpus, streamed: one `{id or _id, title, text}` a line. */
export async function* readCorpus(path: string): AsyncGenerator<ReadResult> {
  const listed: number[] = [];
  let bad = 0;
  const decode = (bytes: Buffer): string | null => (isUtf8(bytes) ? decodeText(bytes) : null);
  for await (const { number, text } of readLines(path, { decode })) {
    if (text?.trim() === "") continue;
    const document = documentOf(text ?? "");
    if (document) yield { document };
    else if (++bad <= MAX_LISTED) listed.push(number);
  }
  if (bad === 0) return;
  const which = `${bad > 1 ? "Lines" : "Line"} ${listed.join(", ")}${bad > MAX_LISTED ? ` and ${bad - MAX_LISTED} more` : ""}`;
  yield {
    problem: {
      reason: `${which} could not be read. Each line must be one JSON object in UTF-8, under ${MAX_LINE_MB} MB, with an id and a text.`,
    },
  };
}
