import { createHash } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { CredenceError, isCredenceError, messageOf } from "../../errors.js";

/** Saves one of a model's files as `target`. Resolves to false if the model has no such file. */
export type FetchFile = (file: string, target: string) => Promise<boolean>;

const STALL_MS = 120_000;

export function folderSource(folder: string): FetchFile {
  return async (file, target) => {
    if (!existsSync(join(folder, file))) return false;
    await copyFile(join(folder, file), target);
    return true;
  };
}

/** The SHA-256 that the hub gives for a large file. Small files have a git hash instead. */
function publishedHash(response: Response): string | undefined {
  return response.redirected ? undefined : response.headers.get("etag")?.match(/^"([0-9a-f]{64})"$/)?.[1];
}

/** A model on the Hugging Face hub, or on the mirror that `HF_ENDPOINT` names. */
export function hubSource(name: string, report: (line: string) => void, signal?: AbortSignal): FetchFile {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const token = process.env.HF_TOKEN;
  return async (file, target) => {
    const stalled = new AbortController();
    const timer = setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
    try {
      const response = await fetch(`${hub}/${name}/resolve/main/${file}`, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        signal: AbortSignal.any(signal ? [signal, stalled.signal] : [stalled.signal]),
      });
      if (!response.ok || !response.body) {
        await response.body?.cancel();
        if ([401, 403, 404].includes(response.status)) return false;
        throw new Error(`the hub answered ${response.status}`);
      }
      const size = Number(response.headers.get("content-length"));
      const hash = createHash("sha256");
      let received = 0;
      async function* watched(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        for await (const chunk of body) {
          timer.refresh();
          hash.update(chunk);
          const tenth = Math.floor((10 * received) / size);
          received += chunk.length;
          if (size > 5e7 && Math.floor((10 * received) / size) > tenth)
            report(`${name}: ${Math.round(received / 1e6)} of ${Math.round(size / 1e6)} MB`);
          yield chunk;
        }
      }
      await pipeline(watched(response.body), createWriteStream(target));
      const expected = publishedHash(response);
      if (expected && expected !== hash.digest("hex")) throw new Error("the file arrived damaged");
      return true;
    } catch (cause) {
      signal?.throwIfAborted();
      if (isCredenceError(cause)) throw cause;
      const why = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause);
      const message = `Cannot download ${file} of ${name} (${why}). Pull again, set HF_ENDPOINT to a mirror, or name a folder that holds the model.`;
      throw new CredenceError("download-failed", message, { cause });
    } finally {
      clearTimeout(timer);
    }
  };
}
