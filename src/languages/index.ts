import { c } from "./c.js";
import { cpp } from "./cpp.js";
import { csharp } from "./csharp.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { javascript } from "./javascript.js";
import { kotlin } from "./kotlin.js";
import type { Language } from "./language.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";
import { typescript } from "./typescript.js";

export const LANGUAGES: readonly Language[] = [
  javascript,
  typescript,
  python,
  go,
  rust,
  java,
  ruby,
  php,
  c,
  cpp,
  csharp,
  kotlin,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => Object.keys(language.grammars).map((extension) => [extension, language])),
);

/** In lower case, without its dot. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot === -1 ? "" : path.slice(dot + 1).toLowerCase();
}

export function languageOf(path: string): Language | null {
  return BY_EXTENSION.get(extensionOf(path)) ?? null;
}
