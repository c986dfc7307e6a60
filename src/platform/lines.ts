import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText, withUnixLineEnds } from "./encoding.js";
import { unreadable } from "./files.js";

export interface Line {
  /** From 1. */
  number: number;
  /** Null when the line was over the limit and was dropped unread, or could not be decoded. */
  text: string | null;
}

export interface LineOptions {
  maxBytes?: number;
  /** Default `decodeText`. */
  decode?(bytes: Buffer): string | null;
}

export const MAX_LINE_MB = 32;
const [LF, CR] = [10, 13];
const ZSTD_MAGIC = "28b52ffd";
const ZSTD_STEP = 4096;

/** Hands back the first bytes of a stream together with the whole stream. */
async function peek(source: AsyncIterable<Buffer>): Promise<[Buffer, AsyncIterable<Buffer>]> {
  const iterator = source[Symbol.asyncIterator]();
  const first = await iterator.next();
  async function* whole(): AsyncGenerator<Buffer> {
    if (first.done) return;
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [first.done ? Buffer.alloc(0) : first.value, whole()];
}

export function isZstd(head: Buffer): boolean {
  return head.toString("hex", 0, 4) === ZSTD_MAGIC;
}

/** Node 20 cannot read Zstandard by itself. */
async function* unzstd(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => void ready.push(Buffer.from(bytes)));
  for await (const chunk of source) {
    // A few bytes can stand for megabytes, so each step takes only a little.
    for (let start = 0; start < chunk.length; start += ZSTD_STEP) {
      stream.push(chunk.subarray(start, start + ZSTD_STEP));
      yield* ready.splice(0).filter(({ length }) => length > 0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

/** The bytes of a file, or of stdin for `-`: unpacked from gzip or Zstandard, and recoded as UTF-8 if UTF-16. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  try {
    let [head, chunks] = await peek(
      path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 18 }),
    );
    if (head[0] === 0x1f && head[1] === 0x8b) {
      // The reader of the last stream sees any error, so the callback has nothing to do.
      [head, chunks] = await peek(
        pipeline(Readable.from(chunks), createGunzip({ chunkSize: 1 << 18 }), () => {}),
      );
    } else if (isZstd(head)) [head, chunks] = await peek(unzstd(chunks));
    const encoding = getBOMEncoding(head) ?? "utf-8";
    if (encoding === "utf-8") return yield* chunks;
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** Turns CRLF and CR into LF, also where a CRLF lies across two chunks. */
async function* withLineFeeds(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let last: number | undefined;
  for await (const whole of chunks) {
    const chunk = last === CR && whole[0] === LF ? whole.subarray(1) : whole;
    last = whole.at(-1) ?? last;
    yield chunk.includes(CR) ? Buffer.from(withUnixLineEnds(chunk.toString("latin1")), "latin1") : chunk;
  }
}

/** Cuts a stream into lines in bounded memory. */
export async function* splitLines(
  chunks: AsyncIterable<Buffer>,
  { maxBytes = MAX_LINE_MB * 1024 * 1024, decode = decodeText }: LineOptions = {},
): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let size = 0;
  let number = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size > maxBytes) parts = [];
    else parts.push(part);
  };
  const finish = (): Line => {
    const text = size > maxBytes ? null : decode((parts.length === 1 && parts[0]) || Buffer.concat(parts));
    parts = [];
    size = 0;
    return { number: ++number, text };
  };
  for await (const chunk of withLineFeeds(chunks)) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      add(chunk.subarray(start, end));
      yield finish();
      start = end + 1;
    }
    if (start < chunk.length) add(chunk.subarray(start));
  }
  if (size > 0) yield finish();
}

/** The lines of a user's file, however it was saved. */
export function readLines(path: string, options?: LineOptions): AsyncGenerator<Line> {
  return splitLines(readChunks(path), options);
}
