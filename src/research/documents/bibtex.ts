import { parse as toCsl } from "@citation-js/plugin-bibtex/lib/input/entries.js";
import { type BibEntry, parse as parseEntries } from "@citation-js/plugin-bibtex/lib/input/file.js";

const MAX_LISTED = 10;
/** No name is so long, and the parser's time grows with the square of it. */
const MAX_NAME_CHARS = 2000;
/** Only these are decoded, so that odd LaTeX in an abstract or an annotation costs nothing. */
const USED =
  /^(?:title|author|editor|year|date|doi|url|journal|journaltitle|booktitle|publisher|eprint|note|keywords)$/;

/** The paths in a `file` field, as Zotero and JabRef (`title:path:type`) or Better BibTeX (bare) write it. */
function attachments(field: string | number | undefined): string[] {
  return String(field ?? "")
    .split(/(?<!\\);/)
    .map((entry) => {
      const parts = entry.split(/(?<!\\):/);
      const path = parts.length >= 3 ? parts.slice(1, -1).join(":") : entry;
      return path.replace(/\\([\\:;_&%#$])|[{}]/g, "$1").trim();
    })
    .filter(Boolean);
}

function itemOf(entry: BibEntry): Record<string, unknown> {
  const properties = Object.fromEntries(Object.entries(entry.properties).filter(([name]) => USED.test(name)));
  const names = [properties.author, properties.editor].flatMap((list) => `${list}`.split(/\sand\s/i));
  if (names.some(({ length }) => length > MAX_NAME_CHARS)) throw new Error("a name is too long");
  const [item] = toCsl([{ ...entry, properties }]);
  return { ...item, id: entry.label, eprint: properties.eprint, files: attachments(entry.properties.file) };
}

/** CSL items, each with its `files`. A broken entry costs only itself, and is named in `broken`. */
export function parseBibtex(text: string): { items: Record<string, unknown>[]; broken: string[] } {
  const chunks = text.replace(/^[ \t]*%.*$/gm, "").split(/^(?=[ \t]*@\w+\s*[{(])/m);
  const isMacro = (chunk: string): boolean => /^\s*@string/i.test(chunk);
  const items: Record<string, unknown>[] = [];
  const broken: string[] = [];
  const add = (source: string): boolean => {
    try {
      for (const item of parseEntries(source).map(itemOf)) items.push(item);
      return true;
    } catch {
      return false;
    }
  };
  if (add(chunks.join(""))) return { items, broken };
  const macros = chunks.filter((chunk) => isMacro(chunk) && add(chunk)).join("");
  for (const chunk of chunks.filter((entry) => /^\s*@(?!string|comment|preamble)/i.test(entry))) {
    if (!add(macros + chunk) && broken.length < MAX_LISTED)
      broken.push(/[{(]\s*([^,\s]*)/.exec(chunk)?.[1] ?? "?");
  }
  return { items, broken };
}
