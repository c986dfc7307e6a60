import { isUtf8 } from "node:buffer";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Tells UTF-16 from the first bytes of a file, with or without a byte order mark. */
export function sniffEncoding(head: Uint8Array): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  const pairs = Math.min(head.length >> 1, 64);
  let low = 0;
  let high = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const [first, second] = [head[2 * pair], head[2 * pair + 1]];
    if (first !== 0 && second === 0) low++;
    if (first === 0 && second !== 0) high++;
  }
  if (low > pairs * 0.7) return "utf-16le";
  return high > pairs * 0.7 ? "utf-16be" : "utf-8";
}

// Bytes 0x80 to 0x9f of Windows-1252. Some Node versions decode that label as Latin-1, which lacks them.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** UTF-8 where the bytes are valid UTF-8, and otherwise Windows-1252, which covers Latin-1. */
export function decodeBytes(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (isUtf8(buffer)) return buffer.toString("utf8");
  const lenient = buffer.toString("utf8");
  // Well-formed multi-byte characters show UTF-8 with a damaged spot, such as a cut-off end.
  if (/[\u0080-\ufffc]/.test(lenient)) return lenient;
  return buffer
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80));
}

/** Text from UTF-8, UTF-16 or Latin-1, without a byte order mark and with `\n` line ends. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = sniffEncoding(bytes);
  const text = encoding === "utf-8" ? decodeBytes(bytes) : new TextDecoder(encoding).decode(bytes);
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
