import { decodeText } from "./encoding.js";
import { git, splitNul } from "./git.js";

const MAX_TEXT_BYTES = 2 * 1024 * 1024;
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;

export interface TreeDifference {
  path: string;
  oldPath: string;
  status: "added" | "modified" | "deleted" | "renamed";
  oldId: string;
  newId: string;
}

/** Every path in a commit or tree. */
export async function listTree(root: string, tree: string): Promise<string[]> {
  return splitNul(await git(root, ["ls-tree", "-rz", "--name-only", "--full-tree", tree]));
}

export async function diffTrees(root: string, from: string, to: string): Promise<TreeDifference[]> {
  const fields = splitNul(await git(root, ["diff-tree", "-r", "-z", "-M", "--no-abbrev", from, to]));
  const differences: TreeDifference[] = [];
  for (let at = 0; at < fields.length; ) {
    const [, , oldId = "", newId = "", code = ""] = (fields[at++] ?? "").split(" ");
    const status = ({ A: "added", D: "deleted", R: "renamed" } as const)[code.charAt(0)] ?? "modified";
    const oldPath = fields[at++] ?? "";
    differences.push({
      path: status === "renamed" ? (fields[at++] ?? "") : oldPath,
      oldPath,
      status,
      oldId,
      newId,
    });
  }
  return differences;
}

/** A unified diff between two commits or trees, whatever the user's diff settings. */
export function patchBetween(root: string, from: string, to: string): Promise<string> {
  const args = [
    "-c",
    `core.bigFileThreshold=${MAX_TEXT_BYTES}`,
    "diff-tree",
    "-r",
    "-p",
    "-M",
    "--no-color",
    from,
    to,
  ];
  return git(root, args).then((patch) => (patch ? `${patch}\n` : ""));
}

function textOf(bytes: Buffer): string | null {
  const text = decodeText(bytes);
  return text.slice(0, 8000).includes("\0") ? null : text;
}

/** Splits the stream of `git cat-file --batch`, without holding on to an object that is too large. */
class BatchReader {
  readonly texts: (string | null)[] = [];
  #header = "";
  /** Bytes of the current object still to come, its closing line end included. */
  #left = 0;
  #parts: Buffer[] | null = null;
  #total = 0;

  add(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      if (this.#left > 0) {
        const part = chunk.subarray(at, at + this.#left);
        this.#parts?.push(part);
        this.#left -= part.length;
        at += part.length;
        if (this.#left === 0)
          this.texts.push(this.#parts && textOf(Buffer.concat(this.#parts).subarray(0, -1)));
        continue;
      }
      const end = chunk.indexOf(10, at);
      this.#header += chunk.toString("latin1", at, end === -1 ? undefined : end);
      if (end === -1) return;
      at = end + 1;
      this.#begin();
    }
  }

  #begin(): void {
    const [, type, written] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(this.#header) ?? [];
    const size = Number(written);
    this.#header = "";
    if (!type) {
      this.texts.push(null);
      return;
    }
    const isWanted = type === "blob" && size <= MAX_TEXT_BYTES && this.#total + size <= MAX_TOTAL_BYTES;
    if (isWanted) this.#total += size;
    this.#parts = isWanted ? [] : null;
    this.#left = size + 1;
  }
}

/** The text of each object, named by id or as `tree:path`. Null for one that is absent, binary or over 2 MB. */
export async function readTexts(root: string, names: readonly string[]): Promise<(string | null)[]> {
  if (names.length === 0) return [];
  const reader = new BatchReader();
  const input = names.map((name) => `${name.replaceAll("\n", " ")}\n`).join("");
  await git(root, ["cat-file", "--batch"], { input, onStdout: (chunk) => reader.add(chunk) });
  return reader.texts;
}
