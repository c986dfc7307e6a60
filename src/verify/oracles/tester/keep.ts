import { lstatSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { parseCommandLine } from "../../../evidence/shell.js";
import { languageOf } from "../../../languages/index.js";
import { isFixturePath, isTestPath } from "../../../languages/paths.js";
import { leadsOutside } from "../../../platform/files.js";
import { listTree } from "../../../platform/git-objects.js";
import type { Proof } from "../../../records/proof.js";
import type { Verdict } from "../../../records/verdict.js";
import { readSmallFile } from "../../../runners/shared/files.js";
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

const holdsTests = (path: string, text: string): boolean =>
  isTestPath(path) && text.split("\n").some((line) => languageOf(path)?.tests.opener?.test(line));

/** A test that runs a plain script, beside one of the project's own tests and named like it, so that its runner finds it. */
function testAround(
  root: string,
  files: readonly string[],
  script: string,
  proof: Proof,
): [string, string] | undefined {
  const language = languageOf(script);
  const textOf = (path: string): string => readSmallFile(join(root, path)) ?? "";
  const like = files.find(
    (path) =>
      languageOf(path)?.family === language?.family &&
      isTestPath(path) &&
      !isFixturePath(path) &&
      holdsTests(path, textOf(path)),
  );
  if (!like) return undefined;
  const command = {
    title: proof.why || proof.id,
    line: proof.run,
    root: posix.relative(`/${posix.dirname(like)}`, "/") || ".",
  };
  const text = language?.tests.ofCommand?.(command, textOf(like));
  return text ? [withId(like, proof.id), text] : undefined;
}

async function keep(root: string, files: readonly string[], proof: Proof): Promise<string[]> {
  const kept: string[] = [];
  let { run } = proof;
  for (const [given, text] of Object.entries(proof.files)) {
    const [path, other] = [posix.normalize(given), withId(posix.normalize(given), proof.id)];
    if (await add(root, path, text)) kept.push(path);
    else if (await add(root, other, text)) {
      kept.push(other);
      run = run.replaceAll(path, other);
    }
  }
  // A line that does more than start its script might start the suite, and so itself.
  const script = parseCommandLine(run).length === 1 && kept.find((path) => run.includes(path));
  const isTest = Object.entries(proof.files).some(([path, text]) => holdsTests(path, text));
  const test = script && !isTest && testAround(root, files, script, { ...proof, run });
  return test && (await add(root, ...test)) ? [...kept, test[0]] : kept;
}

/** Saves each proof that is not dropped or disputed in the working tree, and notes where. */
export async function keepProofs(
  root: string,
  { proofs = [], base }: Pick<Verdict, "proofs" | "base">,
): Promise<Proof[]> {
  const files = await listTree(root, base);
  const all: Proof[] = [];
  for (const proof of proofs) {
    const holds = proof.result !== "dropped" && !proof.dispute && proof.id === proofId(proof);
    const kept = holds ? await keep(root, files, proof) : [];
    all.push(kept.length > 0 ? { ...proof, kept } : proof);
  }
  return all;
}
