import { type Repository, resolveBase } from "../../platform/git.js";
import { diffTrees, listTree, patchBetween, readTexts } from "../../platform/git-objects.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import type { Change } from "./change.js";

/** The files of one commit or tree. Reads that are asked for together take one trip to git. */
export interface TreeReader {
  list(): Promise<string[]>;
  read(path: string): Promise<string | null>;
}

function treeReader(root: string, tree: string): TreeReader {
  const texts = new Map<string, Promise<string | null>>();
  let listing: Promise<string[]> | undefined;
  let batch: { names: string[]; texts: Promise<(string | null)[]> } | undefined;
  const readSoon = async (path: string): Promise<string | null> => {
    batch ??= {
      names: [],
      texts: new Promise(setImmediate).then(() => {
        const names = batch?.names ?? [];
        batch = undefined;
        return readTexts(root, names);
      }),
    };
    const index = batch.names.push(`${tree}:${path}`) - 1;
    return (await batch.texts)[index] ?? null;
  };
  return {
    list: () => (listing ??= listTree(root, tree)),
    read(path) {
      const text = texts.get(path) ?? readSoon(path);
      texts.set(path, text);
      return text;
    },
  };
}

function pathsAfter(before: readonly string[], files: Change["files"]): string[] {
  const old = new Set(files.map(({ oldPath }) => oldPath));
  const present = files.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  return [...before.filter((path) => !old.has(path)), ...present].sort();
}

/** Adds to the facts of a change the means to read more of it. */
export function withReaders(
  facts: Omit<Change, "patch" | "read" | "list">,
  atBase: TreeReader = treeReader(facts.root, facts.base),
): Change {
  const { root, base, tree, files } = facts;
  const sides = { base: atBase, work: treeReader(root, tree) };
  let patch: Promise<string> | undefined;
  let paths: Promise<string[]> | undefined;
  return {
    ...facts,
    patch: () => (patch ??= patchBetween(root, base, tree)),
    read: (side, path) => sides[side].read(path),
    list(side) {
      if (side === "base") return atBase.list();
      paths ??= atBase.list().then((all) => pathsAfter(all, files));
      return paths;
    },
  };
}

/** The working folder as it stands, against a ref, commit or tree. */
export async function readChange(
  repository: Repository,
  ref?: string,
  signal?: AbortSignal,
): Promise<Change> {
  const { root, project } = repository;
  // The base is listed while the snapshot is taken.
  const listed = resolveBase(root, ref).then(async (base) => {
    const reader = treeReader(root, base);
    await reader.list();
    return { base, reader };
  });
  const [tree, { base, reader }] = await Promise.all([snapshotTree(repository, signal), listed]);
  const differences = await diffTrees(root, base, tree);
  const texts = await readTexts(
    root,
    differences.flatMap(({ oldId, newId }) => [oldId, newId]),
  );
  const files = differences.map(({ path, oldPath, status }, index) => ({
    path,
    oldPath,
    status,
    before: texts[2 * index] ?? null,
    after: texts[2 * index + 1] ?? null,
  }));
  return withReaders({ root, project, base, tree, files }, reader);
}
