import { basename, dirname, extname, resolve } from "node:path";
import { words } from "../../text/similarity.js";
import type { Catalog } from "../documents/catalog.js";
import type { Metadata } from "../documents/document.js";
import { metadataFrom } from "../documents/metadata.js";
import { titleKey, workKeys } from "../documents/work.js";
import type { Source } from "../kb/source.js";

/** Finds a knowledge base's documents by each way of naming a work. None found is an empty list. */
export interface Works {
  byUrl(url: string): string[];
  byKey(key: string): string[];
  byAuthor(name: string, year?: number): string[];
  /** By an entry of a reference list, in any style. */
  byEntry(text: string): string[];
}

function flat(text: string): string {
  return words(text).join("");
}

function stem(path: string): string {
  return flat(basename(path, /^\.[a-z]{2,8}$/i.test(extname(path)) ? extname(path) : ""));
}

function bareUrl(url: string): string {
  return url.toLowerCase().replace(/^https?:\/\/(?:www\.)?|#.*|\/$/g, "");
}

/** "van Zuylen" is also cited as "Zuylen". */
function familyKeys(name: string): string[] {
  const family = name.split(",")[0] ?? "";
  return [...new Set([flat(family), words(family).at(-1) ?? ""])];
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/** `draft` is the path that relative links start from. `catalog` holds the draft's own bibliography. */
export function indexWorks(sources: readonly Source[], catalog: Catalog, draft: string): Works {
  const index = new Map<string, string[]>();
  const works = sources.map(({ doc, metadata }) => ({
    doc,
    ...catalog.enrich(doc, metadata),
    own: metadata,
  }));
  for (const { doc, own, ...work } of works) {
    const keys = [
      ...[
        `doc:${doc}`,
        `file:${stem(doc)}`,
        `named:${flat(work.title ?? "")}`,
        ...workKeys(work),
        ...workKeys(own),
      ],
      ...[work.key, own.key].flatMap((key) => (key ? `key:${key.toLowerCase()}` : [])),
      ...[work.url, own.url].flatMap((url) => (url ? `url:${bareUrl(url)}` : [])),
      ...familyKeys(work.authors?.[0] ?? "").map((family) => `author:${family} ${work.year}`),
      ...familyKeys(work.authors?.[0] ?? "").map((family) => `author:${family}`),
    ];
    for (const key of new Set(keys.filter((each) => !/:(?: |$)/.test(each))))
      index.get(key)?.push(doc) ?? index.set(key, [doc]);
  }
  const first = (...keys: string[]): string[] => keys.map((key) => index.get(key)).find(Boolean) ?? [];
  const or = (docs: string[], next: () => string[]): string[] => (docs.length > 0 ? docs : next());
  const titles = new Map(works.map(({ doc, title }) => [doc, titleKey(title)]));

  function byUrl(url: string): string[] {
    const path = decoded(url.replace(/^file:\/\/|[#?].*/g, ""));
    const isWeb = /^https?:/i.test(url);
    const ids = workKeys(metadataFrom({ url, doi: path.replace(/\.pdf$/, "") }));
    // "…/index.html" names no file of ours, but "…/2020.acl-main.447" does.
    const byName = !isWeb || /\d|\.pdf$/i.test(basename(path)) ? [`file:${stem(path)}`] : [];
    return first(
      `doc:${resolve(dirname(draft), path)}`,
      `doc:${url}`,
      `url:${bareUrl(url)}`,
      ...ids,
      ...byName,
      ...(isWeb ? [] : [`named:${flat(path)}`]),
    );
  }

  function byAuthor(name: string, year?: number): string[] {
    const families = familyKeys(name);
    if (!year) return first(...families.map((family) => `author:${family}`));
    return first(
      ...families.flatMap((family) => [
        `author:${family} ${year}`,
        `file:${family}${year}`,
        `file:${family}etal${year}`,
      ]),
      ...families.map((family) => `author:${family} undefined`),
    );
  }

  /** The same author and year do not make the same work, if both titles are known and differ. */
  function byWork({ authors = [], year }: Metadata, text: string): string[] {
    const said = new Set(words(text));
    return byAuthor(authors[0] ?? "", year).filter((doc) => {
      const own = titles.get(doc)?.split(" ") ?? [];
      return said.size < 8 || own.filter((word) => said.has(word)).length >= own.length / 2;
    });
  }

  function byKey(key: string): string[] {
    const entry = catalog.works.find((work) => work.key === key);
    const [, name, year] = /^(\p{L}+)[\W_]*(?:et\W?al[\W_]*)?((?:19|20)\d\d)/u.exec(key) ?? [];
    return or(first(`key:${key.toLowerCase()}`, `doc:${key}`, `file:${flat(key)}`), () => {
      if (entry)
        return or(entry.url ? byUrl(entry.url) : [], () =>
          entry.year ? byWork(entry, entry.title ?? "") : [],
        );
      return name ? byAuthor(name, Number(year)) : [];
    });
  }

  function byEntry(text: string): string[] {
    const named =
      text.match(
        /https?:\/\/\S+|\b10\.\d{4,9}\/\S+|arXiv: ?\d\S+|(?<!\S)\S+\.(?:pdf|md|txt|docx|html?)\b/gi,
      ) ?? [];
    const line = ` ${words(text).join(" ")} `;
    const year = /\b(?:19|20)\d\d(?=[a-z]?\b)/.exec(text)?.[0];
    // The first author's family name comes before the first comma in every style, with initials on either side.
    const name = /^[^,(\d]{1,60}?(?=,|\(| and | & | et al|(?<=\p{L}{2})\.| \d)/u
      .exec(text)?.[0]
      .replace(/(?<!\p{L})\p{Lu}{1,3}(?!\p{L})\.?/gu, "");
    return or(
      named.flatMap((url) => byUrl(url.replace(/^arXiv: /i, "arXiv:").replace(/[.,;)]+$/, ""))),
      () =>
        or(
          [...titles].flatMap(([doc, title]) => (title && line.includes(` ${title} `) ? doc : [])),
          () =>
            or(first(`named:${flat(text)}`, `file:${flat(text)}`), () =>
              name && year ? byWork({ authors: [name], year: Number(year) }, text) : [],
            ),
        ),
    );
  }
  return { byUrl, byKey, byAuthor, byEntry };
}
