import { posix } from "node:path";
import { isTestPath } from "../../../languages/paths.js";
import type { ProofText } from "../../../records/proof.js";

function names(text: string, folder: string): boolean {
  const literal = folder.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`(?<![\\w.-])${literal}(?![\\w.-])`).test(text);
}

/**
 * Why a proof must not be run, as far as its paths show, or undefined. The copy itself refuses a path that
 * leaves by a link. `originals` are the user's own folders, and `taken` the project's files on either side.
 */
export function refusal(
  { files, run }: ProofText,
  originals: readonly string[],
  taken: ReadonlySet<string>,
): string | undefined {
  for (const given of Object.keys(files)) {
    const path = posix.normalize(given);
    if (/^(\/|~\/|\.\.?(\/|$))|(^|\/)\.git(\/|$)/i.test(path)) return `${given} is outside the project`;
    if (/(^|\/)node_modules\//.test(path)) return `${given} is among the project's dependencies`;
    if (taken.has(path) && !isTestPath(path)) return `it edits ${path}`;
  }
  const texts = [run, ...Object.values(files)];
  return originals.some((folder) => texts.some((text) => names(text, folder)))
    ? "it names the project's own folder, and would not run in its copy"
    : undefined;
}
