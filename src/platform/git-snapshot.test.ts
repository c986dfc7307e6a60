import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { commitAll, createRepo, git, writeFiles } from "../../test/support/project.js";
import { findRepository } from "./git.js";
import { diffTrees } from "./git-objects.js";
import { snapshotSince, snapshotTree } from "./git-snapshot.js";

async function changes(root: string) {
  const differences = await diffTrees(root, "HEAD", await snapshotTree(await findRepository(root)));
  return differences.map(({ status, path }) => `${status} ${path}`);
}

it("holds what is on disk, and leaves the index and the stash alone", async () => {
  const root = createRepo({ staged: "1", edited: "1", gone: "gone", ".gitignore": "secret" });
  writeFiles(root, { staged: "2" });
  git(root, "add", "staged");
  writeFiles(root, {
    staged: "1",
    edited: "2",
    gone: null,
    "new/file": "",
    secret: "",
    "node_modules/x/a.js": "",
    "a/__pycache__/b.pyc": "",
  });
  const index = readFileSync(join(root, ".git/index"));
  expect(await changes(root)).toEqual(["modified edited", "deleted gone", "added new/file"]);
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  expect(git(root, "stash", "list")).toBe("");
});

it("sees a file become a folder, a folder become a file, and a file that is only marked to be added", async () => {
  const root = createRepo({ a: "1", "b/c": "2" });
  rmSync(join(root, "a"));
  rmSync(join(root, "b"), { recursive: true });
  writeFiles(root, { "a/d": "3", b: "4", e: "5" });
  git(root, "add", "-N", "e");
  expect(await changes(root)).toEqual(["deleted a", "added a/d", "added b", "deleted b/c", "added e"]);
});

it("sees edits that git was told to overlook", async () => {
  const root = createRepo({ a: "1", b: "1" });
  git(root, "update-index", "--assume-unchanged", "a");
  git(root, "update-index", "--skip-worktree", "b");
  writeFiles(root, { a: "2", b: "2" });
  expect(await changes(root)).toEqual(["modified a", "modified b"]);
});

it("takes neither a sparse checkout for a deletion nor a nested repository for work", async () => {
  const root = createRepo({ "in/a": "1", "out/b": "1" });
  git(root, "sparse-checkout", "set", "in");
  git(root, "init", "-q", "in/nested");
  expect(await changes(root)).toEqual([]);
});

it("works in the middle of a merge, and sees edits in a submodule", async () => {
  const root = createRepo({ a: "1" });
  git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", createRepo({ b: "1" }), "lib");
  commitAll(root);
  git(root, "checkout", "-qb", "side");
  writeFiles(root, { a: "2" });
  commitAll(root);
  git(root, "checkout", "-q", "main");
  writeFiles(root, { a: "3" });
  commitAll(root);
  expect(() => git(root, "merge", "side")).toThrow();
  writeFiles(root, { "lib/b": "2" });
  expect(await changes(root)).toEqual(["modified a", "modified lib"]);
});

it("names WSL on native Windows, and not a missing git", async (context) => {
  const { platform } = process;
  context.onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
  Object.defineProperty(process, "platform", { value: "win32" });

  await expect(findRepository(".")).rejects.toThrow("WSL");
});

it("reuses a snapshot only while no file has changed", async (context) => {
  const root = createRepo({ tracked: "1", dirty: "1" });
  writeFiles(root, { dirty: "2", untracked: "1" });
  const repository = await findRepository(root);
  expect((await snapshotSince(repository, undefined)).stamp).toBeNull();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  context.onTestFinished(() => void vi.useRealTimers());
  let last = await snapshotSince(repository, undefined);
  expect(await snapshotSince(repository, last)).toBe(last);

  for (const files of [{ dirty: "3" }, { untracked: "2" }, { tracked: null }, { added: "1" }]) {
    writeFiles(root, files);
    last = await snapshotSince(repository, last);
    expect(last.tree).toBe(await snapshotTree(repository));
  }
});
