import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createImportResolver, importsOf } from "../../languages/imports.js";
import { isGenerated, isProsePath } from "../../languages/paths.js";

/** What can be asked of a project's code and settings. They are read at the first question, and never run. */
export interface ProjectText {
  /** The files that match, leaving out prose and generated files. */
  search(pattern: RegExp, among?: readonly string[]): Promise<string[]>;
  /** Identifiers that start or end as this one does. */
  namesLike(name: string): Promise<string[]>;
  /** For each file, those that import it. */
  importers(): Promise<ReadonlyMap<string, string[]>>;
  /** False for a project too large to read, in which no name can be called missing. */
  isReadWhole(): Promise<boolean>;
}

const MAX_FILE = 2 << 20;
const MAX_TOTAL = 200 << 20;
const FILES_BETWEEN_PAUSES = 500;
const NOT_TEXT = /\.(?:png|jpe?g|gif|ico|svg|pdf|[mp]o|woff2?|ttf|zip|gz|jar|map|lock)$/;

export function projectText(root: string, files: readonly string[], signal?: AbortSignal): ProjectText {
  let loaded: Promise<{ texts: Map<string, string>; isWhole: boolean }> | undefined;
  let graph: Promise<Map<string, string[]>> | undefined;

  async function read(): Promise<{ texts: Map<string, string>; isWhole: boolean }> {
    const texts = new Map<string, string>();
    let total = 0;
    for (const [index, file] of files.entries()) {
      if (index % FILES_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
      signal?.throwIfAborted();
      if (NOT_TEXT.test(file) || isProsePath(file) || isGenerated(file)) continue;
      try {
        // A link may lead out of the project.
        const stats = lstatSync(join(root, file));
        if (!stats.isFile() || stats.size > MAX_FILE) continue;
        total += stats.size;
        if (total > MAX_TOTAL) return { texts, isWhole: false };
        texts.set(file, readFileSync(join(root, file), "latin1"));
      } catch {
        // It was deleted since git listed it, or may not be read.
      }
    }
    return { texts, isWhole: true };
  }

  const load = (): ReturnType<typeof read> => (loaded ??= read());

  async function link(): Promise<Map<string, string[]>> {
    const { texts } = await load();
    const resolve = await createImportResolver(files, async (path) => texts.get(path) ?? null);
    const importers = new Map<string, string[]>();
    for (const [from, text] of texts)
      for (const path of resolve(from, importsOf(from, text)))
        if (!importers.get(path)?.push(from)) importers.set(path, [from]);
    return importers;
  }

  return {
    async search(pattern, among) {
      const { texts } = await load();
      return (among ?? [...texts.keys()]).filter((file) => pattern.test(texts.get(file) ?? ""));
    },
    async namesLike(name) {
      const like = new RegExp(`\\b(?:${name.slice(0, 4)}\\w{0,60}|\\w{1,60}${name.slice(-4)})\\b`, "gi");
      return [...new Set([...(await load()).texts.values()].flatMap((text) => text.match(like) ?? []))];
    },
    importers: () => (graph ??= link()),
    isReadWhole: async () => (await load()).isWhole,
  };
}
