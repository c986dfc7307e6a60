import { expect, it } from "vitest";
import { commitAll, createRepo, git, tempFolder, writeFiles } from "../../../test/support/project.js";
import { findRepository } from "../../platform/git.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import { withChanges, withoutForeignWork } from "./attribution.js";
import { readReflog } from "./turn.js";

const snapshot = async (root: string) => snapshotTree(await findRepository(root));

function commit(root: string, name: string) {
  writeFiles(root, { [name]: `${name}\n` });
  git(root, "add", name);
  git(root, "commit", "-qm", name);
}

it.each<[string, (root: string) => void, string[]]>([
  ["a commit", (root) => commit(root, "agent"), ["agent"]],
  ["a pull", (root) => git(root, "pull", "--no-rebase", "--no-edit"), []],
  [
    "a commit and a merge",
    (root) => [commit(root, "agent"), git(root, "pull", "--no-rebase", "--no-edit")],
    ["agent"],
  ],
  ["a commit and a rebase", (root) => [commit(root, "agent"), git(root, "pull", "--rebase")], ["agent"]],
  ["a checkout and a commit", (root) => [git(root, "checkout", "side"), commit(root, "agent")], ["agent"]],
  [
    "a branch of its own, merged back",
    (root) => [
      git(root, "checkout", "-b", "own"),
      commit(root, "agent"),
      git(root, "checkout", "main"),
      git(root, "merge", "--no-ff", "--no-edit", "own"),
    ],
    ["agent"],
  ],
  ["a reset", (root) => git(root, "reset", "--hard", "HEAD~"), ["local"]],
])("after %s, holds the agent only to its own changes", async (_name, act, expected) => {
  const upstream = createRepo({ readme: "a\n" });
  const root = tempFolder("clone");
  git(root, "clone", "-q", upstream, ".");
  git(root, "checkout", "-qb", "side");
  commit(root, "beside");
  git(root, "checkout", "-q", "main");
  commit(root, "local");
  commit(upstream, "colleague");
  writeFiles(root, { "user's notes é": "untracked\n" });
  const [start, mark] = [await snapshot(root), await readReflog(root)];

  act(root);

  const base = await withoutForeignWork(root, start, mark);
  expect(
    git(root, "diff", "--name-only", base, await snapshot(root))
      .split("\n")
      .filter(Boolean),
  ).toEqual(expected);
});

it("moves the user's edit into the base, and leaves the agent's in the same file out", async () => {
  const root = createRepo({ file: "1\n2\n3\n4\n5\n", gone: "x\n" });
  writeFiles(root, { file: "agent\n2\n3\n4\n5\n" });
  const afterAgent = commitAll(root);
  writeFiles(root, { file: "agent\n2\n3\n4\nuser\n", gone: null });

  const base = await withChanges(root, "HEAD~", afterAgent, await snapshot(root));

  expect(git(root, "show", `${base}:file`)).toBe("1\n2\n3\n4\nuser");
  expect(git(root, "ls-tree", "--name-only", base)).toBe("file");
});
