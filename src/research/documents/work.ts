import { words } from "../../text/similarity.js";
import type { Metadata } from "./document.js";

const MIN_TITLE_WORDS = 4;

/** A title without case, punctuation or a retraction notice. Undefined if it is too short to tell works apart. */
export function titleKey(title: string | undefined): string | undefined {
  const parts = words(title?.replace(/^\W*(?:retracted|withdrawn)(?: article)?\W+/i, "") ?? "");
  return parts.length >= MIN_TITLE_WORDS ? parts.join(" ") : undefined;
}

/** Two documents that share any of these keys are versions of one work. */
export function workKeys({ doi, arxiv, title }: Metadata): string[] {
  const byTitle = titleKey(title);
  return [doi && `doi:${doi}`, arxiv && `arxiv:${arxiv}`, byTitle && `title:${byTitle}`].filter(
    (key): key is string => Boolean(key),
  );
}

/** "Lo et al. 2020". Undefined when no author is known. */
export function shortCitation({ authors = [], year }: Metadata): string | undefined {
  const names = authors.map((name) => name.split(",")[0]);
  if (names.length === 0) return undefined;
  return `${names.length > 2 ? `${names[0]} et al.` : names.join(" and ")} ${year ?? "n.d."}`;
}
