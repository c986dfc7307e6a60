import { decodeText, sniffEncoding } from "./encoding.js";
import { git, runGit, splitNul } from "./git.js";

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
  const isBinary = sniffEncoding(bytes) === "utf-8" && bytes.subarray(0, 8000).includes(0);
  return isBinary ? null : decodeText(bytes);
}

/** The text of each object, named by id or as `tree:path`. Null for one that is absent, binary or over 2 MB. */
export async function readTexts(root: string, names: readonly string[]): Promise<(string | null)[]> {
  if (names.length === 0) return [];
  const input = names.map((name) => `${name.replaceAll("\n", " ")}\n`).join("");
  let total = 0;
  const ids = (await git(root, ["cat-file", "--batch-check"], { input })).split("\n").map((line) => {
    const [, id, size] = /^([0-9a-f]+) blob (\d+)$/.exec(line) ?? [];
    if (!id || Number(size) > MAX_TEXT_BYTES) return null;
    total += Number(size);
    return total <= MAX_TOTAL_BYTES ? id : null;
  });
  const wanted = ids.filter((id) => id !== null);
  if (wanted.length === 0) return ids;
  const { stdoutBytes } = await runGit(root, ["cat-file", "--batch"], { input: `${wanted.join("\n")}\n` });
  let at = 0;
  return ids.map((id) => {
    if (id === null) return null;
    const start = stdoutBytes.indexOf(10, at) + 1;
    const end = start + Number(stdoutBytes.toString("latin1", at, start).split(" ")[2]);
    at = end + 1;
    return textOf(stdoutBytes.subarray(start, end));
  });
}
