import { existsSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { unreadable } from "../../platform/files.js";
import { checkpoint, type ResearchContext, report } from "../context.js";
import { isCatalogFile, loadCatalog } from "../documents/catalog.js";
import { canRecognise } from "../documents/pdf/ocr.js";
import { isDocumentFile } from "../documents/readers.js";
import { kbName } from "../input.js";
import { refreshMapsOf } from "../map/refresh.js";
import type { AddResult, Skipped } from "../types.js";
import { nothingAdded } from "./added.js";
import {
  documentsIn,
  forgetFile,
  hashFile,
  isReadInFull,
  type KnownFile,
  knownFiles,
  moveFile,
  readingOf,
  rememberFile,
} from "./files.js";
import { ingestFile } from "./ingest.js";
import { createKb, type DocumentRow, findKb, writeKb } from "./store.js";
import { embedMissing } from "./vector-index.js";
import { type FoundFile, isWithin, walk } from "./walk.js";

function isMissing(file: KnownFile): boolean {
  return isAbsolute(file.path) && !existsSync(file.path);
}

/** Lays the entries of bibliographies over what the documents say of themselves. */
async function applyCatalogs(
  context: ResearchContext,
  kb: string,
  catalogs: FoundFile[],
): Promise<Skipped[]> {
  if (catalogs.length === 0) return [];
  const catalog = await loadCatalog(catalogs.map((file) => file.location));
  const problems = catalog.problems.map(({ path, reason }) => {
    const name = catalogs.find((file) => file.location === path)?.path ?? path;
    return { path: name, reason: reason.replaceAll(path, name) };
  });
  const rows = await context.db.all<DocumentRow>("SELECT * FROM kb_documents WHERE kb = ?", [kb]);
  const changes = rows.flatMap((row) => {
    const merged = JSON.stringify(catalog.enrich(row.doc, JSON.parse(row.metadata)));
    return merged === row.metadata || merged === row.catalogued ? [] : [[merged, row.id]];
  });
  if (changes.length > 0)
    await writeKb(context.db, kb, (tx) =>
      tx.runMany("UPDATE kb_documents SET catalogued = ? WHERE id = ?", changes),
    );
  return problems;
}

export interface Addition {
  files: FoundFile[];
  /** A known file that is gone from under one of these is forgotten. */
  roots: string[];
  skipped: Skipped[];
  /** Paths to read even though they have not changed. */
  again?: readonly string[];
  /** Bibliographies that were uploaded earlier. */
  catalogs?: FoundFile[];
  /** Called once a file is in the knowledge base. */
  settle?(file: FoundFile, hasProblems: boolean): Promise<void>;
}

export async function addFiles(
  context: ResearchContext,
  name: string,
  addition: Addition,
): Promise<AddResult> {
  const { db, local } = context;
  const { files, roots, skipped, again = [] } = addition;
  const { id: kb } = await createKb(db, name);
  const result: AddResult = { ...nothingAdded(name), skipped };
  const known = new Map((await knownFiles(db, kb)).map((file) => [file.path, file]));
  const missing = new Map([...known.values()].filter(isMissing).map((file) => [file.hash, file]));
  const ocr = canRecognise();
  const stampOf = (file: FoundFile): string => `${readingOf(ocr)} ${file.stamp}`;

  async function sync(file: FoundFile): Promise<KnownFile["problems"]> {
    const old = known.get(file.path);
    let hash = old?.stamp === stampOf(file) ? old.hash : "";
    try {
      if (isDocumentFile(file.path)) hash ||= await hashFile(file.location);
    } catch (cause) {
      return [{ reason: unreadable(file.path, cause).message }];
    }
    const origin = old || !hash || !isAbsolute(file.path) ? undefined : missing.get(hash);
    let problems = (old ?? origin)?.problems ?? [];
    const same = origin ?? (hash && old?.hash === hash ? old : undefined);
    if (origin) {
      result.moved += await writeKb(db, kb, (tx) => moveFile(tx, kb, origin.path, file.path));
      missing.delete(hash);
    }
    if (isCatalogFile(file.path) && !isDocumentFile(file.path)) problems = [];
    else if (!same || !isReadInFull(same, ocr) || again.includes(file.path)) {
      const read = await ingestFile(context, kb, file, result);
      problems = read.problems;
      if (read.refused) return problems;
    } else if (!origin) result.unchanged += (await documentsIn(db, kb, file.path)).length;
    if (old?.stamp !== stampOf(file) || problems !== old.problems)
      await rememberFile(db, kb, { path: file.path, stamp: stampOf(file), hash, problems });
    await addition.settle?.(file, problems.length > 0);
    return problems;
  }

  let reportedAt = 0;
  for (const [index, file] of files.entries()) {
    await checkpoint(context, () => result);
    if (known.get(file.path)?.stamp !== stampOf(file) && Date.now() - reportedAt > 250) {
      report(
        context,
        "Librarian",
        `Reading ${index + 1} of ${files.length}: ${basename(file.path)}`,
        null,
        index / files.length,
      );
      reportedAt = Date.now();
    }
    for (const { reason } of await sync(file)) skipped.push({ path: file.path, reason });
  }
  await checkpoint(context, () => result);
  for (const file of known.values()) {
    if (roots.some((root) => isWithin(file.path, root)) && isMissing(file))
      result.removed += await writeKb(db, kb, (tx) => forgetFile(tx, kb, file.path));
  }
  const earlier = [...known.values()].filter((file) => isAbsolute(file.path) && !isMissing(file));
  const catalogs = [
    ...earlier.map((file) => ({ ...file, location: file.path })),
    ...(addition.catalogs ?? []),
    ...files,
  ].filter((file) => isCatalogFile(file.path));
  const problems = await applyCatalogs(context, kb, [
    ...new Map(catalogs.map((file) => [file.path, file])).values(),
  ]);
  skipped.push(...problems.filter(({ path }) => files.some((file) => file.path === path)));
  if (local) await embedMissing(context, kb, local.embedder);
  result.rescored = await refreshMapsOf(context, name);
  return result;
}

/** Adds files and folders, or brings them up to date: changes are read again, and moves and deletions are followed. */
export async function addPaths(
  context: ResearchContext,
  options: { kb?: string; paths: readonly string[] },
): Promise<AddResult> {
  const name = kbName(options.kb);
  const roots = options.paths.map((path) => resolve(path));
  const existing = await findKb(context.db, name);
  for (const root of roots.filter((path) => !existsSync(path))) {
    const files = existing ? await knownFiles(context.db, existing.id) : [];
    if (!files.some((file) => isWithin(file.path, root)))
      throw new CredenceError("file-not-found", `${root} does not exist. Check the path.`);
  }
  const skipped: Skipped[] = [];
  const files = await walk(
    roots.filter((path) => existsSync(path)),
    skipped,
    context.signal,
  );
  return addFiles(context, name, { files, roots, skipped });
}
