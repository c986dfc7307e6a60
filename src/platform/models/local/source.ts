import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { CredenceError, isCredenceError, messageOf } from "../../errors.js";
import { PINS } from "./catalog.js";

/** Saves one of a model's files as `target`. Resolves to false if the model has no such file. */
export type FetchFile = (file: string, target: string) => Promise<boolean>;

const STALL_MS = 120_000;
const MAX_REDIRECTS = 8;

export function folderSource(folder: string): FetchFile {
  return async (file, target) => {
    if (!existsSync(join(folder, file))) return false;
    await copyFile(join(folder, file), target);
    return true;
  };
}

/** The hub names a large file by its SHA-256, and a small one by its hash in git. */
function hashIn(header: string | null): string | undefined {
  return header?.match(/^(?:W\/)?"?([0-9a-f]{64}|[0-9a-f]{40})"?$/)?.[1];
}

async function hasHash(path: string, expected: string): Promise<boolean> {
  const hash =
    expected.length === 64
      ? createHash("sha256")
      : createHash("sha1").update(`blob ${statSync(path).size}\0`);
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex") === expected;
}

/**
 * What the hub says of a file. It gives the hash in the reply that redirects to its storage, whose own
 * tags are of another kind, so only redirects within the hub are followed.
 */
async function published(url: URL, init: RequestInit, hops = 0): Promise<{ hash?: string; commit?: string }> {
  const { ok, headers } = await fetch(url, { ...init, method: "HEAD", redirect: "manual" });
  const hash = hashIn(headers.get("x-linked-etag") ?? (ok ? headers.get("etag") : null));
  const location = headers.get("location");
  const next = location ? new URL(location, url) : undefined;
  if (!hash && next?.origin === url.origin && hops < MAX_REDIRECTS) return published(next, init, hops + 1);
  return { hash, commit: hashIn(headers.get("x-repo-commit")) };
}

/** A model on the Hugging Face hub, or on the mirror that `HF_ENDPOINT` names. All its files come from one commit. */
export function hubSource(name: string, report: (line: string) => void, signal?: AbortSignal): FetchFile {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const token = process.env.HF_TOKEN;
  const pin = PINS.get(name);
  let revision = pin?.revision;
  return async (file, target) => {
    const stalled = new AbortController();
    const timer = setTimeout(() => stalled.abort(new Error("the download stalled")), STALL_MS);
    try {
      const init: RequestInit = {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        signal: AbortSignal.any(signal ? [signal, stalled.signal] : [stalled.signal]),
      };
      const url = new URL(`${hub}/${name}/resolve/${revision ?? "main"}/${file}`);
      const { hash, commit } = await published(url, init);
      const response = await fetch(url, init);
      if (!response.ok || !response.body) {
        await response.body?.cancel();
        if ([401, 403, 404].includes(response.status)) return false;
        throw new Error(`the hub answered ${response.status}`);
      }
      revision ??= commit;
      const size = Number(response.headers.get("content-length"));
      let received = 0;
      async function* watched(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        for await (const chunk of body) {
          timer.refresh();
          const tenth = Math.floor((10 * received) / size);
          received += chunk.length;
          if (size > 5e7 && Math.floor((10 * received) / size) > tenth)
            report(`${name}: ${Math.round(received / 1e6)} of ${Math.round(size / 1e6)} MB`);
          yield chunk;
        }
      }
      await pipeline(watched(response.body), createWriteStream(target));
      const expected = file === pin?.weights ? pin.sha256 : hash;
      if (!expected) throw new Error("the hub gave no hash to check it by");
      if (!(await hasHash(target, expected))) throw new Error("the file arrived damaged: its hash differs");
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
