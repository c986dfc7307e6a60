import { lstatSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { leadsOutside } from "../../../platform/files.js";
import type { Proof } from "../../../records/proof.js";
import { proofId } from "./answer.js";

/** Writes a new file, and never over one of the user's. False if something else has the name. */
async function add(root: string, path: string, text: string): Promise<boolean> {
  const target = join(root, path);
  if (leadsOutside(root, path)) return false;
  if (lstatSync(target, { throwIfNoEntry: false }))
    return (await readFile(target, "utf8").catch(() => null)) === text;
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, text, { flag: "wx" });
  return true;
}

/** The same name with the proof's id in it, where `test_` before it and `_test` or `.test` after it still stand. */
function withId(path: string, id: string): string {
  return path.replace(/([^/.]*?)((?:_test|_spec)?(?:\.[^/]*)?)$/, `$1_${id.replace("proof-", "")}$2`);
}

/** Saves the files of each proof that is not dropped or disputed in the working tree, and notes where. */
export async function keepProofs(root: string, proofs: readonly Proof[]): Promise<Proof[]> {
  const all: Proof[] = [];
  for (const proof of proofs) {
    const holds = proof.result !== "dropped" && !proof.dispute && proof.id === proofId(proof);
    const kept: string[] = [];
    for (const [given, text] of holds ? Object.entries(proof.files) : []) {
      const path = posix.normalize(given);
      if (await add(root, path, text)) kept.push(path);
      else if (await add(root, withId(path, proof.id), text)) kept.push(withId(path, proof.id));
    }
    all.push(kept.length > 0 ? { ...proof, kept } : proof);
  }
  return all;
}
