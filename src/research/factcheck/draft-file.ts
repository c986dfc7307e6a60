import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { unreadable } from "../../platform/files.js";

const MAX_DRAFT_MB = 64;

/** A draft's bytes, under its full path. */
export async function readDraftFile(path: string): Promise<{ name: string; bytes: Uint8Array }> {
  const name = resolve(path);
  try {
    if ((await stat(name)).size <= MAX_DRAFT_MB * 2 ** 20) return { name, bytes: await readFile(name) };
  } catch (cause) {
    throw unreadable(path, cause);
  }
  const message = `${path} is larger than the limit of ${MAX_DRAFT_MB} MB. Check it a chapter at a time.`;
  throw new CredenceError("file-too-large", message);
}
