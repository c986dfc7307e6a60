import { posix } from "node:path";
import type { CommandCheck } from "../../../platform/config/checks/command.js";

/** What a detector may look at: the files of one tree, and the programs on this machine. */
export interface Survey {
  /** Paths from the repository's root. */
  files: readonly string[];
  has(path: string): boolean;
  read(path: string): Promise<string | null>;
  /** Whether the working folder has this path, tracked or not. */
  onDisk(path: string): boolean;
  onPath(program: string): boolean;
}

export type Kind = NonNullable<CommandCheck["kind"]>;

/** A folder with commands of its own. The root is "". */
export interface Project {
  folder: string;
  /** The folders of the projects that it imports. */
  needs: string[];
  commands: { kind: Kind; run: string }[];
  /** Its commands also cover the projects beneath it. */
  coversAll?: boolean;
  /** It is a workspace, and so rests on the settings and packages around it. */
  isMember?: boolean;
  /** It has no manifest, and may be only a few scripts in another project. These paths then affect it. */
  strayPaths?: string[];
}

export type Detector = (survey: Survey) => Promise<Project[]>;

const NOT_A_PROJECT =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|_*(tests?|fixtures?)_*|testdata|examples?|samples?|templates?|demos?|docs?|bench(es|marks?)?)\//i;
const MAX_DEPTH = 3;

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function inFolder(folder: string, path: string): string {
  return posix.join(folder, path).replace(/^\.$|\/$/, "");
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold one of these manifests, leaving out samples and fixtures. Outermost first. */
export function foldersWith(survey: Survey, ...manifests: string[]): string[] {
  const isManifest = new RegExp(`(?:^|/)(?:${manifests.join("|").replaceAll(".", "\\.")})$`);
  const found = survey.files.filter(
    (path) => isManifest.test(path) && path.split("/").length <= MAX_DEPTH + 1 && !NOT_A_PROJECT.test(path),
  );
  return [...new Set(found.map(folderOf))].sort((a, b) => a.length - b.length);
}

export function outermost(folders: readonly string[]): string[] {
  return folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
}

/** The files under a folder, by their paths from there. */
export function filesIn(survey: Survey, folder: string): readonly string[] {
  if (folder === "") return survey.files;
  return survey.files
    .filter((path) => path.startsWith(`${folder}/`))
    .map((path) => path.slice(folder.length + 1));
}
