import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText } from "../../platform/encoding.js";

export function readSmallFile(path: string): string | null {
  try {
    return statSync(path).size < 1_000_000 ? decodeText(readFileSync(path)) : null;
  } catch {
    return null;
  }
}

/** The first of these paths that `folder` has. */
export function firstIn(folder: string | undefined, paths: readonly string[]): string | null {
  return (folder && paths.find((path) => existsSync(resolve(folder, path)))) || null;
}
