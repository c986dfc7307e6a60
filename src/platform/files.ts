import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { decodeText } from "./encoding.js";
import { CredenceError, codeOf, isCredenceError, messageOf } from "./errors.js";

const MEGABYTE = 1024 * 1024;
const DEFAULT_LIMIT = 64 * MEGABYTE;

/** Says why a user's file could not be read, and what to do about it. */
export function unreadable(path: string, cause: unknown): CredenceError {
  if (isCredenceError(cause)) return cause;
  switch (codeOf(cause)) {
    case "ENOENT":
    case "ENOTDIR":
      return new CredenceError("file-not-found", `${path} does not exist. Check the path.`, { cause });
    case "EISDIR":
      return new CredenceError("file-unreadable", `${path} is a folder. Name a file in it.`, { cause });
    default:
      return new CredenceError("file-unreadable", `Cannot read ${path}: ${messageOf(cause)}.`, { cause });
  }
}

/** Reads a user's file, or says why it cannot be read. */
export async function readBytes(path: string, maxBytes: number = DEFAULT_LIMIT): Promise<Buffer> {
  try {
    if ((await stat(path)).size > maxBytes) {
      const message = `${path} is larger than the limit of ${maxBytes / MEGABYTE} MB. Split it or name a smaller file.`;
      throw new CredenceError("file-too-large", message);
    }
    return await readFile(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** Reads code, settings or a tool's output: see `decodeText`. */
export async function readTextFile(path: string, maxBytes?: number): Promise<string> {
  return decodeText(await readBytes(path, maxBytes));
}

/** Replaces a file in one step, so that a crash leaves the old or the new. Keeps its mode and any link to it. */
export async function writeFileAtomic(path: string, content: string | Uint8Array): Promise<void> {
  const exists = existsSync(path);
  const target = exists ? await realpath(path) : path;
  const temporary = `${target}.${randomUUID()}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(temporary, content, exists ? { mode: (await stat(target)).mode } : {});
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Whether a file at `path` from `root` would land elsewhere: by `..`, or through a link such as that to a dependency. */
export function leadsOutside(root: string, path: string): boolean {
  let folder = dirname(resolve(root, path));
  while (!existsSync(folder)) folder = dirname(folder);
  return !`${realpathSync(folder)}/`.startsWith(`${realpathSync(root)}/`);
}
