import { join } from "node:path";
import { createImportResolver, importsOf } from "../../../../languages/imports.js";
import { pause } from "../../../../platform/pause.js";
import { readSmallFile } from "../../../../runners/shared/files.js";
import type { Change } from "../../../change/change.js";

/** The work's source files in one family of languages, and what imports what. */
export interface ImportGraph {
  texts: ReadonlyMap<string, string>;
  imports: ReadonlyMap<string, readonly string[]>;
  /** Every file that loads this one, with the number of imports on the shortest way. */
  distancesTo(path: string): Map<string, number>;
}

const graphs = new WeakMap<Change, Map<RegExp, Promise<ImportGraph>>>();

/** Read once for each change. */
export function importGraph(change: Change, sources: RegExp): Promise<ImportGraph> {
  const own = graphs.get(change) ?? new Map<RegExp, Promise<ImportGraph>>();
  const graph = own.get(sources) ?? readGraph(change, sources);
  graphs.set(change, own.set(sources, graph));
  return graph;
}

async function readGraph(change: Change, sources: RegExp): Promise<ImportGraph> {
  const read = (path: string): string | null => readSmallFile(join(change.root, path));
  const paths = await change.list("work");
  // What imported a file that is gone reaches the change too.
  const resolve = await createImportResolver(
    [...new Set([...paths, ...change.files.map(({ oldPath }) => oldPath)])],
    async (path) => read(path),
  );
  const [texts, imports] = [new Map<string, string>(), new Map<string, string[]>()];
  for (const path of paths.filter((each) => sources.test(each))) {
    const text = read(path) ?? "";
    texts.set(path, text);
    imports.set(path, resolve(path, importsOf(path, text)));
    await pause();
  }
  const importers = new Map<string, string[]>();
  for (const [path, loaded] of imports)
    for (const each of loaded) if (!importers.get(each)?.push(path)) importers.set(each, [path]);
  return {
    texts,
    imports,
    distancesTo(path) {
      const distances = new Map([[path, 0]]);
      for (const [file, distance] of distances)
        for (const importer of importers.get(file) ?? [])
          if (!distances.has(importer)) distances.set(importer, distance + 1);
      return distances;
    },
  };
}
