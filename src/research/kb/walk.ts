import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { unreadable } from "../../platform/files.js";
import type { Skipped } from "../types.js";

export interface FoundFile {
  /** What the knowledge base calls it. */
  path: string;
  /** Where to read it. It differs from `path` only for an upload. */
  location: string;
  /** Size and time of change. While it stays the same the file is not read again. */
  stamp: string;
  /** Of an upload: its records take the place of other uploads' records with their ids. */
  replaces?: boolean;
}

/** Hidden entries, packages, and the lock files that Word leaves beside an open document. */
const NEVER_DOCUMENTS = /^(?:\.|~\$|node_modules$|__MACOSX$|__pycache__$|Thumbs\.db$)/;

/** Every file at or under the paths, each once, however links loop. */
export async function walk(
  paths: readonly string[],
  skipped: Skipped[],
  signal?: AbortSignal,
): Promise<FoundFile[]> {
  const files: FoundFile[] = [];
  const seen = new Set<string>();
  async function visit(path: string): Promise<void> {
    signal?.throwIfAborted();
    let names: string[] = [];
    try {
      const [info, real] = await Promise.all([stat(path), realpath(path)]);
      if (seen.has(real)) return;
      seen.add(real);
      if (info.isFile())
        files.push({ path, location: path, stamp: `${info.size} ${info.mtimeMs} ${info.ctimeMs}` });
      else if (info.isDirectory()) names = (await readdir(path)).sort();
      else
        skipped.push({
          path,
          reason: "This is not an ordinary file. Save its content to one, and add that.",
        });
    } catch (cause) {
      skipped.push({ path, reason: unreadable(path, cause).message });
    }
    for (const name of names) if (!NEVER_DOCUMENTS.test(name)) await visit(join(path, name));
  }
  for (const path of paths) await visit(path);
  return files;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
