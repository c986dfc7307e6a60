import { readLines } from "../../platform/lines.js";
import type { Document, ReadResult } from "./document.js";
import { metadataFrom } from "./metadata.js";

const OWN_KEYS: ReadonlySet<string> = new Set(["id", "_id", "doc_id", "title", "text", "sentences"]);
const MAX_LISTED = 10;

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
  const paragraphs = text.includes("\n") ? text.split(/\n\s*\n/).filter((part) => part.trim()) : [text];
  return { id: String(id), metadata, blocks: paragraphs.map((part) => ({ text: part })) };
}

/** A JSON Lines corpus, streamed: one `{id or _id, title, text}` a line. The text is left exactly as it is. */
export async function* readCorpus(path: string): AsyncGenerator<ReadResult> {
  const listed: number[] = [];
  let bad = 0;
  for await (const { number, text } of readLines(path)) {
    if (text?.trim() === "") continue;
    const document = documentOf(text ?? "");
    if (document) yield { document };
    else if (++bad <= MAX_LISTED) listed.push(number);
  }
  if (bad === 0) return;
  const which = `${bad > 1 ? "Lines" : "Line"} ${listed.join(", ")}${bad > MAX_LISTED ? ` and ${bad - MAX_LISTED} more` : ""}`;
  yield {
    problem: {
      reason: `${which} could not be read. Each line must be one JSON object, under 32 MB, with an id and a text.`,
    },
  };
}
