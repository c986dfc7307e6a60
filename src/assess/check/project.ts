import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { MANIFEST } from "../../languages/file-names.js";
import { languageOf } from "../../languages/index.js";
import { isProsePath } from "../../languages/paths.js";
import { configRoot } from "../../platform/config/config.js";
import { readTextFile } from "../../platform/files.js";
import { runGit, splitNul } from "../../platform/git.js";
import { fields, tryJson } from "../../transcript/fields.js";
import { type ProjectText, projectText } from "./project-text.js";

/** What the project settles for a task. */
export interface Project extends ProjectText {
  /** Null when there is no project here, or it is too large to list: no file can then be called missing. */
  files: readonly string[] | null;
  /** The names of its dependencies, in lower case. */
  dependencies: readonly string[];
  /** True for a path that exists although it is not listed, such as an ignored file. */
  exists(path: string): boolean;
}

export const NO_PROJECT: Project = {
  files: null,
  dependencies: [],
  exists: () => false,
  ...projectText("", []),
};

const MAX_MANIFESTS = 40;
const MAX_WALKED = 5000;

function walk(root: string): string[] | null {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_WALKED) return null;
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (!entry.isDirectory()) files.push(posix.join(folder, entry.name));
        else if (!/^(?:\.|node_modules$|venv$|target$)/.test(entry.name))
          folders.push(posix.join(folder, entry.name));
      }
    } catch {
      // A folder that cannot be read holds nothing that a task could name.
    }
  }
  return files;
}

async function listFiles(root: string): Promise<string[] | null> {
  // A folder that holds only a few notes is no project, and the task is about somewhere else.
  if (!existsSync(join(root, ".git"))) {
    const files = walk(root);
    const isProject = files?.some(
      (file) => !/\/.*\//.test(file) && (MANIFEST.test(file) || languageOf(file)),
    );
    return isProject ? files : null;
  }
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const listed = await runGit(root, args).catch(() => undefined);
  const files = listed?.exitCode === 0 ? splitNul(listed.stdout) : walk(root);
  // In a project that is not begun, everything is yet to be made.
  return files?.some((file) => !isProsePath(file) && !/^(?:\.|credence\.yaml$)/.test(file)) ? files : null;
}

function namesIn(file: string, text: string): string[] {
  if (!file.endsWith(".json")) {
    return (
      text.replace(/^[ \t]*(?:#|\/\/|(?:description|name|keywords) ?=).*/gm, "").match(/[a-z][\w.@/-]*/gi) ??
      []
    );
  }
  return Object.entries(fields(tryJson(text))).flatMap(([key, value]) =>
    /dependencies$|^require|^imports$/i.test(key) ? Object.keys(fields(value)) : [],
  );
}

/** Reads the file list and the manifests. It runs none of the project's code. */
export async function readProject(cwd: string, signal?: AbortSignal): Promise<Project> {
  const root = configRoot(cwd);
  const files = await listFiles(root);
  const manifests = (files ?? [])
    .filter((file) => MANIFEST.test(file) && !/(?:^|\/)(?:node_modules|fixtures|vendor)\//.test(file))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_MANIFESTS);
  const names = await Promise.all(
    manifests.map(async (file) =>
      namesIn(file, await readTextFile(join(root, file), 1 << 20).catch(() => "")),
    ),
  );
  const exists = (path: string): boolean => existsSync(join(root, path)) || existsSync(join(cwd, path));
  return {
    files,
    dependencies: names.flat().map((name) => name.toLowerCase()),
    exists,
    ...projectText(root, files ?? [], signal),
  };
}
