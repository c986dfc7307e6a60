const MIN_WORDS = 12;

/**
 * Whether extracted text is no language at all, as when a font's codes are mapped to the wrong characters:
 * private symbols or dingbats, punctuation for letters, a run of accents, or words that nobody could pronounce.
 */
export function isGarbled(text: string): boolean {
  const solid = text.replace(/[\s.]+/g, "");
  const share = (pattern: RegExp): number => (solid.match(pattern)?.length ?? 0) / (solid.length || 1);
  if (share(/[\p{Co}\p{Cc}\uFFFD\u2600-\u27bf]/gu) > 0.3) return true;
  if (solid.length < 40) return false;
  if (share(/[\u00a1-\u00ff]/g) > 0.4 || share(/[!"#$%&'*+;<=>?@\\^`{|}~]/g) > 0.4) return true;
  const words = text.match(/[A-Za-z]{4,}/g) ?? [];
  const odd = words.filter((word) =>
    /^[^aeiouy]+$|[^aeiouy]{6}|q[^u]|j[^aeiou]|[^aeioulnr]x[^aeioutpch]/i.test(word),
  );
  return words.length >= MIN_WORDS && new Set(odd).size > new Set(words).size * 0.35;
}
