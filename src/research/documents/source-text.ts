import { readFile } from "node:fs/promises";
import { decodeDocument } from "../../platform/document-text.js";
import { CredenceError } from "../../platform/errors.js";

/** The text of a document or draft. It throws if the bytes are not text. */
export function decodeSource(bytes: Uint8Array): string {
  const text = decodeDocument(bytes);
  if (text.includes("\0"))
    throw new CredenceError(
      "bad-input",
      "It holds binary data, not text. Give it the extension of its real format, or save it as UTF-8.",
    );
  return text;
}

export async function readSource(path: string): Promise<string> {
  return decodeSource(await readFile(path));
}
