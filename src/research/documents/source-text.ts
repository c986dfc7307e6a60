import { readFile } from "node:fs/promises";
import { decodeText } from "../../platform/encoding.js";
import { CredenceError } from "../../platform/errors.js";

/** Text of another alphabet, read as Latin-1, comes out as whole words of accented letters. No language writes those. */
function isMisread(text: string): boolean {
  const sample = text.slice(0, 200_000).replace(/<[^<>]{0,500}>/g, " ");
  const soup = sample.match(/[\u00a1-\u00ff]{4,}/g)?.join("").length ?? 0;
  return soup >= 12 && soup > (sample.match(/\p{L}/gu)?.length ?? 0) * 0.2;
}

/** The text of a document or draft. It throws if the bytes are not text, or are in a code page that cannot be told from them. */
export function decodeSource(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.includes("\0"))
    throw new CredenceError(
      "bad-input",
      "It holds binary data, not text. Give it the extension of its real format.",
    );
  if (isMisread(text))
    throw new CredenceError(
      "bad-input",
      "It is in a legacy encoding, such as Windows-1251, and would be garbled. Save it as UTF-8.",
    );
  return text;
}

export async function readSource(path: string): Promise<string> {
  return decodeSource(await readFile(path));
}
