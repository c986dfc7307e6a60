import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { decodeText } from "../../platform/encoding.js";
import type { Launch } from "../runner.js";

const NOT_SOURCES = /^(\..*|node_modules|vendor|build|bin|obj)$/;
const MAX_DEPTH = 8;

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

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The project's own files of a kind, by their paths from `folder`. For a runner that does not name a test's file. */
export function filesUnder(folder: string | undefined, kind: RegExp, depth: number = MAX_DEPTH): string[] {
  if (!folder || depth < 0) return [];
  return entriesOf(folder).flatMap((entry) => {
    const { name } = entry;
    if (!entry.isDirectory()) return kind.test(name) ? [name] : [];
    return NOT_SOURCES.test(name)
      ? []
      : filesUnder(join(folder, name), kind, depth - 1).map((path) => `${name}/${path}`);
  });
}

/** The command's folder as the user has it, though it may run in a scratch copy. */
export function originOf({ folder, env }: Launch): string {
  const [copy, origin] = [env.CREDENCE_COPY, env.CREDENCE_COPY_OF?.split(delimiter)[0]];
  return copy && origin && folder.startsWith(copy) ? origin + folder.slice(copy.length) : folder;
}
