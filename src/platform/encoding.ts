import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CredenceError } from "./errors.js";

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * The text of code, settings or a tool's output, by the Encoding Standard: UTF-8, or what a byte order mark
 * says. Other bytes become U+FFFD. For what people write in an editor, see `decodeDocument`.
 */
export function decodeText(bytes: Uint8Array): string {
  return withUnixLineEnds(legacyHookDecode(bytes));
}

/** Throws if `decodeText` lost a character of `text`, which would then be misread, or lost when it is saved. */
export function assertDecoded(text: string, path: string, code: string): void {
  if (text.includes("\uFFFD"))
    throw new CredenceError(code, `${path} has characters that are not UTF-8. Save it as UTF-8.`);
}
