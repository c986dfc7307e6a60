// The detector takes a tenth of a second to start, so `verify` and the hook must not import this file.
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { chardet } from "jschardet";
import { withUnixLineEnds } from "./encoding.js";

/** What editors save. The escape encodings and UTF-16 with no mark are left out, as UTF-8 can be taken for them. */
const includeEncodings: string[] = [
  ...["ascii", "utf-8", "koi8-r"],
  ...[1250, 1251, 1252, 1253, 1254, 1255, 1256].map((page) => `cp${page}`),
  ...["shift_jis_2004", "gb18030", "big5hkscs", "euc-kr"],
];

/** The text of a document, a draft or a list, in Unicode or in a code page of Windows. */
export function decodeDocument(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  return withUnixLineEnds(legacyHookDecode(bytes, encoding ?? undefined));
}
