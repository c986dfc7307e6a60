import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { withTemporaryFolder } from "../../platform/temporary.js";
import type { ResearchContext } from "../context.js";
import { isCatalogFile, loadCatalog } from "../documents/catalog.js";
import { kbName } from "../input.js";
import type { AddResult, Skipped } from "../types.js";
import { type Addition, addFiles } from "./add.js";
import { knownFiles } from "./files.js";
import { createKb } from "./store.js";
import { dropUpload, keepUpload, keptBytes, keptUploads, type Upload, uploadName } from "./uploads.js";
import { type FoundFile, walk } from "./walk.js";

/** An upload without bytes is one that the store keeps. */
async function addUploads(
  context: ResearchContext,
  name: string,
  uploads: readonly { name: string; bytes?: Uint8Array }[],
  more: Addition,
): Promise<AddResult> {
  const { db } = context;
  const { id: kb } = await createKb(db, name);
  async function settle({ path, location }: FoundFile, hasProblems: boolean): Promise<void> {
    if (isAbsolute(path)) return;
    const isUseful = isCatalogFile(path) ? (await loadCatalog([location])).works.length > 0 : hasProblems;
    if (isUseful) await keepUpload(db, kb, { name: path, bytes: await readFile(location) }, false);
    else await dropUpload(db, kb, path);
  }
  return withTemporaryFolder("credence-upload", async (folder) => {
    async function unpack(some: typeof uploads): Promise<FoundFile[]> {
      const files: FoundFile[] = [];
      for (const { name: path, bytes: given } of some) {
        context.signal?.throwIfAborted();
        const bytes = given ?? (await keptBytes(db, kb, path));
        const location = join(folder, path);
        if (bytes) await writeFile(location, bytes);
        if (bytes) files.push({ path, location, stamp: location, replaces: given !== undefined });
        else more.skipped.push({ path, reason: "Its content was not kept. Upload it again." });
      }
      return files;
    }
    const bibliographies = (await keptUploads(db, name, false)).filter(isCatalogFile);
    const catalogs = await unpack(bibliographies.map((path) => ({ name: path })));
    return addFiles(context, name, {
      ...more,
      files: [...more.files, ...(await unpack(uploads))],
      catalogs,
      settle,
    });
  });
}

/** Adds uploaded files. Each replaces an earlier upload of its name, unless nothing of it can be read. */
export async function addContent(
  context: ResearchContext,
  options: { kb?: string; files: readonly Upload[] },
): Promise<AddResult> {
  const uploads = options.files.map(({ name, bytes }) => ({ name: uploadName(name), bytes }));
  return addUploads(context, kbName(options.kb), uploads, { files: [], roots: [], skipped: [] });
}

/** Reads the uploads that are queued, and tries the skipped files among `retry` again. */
export async function readUploads(
  context: ResearchContext,
  options: { kb?: string; retry?: readonly string[] },
): Promise<AddResult> {
  const { db, signal } = context;
  const name = kbName(options.kb);
  // Only what the knowledge base already knows is read from disk, so a caller can name no other file.
  const again = (await knownFiles(db, (await createKb(db, name)).id, "with-problems"))
    .map(({ path }) => path)
    .filter((path) => options.retry?.includes(path));
  const roots = again.filter(isAbsolute);
  const skipped: Skipped[] = [];
  const files = await walk(roots.filter(existsSync), skipped, signal);
  const uploads = new Set([
    ...(await keptUploads(db, name, true)),
    ...again.filter((path) => !isAbsolute(path)),
  ]);
  const named = [...uploads].map((path) => ({ name: path }));
  return addUploads(context, name, named, { files, roots, skipped, again });
}
