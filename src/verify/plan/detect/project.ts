import { posix } from "node:path";
import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { runnersFor } from "../../../runners/index.js";
import type { Commands, ProjectFolder } from "../../../runners/runner.js";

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

/** The folders that hold such a manifest, leaving out samples and fixtures. Outermost first. */
export function foldersWith(survey: Survey, manifest: RegExp): string[] {
  const found = survey.files.filter(
    (path) =>
      manifest.test(path.slice(path.lastIndexOf("/") + 1)) &&
      path.split("/").length <= MAX_DEPTH + 1 &&
      !NOT_A_PROJECT.test(path),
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

export function viewOf(survey: Survey, folder: string): ProjectFolder {
  return {
    files: filesIn(survey, folder),
    read: async (...paths) =>
      (await Promise.all(paths.map((path) => survey.read(inFolder(folder, path))))).join("\n"),
    installed: survey.onPath,
  };
}

export function listed(commands: Commands): Project["commands"] {
  return Object.entries(commands).map(([kind, run]) => ({ kind: kind as Kind, run }));
}

/** The test command of the first runner for files like `sample` that the project uses. */
export async function runnerCommand(project: ProjectFolder, sample: string): Promise<string | undefined> {
  for (const { detect } of runnersFor(sample)) {
    const commands = await detect(project);
    if (commands) return commands.test;
  }
  return undefined;
}
