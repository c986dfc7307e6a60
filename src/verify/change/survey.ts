import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { findProgram } from "../../platform/process.js";
import type { Survey } from "../../runners/projects/project.js";
import type { TreeReader } from "./read-change.js";

/** One tree, with what this machine has for the working folder at `root`. */
export async function surveyOf(tree: TreeReader, root: string): Promise<Survey> {
  const files = await tree.list();
  const present = new Set(files);
  return {
    files,
    has: (path) => present.has(path),
    read: async (path) => (present.has(path) ? tree.read(path) : null),
    onDisk: (path) => existsSync(resolve(root, path)),
    root,
    onPath: (program) => findProgram(program) !== undefined,
  };
}
