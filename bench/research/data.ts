import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DATA } from "../../test/support/places.js";
import { tempFolder } from "../../test/support/project.js";

export interface Paper {
  id: string;
  title: string;
  sentences: string[];
}

export interface LabelledClaim {
  id: string;
  claim: string;
  label: "SUPPORT" | "CONTRADICT" | "NO_EVIDENCE" | "DISPUTED";
  evidence: { doc: string; rationales?: number[][] }[];
  cited_docs?: string[];
}

function parseLines<T>(bytes: Buffer): T[] {
  return bytes
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function loadSet(name: "scifact" | "climate_fever"): { papers: Paper[]; claims: LabelledClaim[] } {
  const read = (file: string): Buffer => readFileSync(join(DATA, "research", name, file));
  return {
    papers: parseLines(gunzipSync(read("corpus.jsonl.gz"))),
    claims: parseLines(read("claims.jsonl")),
  };
}

export function textOf(paper: Paper): string {
  return paper.sentences.join(" ");
}

/** The papers as a JSON Lines file, as a user would hand them over. */
export function writeCorpus(papers: readonly Paper[]): string {
  const path = join(tempFolder("corpus"), "corpus.jsonl");
  writeFileSync(
    path,
    papers
      .map((paper) => JSON.stringify({ id: paper.id, title: paper.title, text: textOf(paper) }))
      .join("\n"),
  );
  return path;
}

/** `size` items, evenly spaced, so that every run takes the same ones. */
export function sample<T>(items: readonly T[], size: number): T[] {
  const taken = Math.min(size, items.length);
  return Array.from({ length: taken }, (_, index) => items[Math.floor((index * items.length) / taken)] as T);
}
