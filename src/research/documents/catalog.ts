import { basename, dirname, extname, resolve } from "node:path";
import { decodeDocument } from "../../platform/document-text.js";
import { isCredenceError } from "../../platform/errors.js";
import { readBytes } from "../../platform/files.js";
import type { Metadata } from "./document.js";
import { metadataFrom } from "./metadata.js";
import { titleKey, workKeys } from "./work.js";

/** What bibliography files say about the documents beside them. */
export interface Catalog {
  problems: { path: string; reason: string }[];
  /** Every entry, each with its `key`. */
  works: Metadata[];
  /** A document's own metadata, overlaid with its entry: found by attachment path, DOI, title or file name. */
  enrich(path: string, metadata: Metadata): Metadata;
}

export function isCatalogFile(path: string): boolean {
  return /\.(?:bib|bibtex|json)$/i.test(path);
}

async function readItems(path: string): Promise<{ items: Record<string, unknown>[]; problem?: string }> {
  const text = decodeDocument(await readBytes(path));
  if (/\.json$/i.test(path)) {
    const data = JSON.parse(text);
    const list: unknown = Array.isArray(data) ? data : (data?.items ?? data?.references);
    const items = Array.isArray(list)
      ? list.filter((item) => typeof item?.title === "string" && !item.text)
      : [];
    return {
      items,
      problem:
        items.length > 0
          ? undefined
          : "It is not CSL-JSON. If it holds documents, save it as JSON Lines (.jsonl).",
    };
  }
  const { items, broken } = (await import("./bibtex.js")).parseBibtex(text);
  return {
    items,
    problem:
      broken.length > 0
        ? `These entries could not be read: ${broken.join(", ")}. Check their braces and commas.`
        : undefined,
  };
}

/** From the whole path down to the file's name, so that an export still matches after it was moved. */
function pathKeys(path: string): string[] {
  const parts = path.normalize("NFC").toLowerCase().split(/[\\/]/);
  return [parts, parts.slice(-2), parts.slice(-1)].map((some) => `path:${some.join("/")}`);
}

export async function loadCatalog(paths: readonly string[]): Promise<Catalog> {
  const problems: Catalog["problems"] = [];
  /** Null where entries for different works share a key, which then identifies neither. */
  const entries = new Map<string, Metadata | null>();
  const works: Metadata[] = [];
  for (const path of paths) {
    try {
      const { items, problem } = await readItems(path);
      if (problem) problems.push({ path, reason: problem });
      for (const item of items) {
        const name = item["citation-key"] ?? item.id;
        const metadata = { ...metadataFrom(item), ...(name ? { key: String(name) } : {}) };
        works.push(metadata);
        const files = [item.files, item.file].flat().filter((file) => typeof file === "string");
        const named = [item.id, item["citation-key"]]
          .filter(Boolean)
          .map((name) => `name:${String(name).toLowerCase()}`);
        for (const key of [
          ...files.flatMap((file) => pathKeys(resolve(dirname(path), file))),
          ...workKeys(metadata),
          ...named,
        ]) {
          const rival = entries.get(key);
          entries.set(
            key,
            rival === undefined || (rival && rival.title === metadata.title)
              ? { ...rival, ...metadata }
              : null,
          );
        }
      }
    } catch (error) {
      problems.push({
        path,
        reason: isCredenceError(error) ? error.message : "It is not valid JSON or BibTeX. Export it again.",
      });
    }
  }
  return {
    problems,
    works,
    enrich(path, metadata) {
      if (entries.size === 0) return metadata;
      const name = basename(path, extname(path));
      // Zotero names a file "Author - Year - Title".
      const byFileName = [`name:${name.toLowerCase()}`, `title:${titleKey(name.split(" - ").at(-1))}`];
      const keys = [...pathKeys(resolve(path)), ...workKeys(metadata), ...byFileName];
      return { ...metadata, ...keys.map((key) => entries.get(key)).find(Boolean) };
    },
  };
}
