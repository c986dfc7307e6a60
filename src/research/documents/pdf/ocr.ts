import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { findProgram, runProcess } from "../../../platform/process.js";
import { withTemporaryFolder } from "../../../platform/temporary.js";
import type { Block } from "../document.js";
import { isGarbled } from "./legibility.js";

const TIMEOUT_MS = 120_000;
const MIN_WORDS = 5;
/** Of 100. Below it a paragraph is more likely a figure's labels or noise. */
const MIN_CONFIDENCE = 60;

export function canRecognise(): boolean {
  return findProgram("tesseract") !== undefined;
}

/** The paragraphs in tesseract's table of words. */
function paragraphsIn(tsv: string): string[] {
  const paragraphs = new Map<string, { word: string; confidence: number }[]>();
  for (const row of tsv.split("\n").slice(1)) {
    const [, , block, paragraph, , , , , , , confidence, word] = row.split("\t");
    const words = paragraphs.get(`${block} ${paragraph}`) ?? [];
    if (word?.trim()) words.push({ word, confidence: Number(confidence) });
    paragraphs.set(`${block} ${paragraph}`, words);
  }
  return [...paragraphs.values()]
    .filter(
      (words) => words.reduce((sum, { confidence }) => sum + confidence, 0) >= words.length * MIN_CONFIDENCE,
    )
    .map((words) =>
      words
        .map(({ word }) => word)
        .join(" ")
        .replace(/(?<=\p{Ll})- (?=\p{Ll})/gu, ""),
    )
    .filter((text) => text.split(" ").length >= MIN_WORDS && !isGarbled(text));
}

/** Reads a page with tesseract. Poppler draws the page if it is installed, and otherwise `picture` gives its scan as a PNM file. */
export async function recognisePage(
  path: string,
  page: number,
  picture: () => Promise<Uint8Array | undefined>,
  signal?: AbortSignal,
): Promise<Block[]> {
  return withTemporaryFolder("credence-ocr", async (cwd) => {
    const options = { cwd, timeoutMs: TIMEOUT_MS, signal, env: { ...process.env, OMP_THREAD_LIMIT: "1" } };
    const range = ["-f", String(page), "-l", String(page)];
    await runProcess(
      ["pdftoppm", ...range, "-scale-to", "3000", "-gray", "-singlefile", resolve(path), "page"],
      options,
    );
    if (!existsSync(join(cwd, "page.pgm")))
      await writeFile(join(cwd, "page.pgm"), (await picture()) ?? "P5 1 1 255 0");
    const run = await runProcess(["tesseract", "page.pgm", "stdout", "tsv"], options);
    signal?.throwIfAborted();
    return paragraphsIn(run.stdout).map((text) => ({ text, page }));
  });
}
