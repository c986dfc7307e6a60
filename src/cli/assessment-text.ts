import type { Paint } from "../assess/render.js";
import type { AssessmentAction } from "../confidence/index.js";
import { CredenceError } from "../platform/errors.js";
import { readChunks } from "../platform/lines.js";
import { EXIT } from "./io.js";
import { style } from "./style.js";

export const paint: Paint = (tone, text) => style[tone](text);

export function exitFor(action: AssessmentAction): number {
  return action === "proceed" || action === "note" ? EXIT.ok : EXIT.person;
}

/** The whole of a file, or of stdin for `-`. It may be gzipped. */
export async function readInput(path: string, megabytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    size += chunk.length;
    if (size > megabytes * 1024 * 1024) {
      throw new CredenceError(
        "file-too-large",
        `${path} is larger than the limit of ${megabytes} MB. Give a smaller one.`,
      );
    }
    chunks.push(chunk);
  }
  return (await import("../platform/document-text.js")).decodeDocument(Buffer.concat(chunks));
}
